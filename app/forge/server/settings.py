"""What a team's server is told, in a file or by options."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, ValidationError, ValidationInfo, model_validator

from app.base.language import tr
from app.base.phrases import system_words
from app.base.problem import Problem
from app.base.sections import SECRET_NAME, Address, PrivateAddress, Section
from app.base.sections.value import Value
from app.base.settings import describe
from app.base.web import LOOPBACK
from app.forge.client.address import normal
from app.forge.terms import Limits
from app.forge.usage.settings import Reporting

VERSION = 1
CONTROL, ONLY_CELL = "control", "main"


def _database(url: str) -> str:
    if not re.fullmatch(r"postgres(ql)?://[^:@/\s]+@[^@/\s]+/[^/?\s]+(\?sslmode=disable)?", url):
        raise ValueError(tr("write postgresql://USER@HOST/NAME; the password comes from FORGE_DATABASE_PASSWORD"))
    return _with_a_sound_port(url)


def _with_a_sound_port(url: str) -> str:
    try:
        _ = urlsplit(url).port
    except ValueError:
        raise ValueError(tr("its port is no number from 1 to 65535")) from None
    return url


def _listen(text: str) -> str:
    if not re.fullmatch(r"([\w.-]+|\[[\da-fA-F:]+\]):\d+", text):
        raise ValueError(tr("write HOST:PORT, such as 127.0.0.1:8730"))
    _with_a_sound_port(f"//{text}")
    return text


def _placed(path: Path, info: ValidationInfo) -> Path:
    return Path(info.context or "", path.expanduser()).absolute()


def _public(url: str) -> str:
    if "?" in url:
        raise ValueError(tr("write an address without a question mark"))
    return normal(_with_a_sound_port(url))


Database = Annotated[str, AfterValidator(_database)]
Public = Annotated[PrivateAddress, AfterValidator(_public)]
Place = Annotated[Path, AfterValidator(_placed)]
"""It counts from the folder of the settings."""


class Login(Section):
    issuer: PrivateAddress
    audience: str | None = None
    """What the provider calls this forge in its tokens. Unset, it is `url`."""
    claim: str | None = None
    """The claim that holds the login. Unset, it is `email`, if `email_verified` says so."""
    client_id: str | None = None
    tokens: Literal["resource", "scope", "exchange"] = "resource"
    """These two are the desktop's settings, which the server only passes on."""


class Parsing(Section):
    seconds: Annotated[float, Field(gt=0)] = 3600
    memory_mb: Annotated[int, Field(ge=1)] = 2048
    """Both are for one document."""
    ocr_languages: tuple[str, ...] = ()


class Stores(Section):
    folder: Place | None = None
    database: Database | None = None
    """Unset, it is SQLite in the folder."""
    bucket: Public | None = None
    """Unset, large files lie in the folder."""
    bucket_inside: Address | None = None
    """The bucket's address for the server, where that differs from the one for people."""
    region: str = "us-east-1"


class CellSettings(Stores):
    url: Public | None = None
    """Where its replicas are reached. Unset, it is the forge's own address."""
    new_projects: bool = True


