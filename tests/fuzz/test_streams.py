"""Whatever a provider streams ends as a reply that can be stored and sent back, or as words for the person."""

import json

import httpx
import pytest

from app.base.problem import Problem
from app.base.sections.models import ModelSettings
from app.models.adapters import ADAPTERS
from app.models.model import Prompt
from app.models.profile import Profile
from app.protocol.messages import Message
from tests.fuzz.mutations import bent, chances, garbled, in_pieces, naming

pytestmark = pytest.mark.anyio

HELLO = Message(role="user", text="Hello")
ARGUMENTS = '{"path": "报告.txt"}'


def delta(finish=None, **members):
    return {"choices": [{"index": 0, "delta": members, "finish_reason": finish}]}


def block(index, first, kind, member, *parts):
    yield {"type": "content_block_start", "index": index, "content_block": first}
    for part in parts:
        yield {"type": "content_block_delta", "index": index, "delta": {"type": kind, member: part}}


CALL = {
    "index": 0,
    "id": "c1",
    "function": {"name": "read_file", "arguments": ARGUMENTS[:9]},
    "extra_content": {"a": "b"},
}
ITEMS = [
    {"type": "reasoning", "id": "rs", "encrypted_content": "sealed"},
    {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "好 😀"}]},
    {"type": "function_call", "id": "fc", "call_id": "c1", "name": "read_file", "arguments": ARGUMENTS},
]
USE = {"type": "tool_use", "id": "c1", "name": "read_file", "input": {}}
USAGE = {"input_tokens": 20, "output_tokens": 5}
STREAMS = {
    "chat": [
        {"prompt_progress": {"processed": 1, "total": 2}},
        delta(reasoning_content="Let me see."),
        *(delta(content=each) for each in ("<thi", "nk>Hm.</th", "ink> 好 \ud83d", "\ude00")),
        delta(tool_calls=[CALL]),
        delta("tool_calls", tool_calls=[{"index": 0, "function": {"arguments": ARGUMENTS[9:]}}]),
        {"usage": {"prompt_tokens": 20, "completion_tokens": 5, "prompt_tokens_details": {"cached_tokens": 8}}},
    ],
    "responses": [
        {"type": "response.output_item.added", "item": ITEMS[0]},
        {"type": "response.output_text.delta", "delta": "好 😀"},
        *({"type": "response.output_item.done", "item": each} for each in ITEMS),
        {"type": "response.completed", "response": {"usage": USAGE | {"input_tokens_details": {"cached_tokens": 8}}}},
    ],
    "anthropic": [
        {"type": "message_start", "message": {"usage": {"input_tokens": 12, "cache_read_input_tokens": 8}}},
        *block(0, {"type": "thinking", "thinking": ""}, "thinking_delta", "thinking", "Let me see."),
        *block(1, {"type": "text", "text": ""}, "text_delta", "text", "好 \ud83d", "\ude00"),
        *block(2, USE, "input_json_delta", "partial_json", ARGUMENTS[:9], ARGUMENTS[9:]),
        {"type": "message_delta", "delta": {"stop_reason": "tool_use"}, "usage": {"output_tokens": 5}},
    ],
}
IN_ONE_PIECE = {
    "chat": {"choices": [{"message": {"content": "好", "tool_calls": [CALL]}, "finish_reason": "stop"}]},
    "responses": {"status": "completed", "output": ITEMS, "usage": USAGE},
    "anthropic": {"content": [{"type": "text", "text": "好"}, USE], "stop_reason": "tool_use", "usage": USAGE},
}
REFUSAL = {"error": {"type": "overloaded_error", "message": "Try again later."}}


def as_stream(events):
    return "".join(f"data: {json.dumps(each)}\n\n" for each in events).encode()


async def ask(protocol, pieces, kind="text/event-stream", status=200):
    async def body():
        for each in pieces:
            yield each

    def progress(_, share):
        assert share is None or 0 <= share <= 1

    transport = httpx.MockTransport(lambda _: httpx.Response(status, headers={"content-type": kind}, content=body()))
    api = next(name for name in ADAPTERS if protocol in name)
    profile = Profile.of("office", ModelSettings(base_url="http://127.0.0.1/v1", model="m", api=api))
    async with httpx.AsyncClient(transport=transport, trust_env=False) as http:
        adapter = ADAPTERS[api](http, profile, None)
        reply = await adapter.reply(Prompt([HELLO]), str.encode, progress)
    stored = Message.model_validate_json(reply.model_dump_json())
    results = [Message(role="tool", call_id=each.id, text="Read.") for each in stored.calls]
    json.dumps(adapter.request(Prompt([HELLO, stored, *results])), ensure_ascii=False, allow_nan=False).encode()
    assert not reply.usage or all(0 <= count < 2**40 for count in reply.usage.model_dump().values())
    return reply


@pytest.mark.parametrize("protocol", STREAMS)
async def test_a_reply_is_the_same_wherever_the_network_cuts_it(protocol):
    for chance in chances(30):
        stream = as_stream(STREAMS[protocol]).replace(b"\n", chance.choice([b"\n", b"\r\n"]))
        reply = await ask(protocol, in_pieces(chance, stream))
        assert (reply.text, [(each.name, each.arguments) for each in reply.calls]) == (
            "好 😀",
            [("read_file", ARGUMENTS)],
        )
        assert (reply.usage.input, reply.usage.cached, reply.usage.output) == (20, 8, 5)


@pytest.mark.parametrize("protocol", STREAMS)
async def test_a_changed_stream_gives_a_sound_reply_or_a_problem(protocol):
    refused = []
    for chance in chances(400):
        way, events = chance.random(), STREAMS[protocol]
        if way < 0.6:
            case = (
                as_stream(changed if isinstance(changed := bent(chance, events), list) else [changed]),
                "text/event-stream",
            )
        elif way < 0.75:
            case = garbled(chance, as_stream(events)), "text/event-stream"
        elif way < 0.9:
            case = json.dumps(bent(chance, IN_ONE_PIECE[protocol])).encode(), "application/json"
        else:
            refusal = json.dumps(bent(chance, REFUSAL)).encode()
            case = (
                chance.choice([refusal, garbled(chance, refusal)]),
                "application/json",
                chance.choice([200, 400, 503]),
            )
        with naming(case):
            try:
                await ask(protocol, in_pieces(chance, case[0]), *case[1:])
                refused.append(False)
            except Problem as problem:
                refused.append(0 < len(str(problem).encode()) < 2000)
                assert refused[-1]
    assert set(refused) == {True, False}
