"""Each preset against a stand-in that refuses what its service refuses."""

import json

import pytest

from app.base.problem import Problem
from app.base.retry import Passing
from app.base.sections.models import PROVIDERS
from app.models.model import Overflow, ToolSchema
from app.models.profile import presets
from app.protocol.messages import Message, Picture
from tests.support.model import Reply, call, calls
from tests.support.services import SIGNATURE, THOUGHT

pytestmark = pytest.mark.anyio
READ = ToolSchema("read", "Reads.", {"type": "object", "properties": {"path": {"type": "string"}}})
SYSTEM, HELLO = Message(role="system", text="Be brief."), Message(role="user", text="Hello")
MODELS = [(name, model) for name, it in presets().items() for model in it.models or ["any"] if name != "xingchen"]
PROTOCOLS = ["deepseek", "openai", "anthropic"]


async def round_of_calls(server, asker, history):
    server.script(calls(call("read", path="会议.txt"), call("read", path="b.txt")))
    reply = await asker.ask(*history, tools=[READ], cache_key="k")
    return [*history, reply, *(Message(role="tool", text="It says so.", call_id=each.id) for each in reply.calls)]


@pytest.mark.parametrize(("provider", "name"), MODELS)
async def test_a_conversation_with_parallel_calls_at_every_effort(service, line, provider, name):
    server = service(provider)
    for effort in [None, *line(server.url, provider=provider, model=name).profile.settings.efforts]:
        asker = line(server.url, provider=provider, model=name, **({"effort": effort} if effort else {}))
        history = await round_of_calls(server, asker, [SYSTEM, HELLO])
        assert [json.loads(it.arguments)["path"] for it in history[2].calls] == ["会议.txt", "b.txt"]
        answer = await asker.ask(*history, tools=[READ], cache_key="k", max_tokens=100)
        assert (answer.text, answer.usage.cached, answer.usage.output) == ("Done.", 8, 10)
        assert asker.written == ["Done."] and not server.refused


@pytest.mark.parametrize(
    ("provider", "wanted"),
    [(name, f'"reasoning_content": "{THOUGHT}"') for name in ("deepseek", "kimi", "glm", "stepfun", "agnes", "hunyuan")]
    + [("gemini", json.dumps(SIGNATURE)), ("openai", "sealed for first"), ("anthropic", '"signature": ')],
)
async def test_what_a_provider_needs_goes_back_unchanged_and_once(service, line, provider, wanted):
    server = service(provider)
    asker = line(server.url, provider=provider)
    await asker.ask(*await round_of_calls(server, asker, [SYSTEM, HELLO]), tools=[READ], cache_key="k")
    assert json.dumps(server.requests[-1]).count(wanted) == 1 and len(server.requests) == 2


async def test_any_model_can_take_over_from_any_other(service, line):
    history = [SYSTEM, HELLO]
    for provider in 2 * ["deepseek", "anthropic", "gemini", "openai", "kimi", "ollama"]:
        server = service(provider)
        history = await round_of_calls(server, line(server.url, provider=provider, model="m"), history)
        sent = json.dumps(server.requests[0])
        assert not server.refused and not any(it in sent for it in (THOUGHT, "sealed", '"signed"', '"signature"'))


@pytest.mark.parametrize("change", ["system", "tools", "history"])
async def test_claudes_thinking_is_left_out_once_what_stood_before_it_has_changed(service, line, change):
    server = service("anthropic")
    asker = line(server.url, provider="anthropic")
    history = await round_of_calls(server, asker, [SYSTEM, HELLO])
    if change != "tools":
        history[change == "history"] = Message(role="user" if change == "history" else "system", text="Notes")
    await asker.ask(*history, tools=[READ] * (1 + (change == "tools")))
    assert not server.refused and "thinking" not in json.dumps(server.requests[-1])


@pytest.mark.parametrize("provider", ["anthropic", "openai"])
async def test_sealed_reasoning_that_is_refused_is_taken_out_and_not_sent_again(service, line, provider):
    server = service(provider)
    asker = line(server.url, provider=provider)
    history = await round_of_calls(server, asker, [SYSTEM, HELLO])
    server.organisation = "second"
    assert (await asker.ask(*history, tools=[READ])).text == "Done." and len(server.refused) == 1


async def test_prompt_caching_is_asked_for(service, line):
    claude, openai = service("anthropic"), service("openai")
    for server in (claude, openai):
        await line(server.url, provider=server.provider).ask(SYSTEM, HELLO, cache_key="k")
    [request] = claude.requests
    assert "cache_control" in request["system"][-1] and "cache_control" in request["messages"][-1]["content"][-1]
    assert openai.requests[0]["prompt_cache_key"] == "k" and openai.requests[0]["store"] is False


async def test_openais_chat_protocol_takes_tools_only_from_models_that_need_not_think(service, line):
    server = service("openai")
    await line(server.url, provider="openai", api="openai-chat", model="gpt-6-luna").ask(tools=[READ], max_tokens=9)
    with pytest.raises(Problem, match="only over Responses"):
        await line(server.url, provider="openai", api="openai-chat", model="gpt-6.2-sol").ask(tools=[READ])
    assert len(server.requests) == 1 and not server.refused


async def test_a_provider_without_tools_is_sent_none_and_told_so(service, line):
    other, server = service("deepseek"), service("xingchen")
    history = await round_of_calls(other, line(other.url, provider="deepseek"), [SYSTEM, HELLO])
    await line(server.url, provider="xingchen", model="m", headers={"lora_id": "0"}).ask(*history, tools=[READ])
    assert not server.refused and "It says so." in server.shown() and len(server.shown().split("\n")[1]) > 20