class Settings(Stores):
    """Its stores are the control plane's, and also those of the one cell where no cells are named."""

    version: int = VERSION
    url: Public
    login: Login
    listen: Annotated[str, AfterValidator(_listen)] | None = None
    certificate: Place | None = None
    certificate_key_file: Place | None = None
    behind_proxy: bool = False
    """States that a proxy ends TLS, and that only it can reach `listen`."""
    cells: dict[Annotated[str, Field(pattern=r"^[a-z0-9-]{1,40}$")], CellSettings] = {}
    serves: tuple[str, ...] | None = None
    """What runs in this process: `control` and names of cells. Unset, all do."""
    credential_seconds: Annotated[int, Field(ge=1, le=86400)] = 900
    connections: Annotated[int, Field(ge=1)] = 16
    """Of one replica to each database."""
    stop_seconds: Annotated[int, Field(ge=0)] = 30
    limits: Limits = Limits()
    parsing: Parsing = Parsing()
    reporting: Reporting = Reporting()
    value: Value = Value()
    """The estimates behind the company's report."""

    @property
    def all_cells(self) -> dict[str, CellSettings]:
        own = {name: getattr(self, name) for name in Stores.model_fields}
        return self.cells or {ONLY_CELL: CellSettings.model_construct(**own)}

    @property
    def parts(self) -> tuple[str, ...]:
        return self.serves or (CONTROL, *self.all_cells)

    def url_of(self, cell: str) -> str:
        return self.all_cells[cell].url or self.url

    @model_validator(mode="after")
    def _fits(self) -> Self:
        cells = self.all_cells
        if self.version > VERSION:
            raise ValueError(tr("version: these settings are for a newer Deskhand"))
        if CONTROL in cells:
            raise ValueError(tr("cells.{control}: this name is taken, so choose another", control=CONTROL))
        for part in self.parts:
            if part != CONTROL and part not in cells:
                raise ValueError(tr("serves: there is no [cells.{part}]", part=part))
            if part != CONTROL and not cells[part].folder:
                raise ValueError(
                    tr("{value}folder: say where the repositories lie", value=f"cells.{part}." * bool(self.cells))
                )
        if not (self.database or self.folder):
            raise ValueError(tr("database: every replica needs the control plane's, or else a folder for SQLite"))
        if self.cells and self.bucket:
            raise ValueError(tr("bucket: where cells are named, each has its own"))
        for key in ("folder", "database", "bucket"):
            values = [value for each in cells.values() if (value := getattr(each, key))]
            if len(values) != len(set(values)):
                raise ValueError(tr("cells: two have the same {key}, and each needs its own", key=key))
        return self

    def address(self) -> tuple[str, int]:
        """Where to listen. Plain HTTP is for this machine, or for a proxy."""
        public = urlsplit(self.url if CONTROL in self.parts else self.url_of(self.parts[0]))
        if self.listen:
            host, _, port = self.listen.rpartition(":")
        elif public.scheme == "http" or self.certificate:
            local = f"[{public.hostname}]" if ":" in (public.hostname or "") else public.hostname
            host, port = (
                local if local in LOOPBACK else "0.0.0.0",
                str(public.port or (443 if self.certificate else 80)),
            )
        else:
            raise Problem(tr("For an address with https, set `certificate`, or else `listen` for your proxy to reach."))
        if not (host in LOOPBACK or self.certificate or self.behind_proxy):
            raise Problem(
                tr(
                    "listen: plain HTTP is only for this machine. Set `certificate`, or `behind_proxy = true` if "
                    "a proxy ends TLS and nothing else can reach this port."
                )
            )
        return host.strip("[]"), int(port)


def read(file: Path | None, given: Mapping[str, Any]) -> Settings:
    """`given` has dotted keys, and counts before the file."""
    where = tr("in {file}", file=file) + tr(" or the options") * bool(given) if file else tr("in the options")
    try:
        values = tomllib.loads(file.read_text(encoding="utf-8-sig")) if file else {}
        for dotted, value in given.items():
            *sections, key = dotted.split(".")
            table = values
            for section in sections:
                if not isinstance(table := table.setdefault(section, {}), dict):
                    raise Problem(
                        tr(
                            "There is a mistake {where}: {dotted}: there is no such setting.",
                            where=where,
                            dotted=dotted,
                        )
                    )
            table[key] = value
        values.setdefault("login", {})
        return Settings.model_validate(values, context=file and file.parent)
    except OSError as error:
        raise Problem(tr("{file} cannot be read: {strerror}.", file=file, strerror=system_words(error))) from None
    except UnicodeDecodeError:
        raise Problem(tr("{file} is not UTF-8 text. Save it again with the encoding UTF-8.", file=file)) from None
    except tomllib.TOMLDecodeError as error:
        raise Problem(tr("There is a mistake in {file}: {error}.", file=file, error=error)) from None
    except ValidationError as error:
        for mistake in error.errors():
            if mistake["type"] == "extra_forbidden" and SECRET_NAME.search(key := ".".join(map(str, mistake["loc"]))):
                raise Problem(
                    tr("There is a mistake {where}: {key}: secrets come from the environment.", where=where, key=key)
                ) from None
        raise Problem(
            tr(
                "There is a mistake {where}: {value}.",
                where=where,
                value=describe(error).replace("Field required", tr("it must be set")),
            )
        ) from None
