"""Which Deskhand this is, and whose software comes with it."""

from importlib import metadata

from app.base.language import tr
from app.base.paths import RESOURCES
from app.base.problem import Problem

LICENCES = RESOURCES / "third-party-licences.txt"
"""The frozen build writes it."""


def version() -> str:
    return metadata.version("deskhand")


def licences() -> str:
    if not LICENCES.exists():
        raise Problem(
            tr(
                "This copy did not come from an installer, so it brings no other software. "
                "Each Python package that it uses holds its own licence."
            )
        )
    return LICENCES.read_text(encoding="utf-8")
