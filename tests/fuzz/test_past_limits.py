"""Input past a limit, at its real number, is refused in words under a cap on memory and processor time.

Where the input is a stream it has no end, so only the limit can end the test.
"""

import asyncio
import gzip
import io
import json
import struct
import zipfile
import zlib
from contextlib import suppress
from itertools import chain, repeat
from urllib.parse import urlsplit

import pytest

from app.agent.guard import Guard
from app.base import policy_file, web
from app.base.problem import Problem
from app.base.sections.models import ModelSettings
from app.daemon.server import Server
from app.documents import extract
from app.documents.calendars import listing
from app.documents.reading import Reading
from app.forge.cell.packets import FLUSH, packet
from app.forge.cell.smart import NOTHING
from app.forge.terms import Limits
from app.models import choice
from app.models.adapters import OpenAiChat
from app.models.model import Prompt
from app.models.profile import Profile
from app.protocol.messages import Message
from app.systools.files import archives
from app.workflows.meetings.tencent.envelope import Keys
from app.workflows.meetings.tencent.listener import Listener
from app.workflows.team.signals.folder import Folder
from tests.documents.test_transcripts import record
from tests.forge.bench import ACCESS, Bench
from tests.fuzz.caps import capped
from tests.support.pdf import pdf

MB = 10**6
BLOCK = b"x" * 2**16
STREAM = b"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\n"


async def pour(writer, pieces):
    with suppress(ConnectionError):
        for piece in pieces:
            writer.write(piece)
            await writer.drain()
            await asyncio.sleep(0)


async def first_line(reader, writer, pieces):
    pouring = asyncio.create_task(pour(writer, pieces))
    line = await reader.readline()
    pouring.cancel()
    return line.decode()


async def to_the_socket(folder):
    await Server(None, None).listen(address := str(folder / "socket"))
    return await first_line(*await asyncio.open_unix_connection(address), repeat(BLOCK))


def to_the_webhook(head, piece=BLOCK):
    async def case(_):
        await (listener := Listener(Keys(token="t"), None, None)).open("127.0.0.1:0")
        ends = await asyncio.open_connection("127.0.0.1", urlsplit(listener.url).port)
        return await first_line(*ends, chain([b"POST / HTTP/1.1\r\nHost: desk\r\n" + head], repeat(piece)))

    return case


