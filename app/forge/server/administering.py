"""What an administrator does at the server itself, by the right of having its database."""

import subprocess
from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any

from app.base.language import tr
from app.base.phrases import sentences, system_words
from app.base.problem import Problem
from app.forge.control import members
from app.forge.control.names import invited_login, name_key
from app.forge.server.parts import Parts
from app.forge.server.postgres import Postgres


def projects(parts: Parts) -> list[dict[str, Any]]:
    """People's own memories are not among them."""
    owners = defaultdict(list)
    for row in parts.sql.all("SELECT DISTINCT project, login FROM members WHERE role = 'owner' ORDER BY login"):
        owners[row["project"]].append(row["login"])
    rows = parts.sql.all("SELECT id, name, cell FROM projects WHERE deleted = 0 AND personal IS NULL ORDER BY name, id")
    return [{**row, "owners": owners[row["id"]]} for row in rows]


def give(parts: Parts, named: str, typed: str) -> dict[str, Any]:
    """A place also waits for whoever comes with that login next, since their account may have been made anew."""
    login = invited_login(typed)
    found = [each for each in projects(parts) if named == each["id"] or name_key(named) == name_key(each["name"])]
    if len(found) != 1:
        several = tr("{count} projects have that name or id.", count=len(found))
        words = several if found else tr("No projects have that name or id.")
        raise Problem(sentences(words, tr("`deskhand forge projects` lists their ids.")))
    [project] = found
    with parts.sql.transaction() as statements:
        members.lock(statements, project["id"])
        theirs = "WHERE project = ? AND login = ?"
        statements.run(f"UPDATE members SET role = 'owner' {theirs}", project["id"], login)
        statements.run(f"DELETE FROM members {theirs} AND subject = ''", project["id"], login)
        members.add(statements, project["id"], login, "", "owner")
    return {**project, "owners": sorted({*project["owners"], login})}


def hold(parts: Parts, command: Sequence[str]) -> int:
    with ExitStack() as held:
        for hosted in parts.cells.values():
            if not isinstance(hosted.sql, Postgres):
                raise Problem(
                    tr(
                        "The cell {name} is on SQLite. To back it up, stop the server and copy its folder.",
                        name=hosted.name,
                    )
                )
            held.enter_context(hosted.sql.without_upkeep())
        try:
            return subprocess.call(command)
        except OSError as error:
            raise Problem(
                tr("{command} cannot be run: {strerror}.", command=command[0], strerror=system_words(error))
            ) from None
