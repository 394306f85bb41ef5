import json

import httpx
import pytest

from app.base.problem import Problem
from app.base.sections.models import ModelSettings
from app.models.adapters.openai_chat import OpenAiChat
from app.models.model import Prompt
from app.models.profile import Profile
from app.protocol.messages import Message
from tests.support.model import Reply

pytestmark = pytest.mark.anyio
HELLO = Message(role="user", text="Hello")


async def reply(url, *messages, name="m", transport=None):
    async with httpx.AsyncClient(transport=transport) as http:
        adapter = OpenAiChat(http, Profile("office", ModelSettings(base_url=url, model=name)), "the-key")
        return await adapter.reply(Prompt(messages or [HELLO]), lambda text: None, lambda *progress: None)


async def test_calls_are_joined_and_reasoning_goes_back_to_its_own_model_only(model):
    model.script(Reply(calls=[("a", {"x": "你好"}), ("b", "{broken")], extra={"reasoning_content": "Hm."}))
    first = await reply(model.url)
    assert [(call.name, call.arguments) for call in first.calls] == [("a", '{"x": "\\u4f60\\u597d"}'), ("b", "{broken")]
    history = [HELLO, first, *(Message(role="tool", call_id=call.id) for call in first.calls)]
    await reply(model.url, *history)
    await reply(model.url, *history, name="other")
    own, other = (request["messages"][1] for request in model.requests[1:])
    assert own["reasoning_content"] == "Hm." and "reasoning_content" not in other
    assert own["tool_calls"][1]["function"]["arguments"] == "{}" and model.keys[0] == "Bearer the-key"


@pytest.mark.parametrize(
    ("kind", "body", "words"),
    [
        ("text/html", "<html>Sign in</html>", "not a Chat Completions stream"),
        ("text/event-stream", "data: [1]\n\n", "not a Chat Completions stream"),
        ("text/event-stream", 'data: {"error": {"message": "overloaded"}}\n\n', "overloaded"),
        ("text/event-stream", ": ping\n\n", "broke"),
    ],
)
async def test_a_reply_that_is_no_answer_is_a_problem(kind, body, words):
    transport = httpx.MockTransport(lambda request: httpx.Response(200, headers={"content-type": kind}, content=body))
    with pytest.raises(Problem, match=words):
        await reply("http://model.invalid/v1", transport=transport)


async def test_a_server_that_is_gone_is_named(model):
    model.close()
    with pytest.raises(Problem, match="cannot be reached"):
        await reply(model.url)


async def streamed(*deltas, finish="stop"):
    chunks = [{"choices": [{"delta": delta}]} for delta in deltas] + [{"choices": [{"finish_reason": finish}]}]
    body = "".join(f"data: {json.dumps(chunk)}\n\n" for chunk in chunks) + "data: [DONE]\n\n"
    response = httpx.Response(200, headers={"content-type": "text/event-stream"}, content=body)
    return await reply("http://model.invalid/v1", transport=httpx.MockTransport(lambda request: response))


@pytest.mark.parametrize(
    ("pieces", "text"),
    [
        (["<th", "ink>Hm.</th", "ink>\n\nYes"], "Yes"),
        (["<", "b>"], "<b>"),
        (["a\ud83d", "\ude00"], "a😀"),
        ([[{"type": "text", "text": "Yes"}]], "Yes"),
    ],
    ids=["thinking", "bracket", "emoji", "parts"],
)
async def test_text_is_joined_whatever_its_shape(pieces, text):
    assert (await streamed(*({"content": piece} for piece in pieces), finish=None)).text == text


@pytest.mark.parametrize("keys", [{"index": 0}, {}, {"id": ""}])
async def test_calls_are_told_apart_without_their_own_numbers(keys):
    fragments = [{"name": "a", "arguments": '{"x"'}, {"arguments": ": 1}"}, {"name": "b", "arguments": {"y": 2}}]
    message = await streamed(*({"tool_calls": [{**keys, "function": each}]} for each in fragments))
    assert [(call.name, call.arguments) for call in message.calls] == [("a", '{"x": 1}'), ("b", '{"y": 2}')]


@pytest.mark.parametrize("finish", ["error", "insufficient_system_resource"])
async def test_an_answer_that_the_server_gave_up_on_is_no_answer(finish):
    with pytest.raises(Problem, match="broke off"):
        await streamed({"content": "The total is"}, finish=finish)


async def test_an_answer_in_one_piece_is_taken():
    response = httpx.Response(200, json={"choices": [{"message": {"content": "Yes"}}]})
    assert (await reply("http://model.invalid/v1", transport=httpx.MockTransport(lambda _: response))).text == "Yes"
