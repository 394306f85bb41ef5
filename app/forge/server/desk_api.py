"""What Deskhand asks of a repository beyond Git's protocols."""

import re

from starlette.responses import Response

from app.base.problem import Problem
from app.forge.cell.cell import Cell
from app.forge.client.wire import HEAD, Accepted, Named
from app.forge.server.exchange import PRIVATE, Stream, answer, parsed
from app.forge.server.git_api import pushed
from app.forge.server.visit import Handler, Visit
from app.forge.terms import Access
from app.protocol.forge import Sieve


async def head(visit: Visit) -> Response:
    return answer(await visit.read(Cell.head))


async def snapshot(visit: Visit) -> Response:
    def stream(cell: Cell, access: Access) -> Stream:
        head, pack = cell.snapshot(access, visit.asked("have") or None)
        return Stream(pack, visit.hosted.quick, headers={HEAD: head.model_dump_json()})

    return await visit.read(stream)


async def push(visit: Visit) -> Response:
    visit.access.to_write()
    base, commit, key = map(visit.asked, ("base", "commit", "key"))
    async with visit.spooled(pushed(visit)) as pack:
        return answer(await visit.write(lambda cell, access: cell.push(access, base or None, commit, pack, key)))


async def accepted(visit: Visit) -> Response:
    return answer(Accepted(change=await visit.read(lambda cell, access: cell.accepted(access, visit.asked("key")))))


async def changes(visit: Visit) -> Response:
    sieve = await parsed(visit.request, Sieve)
    return await visit.read(lambda cell, access: answer(cell.changes(access, sieve)))


async def blob(visit: Visit) -> Response:
    content = await visit.read(lambda cell, access: cell.blob(access, visit.asked("id")))
    return Response(content, headers=PRIVATE, media_type="application/octet-stream")


async def erase(visit: Visit) -> Response:
    path = (await parsed(visit.request, Named)).name
    await visit.write(lambda cell, access: cell.erase(access, path))
    return answer(None)


async def parses(visit: Visit) -> Response:
    if not re.fullmatch("[0-9]{1,18}", cursor := visit.asked("cursor") or "0"):
        raise Problem("The cursor is a number that an earlier answer gave.")
    return await visit.read(lambda cell, access: answer(cell.parses(access, int(cursor))))


async def text(visit: Visit) -> Response:
    return await visit.read(lambda cell, access: Stream(cell.text(access, visit.asked("key")), visit.hosted.quick))


HANDLERS: list[tuple[str, str, Handler]] = [
    ("GET", "/head", head),
    ("GET", "/snapshot", snapshot),
    ("POST", "/push", push),
    ("GET", "/accepted", accepted),
    ("POST", "/changes", changes),
    ("GET", "/blob", blob),
    ("POST", "/erase", erase),
    ("GET", "/parses", parses),
    ("GET", "/text", text),
]