@pytest.mark.parametrize(
    ("provider", "shape"),
    [
        ("ollama", '"image_url": {"url": "data:image/png;base64,iVBOR'),
        ("openai", '"input_image"'),
        ("anthropic", "image/png"),
    ],
)
async def test_pictures_go_in_each_protocols_own_shape(service, line, provider, shape):
    server, picture = service(provider), Picture(data=(PROVIDERS / "purple.png").read_bytes())
    asker = line(server.url, provider=provider, model="m")
    history = await round_of_calls(server, asker, [SYSTEM, Message(role="user", text="See", pictures=[picture])])
    history[-2].pictures = [picture]
    await asker.ask(*history, tools=[READ])
    assert json.dumps(server.requests[-1]).count(shape) == 2 and not server.refused


def error(message="No.", status=400, **members):
    return Reply(status=status, error={"error": {"message": message, **members}})


@pytest.mark.parametrize(
    ("provider", "reply"),
    [
        ("deepseek", error("This model's maximum context length is 1048576 tokens.", code="invalid_request_error")),
        ("openai", error("Your input exceeds the context window of this model.")),
        ("openai", error(code="context_length_exceeded")),
        ("openai", Reply(finish="failed", error={"code": "context_length_exceeded", "message": "No."})),
        ("anthropic", error("prompt is too long: 1200000 tokens > 1000000 maximum")),
        ("anthropic", Reply(finish="model_context_window_exceeded")),
        ("gemini", error("The input token count (9) exceeds the maximum number of tokens allowed (8).")),
        ("kimi", error("Your request exceeded model token limit: 262144")),
        ("glm", error(code="1261")),
        ("freellmapi", error(status=413, code="context_length_exceeded")),
        ("llama.cpp", error(code=400, type="exceed_context_size_error", n_prompt_tokens=9000, n_ctx=8192)),
        ("ollama", Reply(status=400, error={"error": "the prompt is longer than the context length"})),
        ("ollama", error("the input length exceeds the context length", status=500)),
    ],
)
async def test_every_way_of_saying_too_long_is_an_overflow(service, line, provider, reply):
    server = service(provider)
    server.script(reply)
    with pytest.raises(Overflow):
        await line(server.url, provider=provider, model="m").ask()


@pytest.mark.parametrize(
    ("reply", "passes", "advice"),
    [(error(status=status), True, "try again later") for status in (408, 429, 500, 502, 503, 504, 529)]
    + [
        (error(status=429, type=it), False, "no credit")
        for it in ("insufficient_quota", "exceeded_current_quota_error")
    ]
    + [(error(status=429, code=it), False, "no credit") for it in ("credit_balance_exhausted", "1113")]
    + [
        (Reply(reset=True), True, "reset"),
        (Reply(finish=None), True, "broke"),
        (error(status=400), False, "Models page"),
        (error("Bad key the-key", 401), False, "model key office"),
        (error(status=402), False, "no credit"),
        (error("tools param requires --jinja flag", 500), False, "--jinja"),
        (Reply(status=503, headers={"x-should-retry": "false"}), False, "later"),
    ],
)
@pytest.mark.parametrize("provider", PROTOCOLS)
async def test_each_failure_passes_or_not_and_says_what_to_do(service, line, provider, reply, passes, advice):
    server = service(provider)
    server.script(reply)
    with pytest.raises(Problem, match=advice) as raised:
        await line(server.url, provider=provider).ask()
    assert isinstance(raised.value, Passing) == passes and "the-key" not in str(raised.value)


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({"Retry-After": "7"}, 7),
        ({"Retry-After": "7", "retry-after-ms": "250"}, 0.25),
        ({"Retry-After": "Wed, 21 Oct 2015 07:28:00 GMT"}, 0),
        ({"Retry-After": "soon"}, None),
    ],
)
async def test_the_wait_that_a_provider_asks_for_is_read(model, line, headers, seconds):
    model.script(Reply(status=429, headers=headers))
    with pytest.raises(Passing) as raised:
        await line(model.url, model="m").ask()
    assert raised.value.after == seconds


async def test_silence_and_an_error_within_a_stream_may_pass(model, service, line):
    model.held()
    with pytest.raises(Passing, match="too long"):
        await line(model.url, model="m", timeout_seconds=0.2).ask()
    server = service("anthropic")
    server.script(Reply(error={"type": "overloaded_error", "message": "Overloaded"}))
    with pytest.raises(Passing, match="Overloaded"):
        await line(server.url, provider="anthropic").ask()


@pytest.mark.parametrize("provider", PROTOCOLS)
async def test_an_answer_that_hits_the_length_limit_is_marked(service, line, provider):
    server = service(provider)
    server.script(Reply("Almost", finish="length"))
    assert (await line(server.url, provider=provider).ask()).cut


async def test_freellmapi_is_not_local_and_says_who_answered(model, line):
    model.script(Reply("Yes", headers={"X-Routed-Via": "groq/llama"}))
    asker = line(model.url, provider="freellmapi")
    assert (await asker.ask()).why == "answered by groq/llama" and not asker.profile.settings.local


def test_a_preset_is_found_by_its_address_and_each_value_can_be_overridden(line):
    usual = line("https://api.z.ai/api/paas/v4", model="glm-5.3").profile.settings
    assert (usual.provider, usual.price.currency, usual.context_window, usual.effort) == ("glm", "USD", 10**6, "high")
    own = {"context_window": 5000, "price": {"input": 1, "output": 2}, "strengths": [], "quirks": {"strict": True}}
    changed = line(None, provider="glm", **own).profile.settings
    assert (changed.context_window, changed.price.output, changed.strengths) == (5000, 2, ())
    assert changed.quirks.strict and not changed.quirks.usage_option
