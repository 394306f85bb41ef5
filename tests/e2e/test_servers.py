"""Conversations with real servers and a real model, in each protocol that they speak."""

import tomllib

import pytest

from app.base import web
from app.base.sections.models import ModelSettings
from app.models.adapters import OpenAiChat
from app.models.profile import Profile
from app.models.provider import Findings, Provider
from app.protocol.models import GetSpending
from tests.support import servers

pytestmark = [
    pytest.mark.builtin,
    pytest.mark.timeout(900),
    pytest.mark.skipif(not servers.PROGRAMS.exists(), reason="llama.cpp and Ollama come with micromamba"),
]


@pytest.fixture(scope="module", params=["llama.cpp", "ollama"])
def server(request, tmp_path_factory):
    start = servers.ollama if request.param == "ollama" else servers.llama_server
    with start(tmp_path_factory.mktemp("server")) as url:
        yield f'[models.real]\nprovider = "{request.param}"\nbase_url = "{url}"\nmodel = "granite"\nmax_output = 300\n'


@pytest.mark.parametrize("api", ["openai-chat", "openai-responses", "anthropic"])
def test_a_conversation_with_a_tool(deskhand, server, api):
    deskhand.configure(f'{server}api = "{api}"')
    deskhand.file("door.txt", "The code of the door is 4711.")
    task = deskhand.ask("Call read_file with the path door.txt, and tell me the code.", folder=str(deskhand.files))
    assert "4711" in (task.answer or ""), task
    assert deskhand.audit()[0]["tool"] == "read_file"
    [spent] = deskhand.call(GetSpending())
    assert spent.calls >= 2 and spent.output and not spent.estimated


@pytest.mark.anyio
async def test_its_window_and_its_models_are_asked_of_it(server):
    profile = Profile.of("real", ModelSettings(**tomllib.loads(server)["models"]["real"], context_window=128_000))
    async with web.client(60) as http:
        provider = Provider(OpenAiChat(http, profile, None), Findings())
        await provider.look()
        assert provider.window == servers.WINDOW and len(await provider.adapter.models()) == 1
