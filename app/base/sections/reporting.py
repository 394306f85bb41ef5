"""`[reporting]`, which only the company's policy has: counts and costs go to the team's server."""

from typing import Annotated

from pydantic import AfterValidator, Field

from app.base.language import tr
from app.base.sections import PrivateAddress, Section


def _bare(url: str) -> str:
    if "?" in url:
        raise ValueError(tr("write an address without a question mark"))
    return url


class Reporting(Section):
    server: Annotated[PrivateAddress, AfterValidator(_bare)]
    every_seconds: Annotated[float, Field(gt=0, le=86400)] = 900
    """So long after some work, its counts are sent. An unused share of a budget goes back after as long."""
