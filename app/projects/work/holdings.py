"""A project's files and members, for a recipe that cannot wait long for the project's server."""

import asyncio

from app.base.language import tr
from app.base.problem import Problem
from app.base.retry import Passing
from app.projects.projects import Projects
from app.protocol.forge import Member

SECONDS = 10
SILENT = tr("Its server did not answer in time.")
NOT_ASKED = tr("This conversation is local only, so its server was not asked.")


async def files(projects: Projects, id: str, local_only: bool) -> tuple[str, list[str]]:
    """Where the server is not asked or does not answer, they are as this computer last saw them."""
    known, why = projects.get(id), NOT_ASKED
    store = await projects.store(known.forge, known.id)
    if not (local_only and known.forge):
        try:
            await asyncio.wait_for(store.refresh(), SECONDS)
            why = ""
        except (Passing, TimeoutError) as error:
            why = str(error) or SILENT
    if why and not store.snapshot.commit:
        raise Problem(why)
    return known.name, list(store.snapshot.files)


async def members(projects: Projects, id: str, local_only: bool) -> list[Member]:
    known = projects.get(id)
    if local_only and known.forge:
        raise Problem(NOT_ASKED)
    try:
        return await asyncio.wait_for((await projects.forge(known.forge)).members(known.id), SECONDS)
    except TimeoutError:
        raise Problem(SILENT) from None
