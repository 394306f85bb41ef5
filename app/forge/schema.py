"""Making and upgrading the tables of one part of a forge."""

import time
from collections.abc import Sequence

from app.base.language import tr
from app.base.problem import Problem
from app.forge.storage import Sql

FORMATS = "CREATE TABLE IF NOT EXISTS formats (part TEXT PRIMARY KEY, version BIGINT NOT NULL)"


class NewerFormat(Problem):
    """Trying again does not help."""


def migrate(sql: Sql, part: str, steps: Sequence[str]) -> None:
    """Step N brings the part from version N - 1 to N. Its statements end in semicolons. All steps run, or none."""
    while True:
        with sql.alone("schema") as mine:
            if mine:
                _upgrade(sql, part, steps)
                return
        time.sleep(0.02)


def _upgrade(sql: Sql, part: str, steps: Sequence[str]) -> None:
    with sql.transaction() as statements:
        statements.run(FORMATS)
        found = statements.all("SELECT version FROM formats WHERE part = ?", part)
        version = found[0]["version"] if found else 0
        if version > len(steps):
            raise NewerFormat(
                tr(
                    "These projects were stored by a newer Deskhand ({part} format {version}; this one reads up "
                    "to {count}), and were left untouched. Install that version again.",
                    part=part,
                    version=version,
                    count=len(steps),
                )
            )
        if version == len(steps):
            return
        for step in steps[version:]:
            for statement in filter(str.strip, step.split(";")):
                statements.run(statement)
        statements.run("DELETE FROM formats WHERE part = ?", part)
        statements.run("INSERT INTO formats (part, version) VALUES (?, ?)", part, len(steps))
