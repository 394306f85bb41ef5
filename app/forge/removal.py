"""Clearing deleted projects from their cells. The control plane keeps the list, so a crash only delays it."""

from collections.abc import Callable
from contextlib import suppress

from app.forge.cell.cell import Cell
from app.forge.control.control import Control
from app.forge.terms import Unreachable


def clear_deleted(control: Control, cell: Callable[[str], Cell]) -> None:
    """Call it after a deletion and at each start. What lies in a cell that does not answer waits for the next call."""
    for project in control.deleted():
        with suppress(Unreachable):
            for repository in {project.id, project.memory}:
                cell(project.cell).drop(repository)
            control.forget(project.id)
