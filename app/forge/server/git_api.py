"""Git's smart HTTP protocol, and the API of Git LFS."""

from collections.abc import AsyncIterator

from starlette.responses import Response

from app.base.language import tr
from app.base.problem import Problem
from app.forge.cell.large import Decision
from app.forge.cell.smart import LONGEST_REQUEST, Service
from app.forge.client.wire import LFS_TYPE, Action, Answer, Answers, Batch, Refusal
from app.forge.server.exchange import PRIVATE, Stream, answer, body, parsed
from app.forge.server.visit import Handler, Visit
from app.forge.terms import MB, Missing, Pointer

SERVICES: dict[str, Service] = {"git-upload-pack": "git-upload-pack", "git-receive-pack": "git-receive-pack"}
OBJECTS = "/info/lfs/objects"


async def refs(visit: Visit) -> Response:
    if not (service := SERVICES.get(visit.asked("service"))):
        raise Problem("This server speaks only Git's smart protocol.")
    call = visit.write if service == "git-receive-pack" else visit.read
    said = await call(lambda cell, access: cell.smart.advertise(access, service, _protocol(visit)))
    return Response(said, headers=PRIVATE, media_type=f"application/x-{service}-advertisement")


async def upload_pack(visit: Visit) -> Response:
    kind, lane = "application/x-git-upload-pack-result", visit.hosted.quick
    async with visit.spooled(body(visit.request, LONGEST_REQUEST)) as asked:
        return await visit.read(
            lambda cell, access: Stream(cell.smart.upload_pack(access, asked, _protocol(visit)), lane, kind)
        )


async def receive_pack(visit: Visit) -> Response:
    visit.access.to_write()
    async with visit.spooled(pushed(visit)) as sent:
        said = await visit.write(lambda cell, access: cell.smart.receive_pack(access, sent))
    return Response(said, headers=PRIVATE, media_type="application/x-git-receive-pack-result")


async def pushed(visit: Visit) -> AsyncIterator[bytes]:
    """Git reads no answer until it has sent everything, so a push that is too large is heard out for a while.

    Just enough of it is kept for the cell to refuse it by the contract's rule.
    """
    left = kept = int(visit.hosted.limits.push_mb * MB) + MB
    async for chunk in body(visit.request, 2 * kept + 64 * MB):
        if left > 0:
            yield chunk
        left -= len(chunk)


async def batch(visit: Visit) -> Response:
    asked = await parsed(visit.request, Batch)
    if "basic" not in asked.transfers:
        raise Problem("This server moves large files only by the basic transfer.")
    call = visit.write if asked.operation == "upload" else visit.read
    decisions = await call(lambda cell, access: cell.large.batch(access, asked.operation, asked.objects))
    answers = Answers(objects=[_answer(visit, asked.operation, each) for each in decisions])
    return answer(answers.model_dump(exclude_none=True), LFS_TYPE)


def _answer(visit: Visit, operation: str, decision: Decision) -> Answer:
    pointer, proof = decision.pointer, {"Authorization": visit.request.headers["authorization"]}
    actions = {}
    if link := decision.link:
        actions[operation] = Action(href=link.url, header=link.headers, expires_in=decision.seconds)
        if operation == "upload":
            actions["verify"] = Action(href=f"{visit.url}{OBJECTS}/verify", header=proof)
    elif decision.move:
        actions[operation] = Action(href=f"{visit.url}{OBJECTS}/{pointer.oid}/{pointer.size}", header=proof)
    error = decision.error and Refusal(code=decision.error[0], message=decision.error[1])
    return Answer(oid=pointer.oid, size=pointer.size, actions=actions or None, error=error)


async def verify(visit: Visit) -> Response:
    pointer = await parsed(visit.request, Pointer)
    await visit.write(lambda cell, access: cell.large.verify(access, pointer))
    return answer({}, LFS_TYPE)


async def upload(visit: Visit) -> Response:
    visit.access.to_write()
    pointer = _pointer(visit)
    most = min(pointer.size, int(visit.hosted.limits.file_mb * MB))
    async with visit.spooled(body(visit.request, most)) as sent:
        await visit.write(lambda cell, access: cell.large.upload(access, pointer, sent))
    return answer({}, LFS_TYPE)


async def download(visit: Visit) -> Response:
    oid = _pointer(visit).oid
    size, chunks = await visit.read(lambda cell, access: cell.large.download(access, oid))
    lane = visit.hosted.quick
    return await lane(lambda: Stream(chunks, lane, headers={"content-length": str(size)}))


async def locks(visit: Visit) -> Response:
    raise Missing(tr("A project's files cannot be locked. Where two people change one, Deskhand keeps both versions."))


def _pointer(visit: Visit) -> Pointer:
    try:
        return Pointer(oid=visit.request.path_params["oid"], size=visit.request.path_params["size"])
    except ValueError:
        raise Problem("A large file is named by its SHA-256 and its size.") from None


def _protocol(visit: Visit) -> str:
    return visit.request.headers.get("git-protocol", "")


HANDLERS: list[tuple[str, str, Handler]] = [
    ("GET", "/info/refs", refs),
    ("POST", "/git-upload-pack", upload_pack),
    ("POST", "/git-receive-pack", receive_pack),
    ("POST", f"{OBJECTS}/batch", batch),
    ("POST", f"{OBJECTS}/verify", verify),
    ("PUT", OBJECTS + "/{oid}/{size}", upload),
    ("GET", OBJECTS + "/{oid}/{size}", download),
    ("GET", "/info/lfs/locks", locks),
    ("POST", "/info/lfs/locks", locks),
]
