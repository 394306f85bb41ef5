"""Conversations with real servers and a real model, in each protocol that they speak."""

import json

import pytest

from app.models.model import ToolSchema
from app.protocol.messages import Message
from tests.support import servers

pytestmark = [
    pytest.mark.anyio,
    pytest.mark.builtin,
    pytest.mark.alone,
    pytest.mark.timeout(900),
    pytest.mark.skipif(not servers.OLLAMA.exists(), reason="llama.cpp and Ollama come with micromamba"),
]
ARGUMENTS = {"type": "object", "properties": {"path": {"type": "string"}}, "required": ["path"]}
READ = ToolSchema("read_file", "Read a file.", ARGUMENTS)


@pytest.fixture(scope="module", params=["llama.cpp", "ollama"])
def server(request, tmp_path_factory):
    start = servers.ollama if request.param == "ollama" else servers.llama_server
    with start(tmp_path_factory.mktemp("server")) as url:
        yield request.param, url


@pytest.mark.parametrize("api", ["openai-chat", "openai-responses", "anthropic"])
async def test_a_conversation_with_a_tool_in_the_window_that_the_server_has(line, server, api):
    provider, url = server
    asker = line(url, provider=provider, model="granite", api=api, context_window=128_000, options={"temperature": 0})
    history = [Message(role="system", text="Be brief."), "Read door.txt and tell me the code."]
    reply = await asker.ask(*history, tools=[READ], max_tokens=100, cache_key="k")
    assert [(it.name, json.loads(it.arguments)) for it in reply.calls] == [("read_file", {"path": "door.txt"})]
    result = Message(role="tool", text="The code of the door is 4711.", call_id=reply.calls[0].id)
    answer = await asker.ask(*history, reply, result, tools=[READ], max_tokens=100, cache_key="k")
    assert "4711" in answer.text and "4711" in "".join(asker.written) and answer.usage.input > reply.usage.input
    assert asker.provider.window == servers.WINDOW