def from_a_server(head, pieces, as_model=True):
    async def serve(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        await pour(writer, chain([head], pieces()))

    async def case(_):
        server = await asyncio.start_server(serve, "127.0.0.1", 0)
        url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        if not as_model:
            return await web.client(60).get(url)
        profile = Profile.of("office", ModelSettings(base_url=url, model="m"))
        adapter = OpenAiChat(web.client(60, most_mb=choice.MOST_MB), profile, None)
        return await adapter.reply(Prompt([Message(role="user", text="Hello")]), len, max)

    return case


def deltas(first, again):
    events = [b"data: %s\n\n" % json.dumps({"choices": [{"delta": each}]}).encode() for each in (first, again)]
    return lambda: chain(events[:1], repeat(events[1] * 50))


def packed():
    packer = zlib.compressobj(wbits=31)
    return (packer.compress(bytes(8 * MB)) + packer.flush(zlib.Z_SYNC_FLUSH) for _ in repeat(None))


def to_the_forge(call, start, piece):
    def case(folder):
        with Bench(folder, Limits(push_mb=20)) as bench:
            return str(getattr(bench.cell.smart, call)(ACCESS, chain([start], repeat(piece))))

    return case


def sparse(path, size, start=b""):
    path.parent.mkdir(exist_ok=True)
    with path.open("wb") as file:
        file.write(start)
        file.truncate(size)
    return path


def read(name, content):
    return lambda _: extract.extract(content(), name, Reading(False, [], max))


def zipped(names, claimed=0):
    """Its index says that each member unpacks to `claimed` bytes."""
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        for name in names:
            archive.writestr(name, b"")
            archive.filelist[-1].file_size = claimed
    return out.getvalue()


def unzip(names, claimed=0):
    def case(folder):
        (file := folder / "a.zip").write_bytes(zipped(map(str, names), claimed))
        archives.index(file, folder, Guard([]))

    return case


def picture(side):
    def chunk(content):
        return struct.pack(">I", len(content) - 4) + content + struct.pack(">I", zlib.crc32(content))

    heading = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(heading) + chunk(b"IDAT" + zlib.compress(BLOCK)) + chunk(b"IEND")


def every_minute(folder):
    event = "UID:a\nDTSTART:20270101T000000Z\nDURATION:PT1M\nRRULE:FREQ=MINUTELY"
    (file := folder / "a.ics").write_text(f"BEGIN:VCALENDAR\nBEGIN:VEVENT\n{event}\nEND:VEVENT\nEND:VCALENDAR\n")
    span = {"since": "2027-01-01T00:00+00:00", "before": "2027-07-01T00:00+00:00", "zone": "UTC"}
    listing.events({**span, "me": [], "path": str(file), "brief": True}, None)


def slack_export(folder):
    sparse(folder / "general/2027-01-06.json", 70 * MB)
    Folder(folder, Guard([])).survey()


PUSH = packet(f"{NOTHING} {'a' * 40} refs/heads/main\0 report-status".encode()) + FLUSH
WORDS = "word " * 200
CASES = {
    "a message on the socket": (to_the_socket, "too long"),
    "a webhook's head": (to_the_webhook(b"Cookie: "), " 431 "),
    "a webhook's body": (to_the_webhook(b"Transfer-Encoding: chunked\r\n\r\n", b"10000\r\n%s\r\n" % BLOCK), " 413 "),
    "any reply": (from_a_server(STREAM + b"\r\n", lambda: repeat(BLOCK), as_model=False), "128 MB"),
    "a reply that says its size": (from_a_server(STREAM + b"Content-Length: 9999999999\r\n\r\n", list), "64 MB"),
    "a packed reply": (from_a_server(STREAM + b"Content-Encoding: gzip\r\n\r\n", packed), "64 MB"),
    "a reply packed twice": (
        from_a_server(STREAM + b"Content-Encoding: gzip, gzip\r\n\r\n", lambda: [gzip.compress(next(packed()))]),
        "packed in a way",
    ),
    "a model's refusal": (from_a_server(b"HTTP/1.1 500 No\r\n\r\n", lambda: repeat(BLOCK)), "64 MB"),
    "a model's line": (from_a_server(STREAM + b"\r\ndata: ", lambda: repeat(BLOCK)), "64 MB"),
    "a model's thinking": (
        from_a_server(STREAM + b"\r\n", deltas({"content": "<think>"}, {"content": WORDS})),
        "64 MB",
    ),
    "a model's white space": (from_a_server(STREAM + b"\r\n", deltas({}, {"content": " " * 1000})), "64 MB"),
    "a model's call": (
        from_a_server(STREAM + b"\r\n", deltas({}, {"tool_calls": [{"index": 0, "function": {"arguments": WORDS}}]})),
        "64 MB",
    ),
    "a push's commands": (to_the_forge("receive_pack", b"", packet(BLOCK[:4000])), "not a request"),
    "a push's pack": (to_the_forge("receive_pack", PUSH, BLOCK), "rule=push-size"),
    "a fetch's wishes": (to_the_forge("upload_pack", b"", BLOCK), "not a request"),
    "a transcript": (lambda _: record("Ann: Hello.\n" * 260_000), "3,000,000 characters"),
    "a file": (lambda folder: extract.load(sparse(folder / "a.pdf", 5000 * MB)), "500 MB"),
    "plain text": (read("a.txt", lambda: b"word " * 21 * MB), "100 MB"),
    "an Office file, unpacked": (read("a.docx", lambda: zipped(["word/document.xml"], 2001 * MB)), "2,000 MB"),
    "pages": (read("a.pdf", lambda: pdf(*[""] * 20_001)), "20,000 pages"),
    "pixels": (read("a.png", lambda: picture(16_000)), "250,000,000 pixels"),
    "an archive's files": (unzip(range(50_001)), "50,000"),
    "an archive, unpacked": (unzip(range(6), 2000 * MB), "10 GB"),
    "a calendar's events": (every_minute, "50,000 events"),
    "a day of a Slack export": (slack_export, "up to 64"),
    "a policy": (lambda folder: policy_file.content_of(sparse(folder / "policy.toml", 5000 * MB)), "1 MB"),
}


@pytest.mark.parametrize("name", CASES)
def test_it_is_refused_in_words(name, tmp_path):
    case, words = CASES[name]

    def outcome():
        try:
            return asyncio.run(found) if asyncio.iscoroutine(found := case(tmp_path)) else found
        except Problem as problem:
            return str(problem)

    assert words in capped(outcome)
