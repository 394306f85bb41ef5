"""The larger sections of `config.toml`, and what all share."""

import re
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, ConfigDict

from app.base.language import tr
from app.base.web import is_private

SECRET_NAME = re.compile(r"(key|token|passw(or)?d|secret|authorization|cookie)$", re.IGNORECASE)


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


def check_preset(folder: Path, name: str) -> None:
    if name not in (names := sorted(path.stem for path in folder.glob("*.toml"))):
        raise ValueError(tr("there is no such preset; these exist: {names}", names=", ".join(names)))


def _address(url: str) -> str:
    if not re.fullmatch(r"https?://[^/?#@\s]+([/?][^#\s]*)?", url) or not urlsplit(url).hostname:
        raise ValueError(tr("write an address that begins with https://, with no password in it"))
    return url


def _private(url: str) -> str:
    if not is_private(url):
        raise ValueError(tr("the address must begin with https://"))
    return url


def _plain(values: dict[str, str]) -> dict[str, str]:
    for name in values:
        if SECRET_NAME.search(name):
            raise ValueError(
                tr("{name} is a secret, which never goes in this file; list its name under `secrets`", name=name)
            )
    return values


def secrets_name(name: str) -> str:
    if not re.fullmatch(r"\??[\w.-]+", name):
        raise ValueError(tr("give only its name; its value is asked for afterwards"))
    return name


Address = Annotated[str, AfterValidator(_address)]
PrivateAddress = Annotated[Address, AfterValidator(_private)]
Plain = Annotated[dict[str, str], AfterValidator(_plain)]
