"""The webhook answers any bytes, and stores only what is signed."""

import asyncio
import json
from datetime import UTC, datetime
from types import SimpleNamespace
from urllib.parse import quote, urlsplit

import pytest

from app.workflows.meetings.tencent.envelope import Keys, hints_in
from app.workflows.meetings.tencent.listener import Listener
from tests.fuzz.mutations import bent, chances, garbled, in_pieces, naming
from tests.support.tencent_webhook import HOOK_KEY, HOOK_TOKEN, Webhook, event

pytestmark = pytest.mark.anyio

NOW = datetime(2027, 1, 6, 12, tzinfo=UTC)
SITTING = SimpleNamespace(
    meeting="1234",
    code="5678",
    subject="预算会",
    creator="mei",
    kind=0,
    began=NOW,
    ended=NOW,
    recordings=[SimpleNamespace(file="9012")],
)
EVENTS = [event(name, SITTING) for name in ("meeting.end", "recording.completed")]
SERVICE = Webhook("")


def request(plain, method="POST"):
    data = SERVICE.sealed(plain)
    target, body = ("/", json.dumps({"data": data})) if method == "POST" else (f"/?check_str={quote(data)}", "")
    headers = {"Host": "desk", "Content-Length": len(body), **SERVICE.signed(data)}
    return "\r\n".join(
        [f"{method} {target} HTTP/1.1", *map("{0[0]}: {0[1]}".format, headers.items()), "", body]
    ).encode()


@pytest.fixture
async def hook():
    async def call(pieces):
        reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(listener.url).port)
        writer.writelines(pieces)
        writer.write_eof()
        answer = await reader.read()
        writer.close()
        assert not crashes
        return int(answer.split()[1]) if answer else None

    def store(found):
        stored.append(found)
        for hint in hints_in(found, NOW, "mei"):
            assert hint.time.astimezone(UTC) <= NOW and (hint.meeting + hint.file).encode()

    stored, crashes = [], []
    asyncio.get_running_loop().set_exception_handler(lambda _, context: crashes.append(context))
    listener = Listener(Keys(token=HOOK_TOKEN, key=HOOK_KEY), store, str.encode)
    await listener.open("127.0.0.1:0")
    yield SimpleNamespace(call=call, stored=stored)
    listener.close()


async def test_a_changed_request_is_answered_and_stores_nothing_but_the_signed_event(hook):
    statuses = set()
    for chance in chances(400):
        sound = chance.choice([request(json.dumps(EVENTS[0]).encode()), request(b"Is it you?", "GET")])
        with naming(sent := garbled(chance, sound)):
            statuses.add(await hook.call(in_pieces(chance, sent)))
            assert all(each == EVENTS[0] for each in hook.stored)
            hook.stored.clear()
    assert {200, 400, 401} <= statuses <= {None, 200, 400, 401, 405, 413, 431, 501}


async def test_whatever_is_signed_is_taken_or_refused(hook):
    statuses = set()
    for chance in chances(400):
        plain = json.dumps(bent(chance, chance.choice(EVENTS))).encode()
        with naming(plain := garbled(chance, plain) if chance.random() < 0.2 else plain):
            statuses.add(await hook.call([request(plain, chance.choice(["POST"] * 9 + ["GET"]))]))
    assert {200, 400} <= statuses <= {200, 400, 413, 431}
