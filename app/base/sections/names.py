"""What models and connectors may be called, in the settings and in the policy."""

import re
from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from app.base.language import tr

BUILTIN = "builtin"
AUTO = "auto"
CONNECTOR_NAME = re.compile(r"(?!.{41})[A-Za-z0-9]+([_-][A-Za-z0-9]+)*")
"""It begins the names of tools, before two underscores."""
ModelName = Annotated[str, Field(pattern=r"^[\w.-]+$")]


def check_names(models: Iterable[str], connectors: Iterable[str]) -> None:
    for name in {BUILTIN, AUTO}.intersection(models):
        raise ValueError(tr("models.{name}: this name is taken, so choose another", name=name))
    for name in connectors:
        if not CONNECTOR_NAME.fullmatch(name):
            raise ValueError(
                tr("connectors.{name}: a name takes up to 40 Latin letters and digits, with single dashes", name=name)
            )
