import pytest
import tomlkit

from app.base import web
from app.base.sections.models import ModelSettings
from app.models.adapters import ADAPTERS
from app.models.model import Prompt
from app.models.profile import Profile
from app.models.provider import Findings, Provider
from app.protocol.messages import Message
from tests.support.model import ScriptedModel
from tests.support.services import Service


class Line:
    """One model, asked directly over HTTP."""

    def __init__(self, url, **settings):
        self.profile = Profile.of("office", ModelSettings(base_url=url, **settings))
        self.found = Findings()
        self.written = []

    async def ask(self, *messages, tools=(), **more):
        messages = [Message(role="user", text=it) if isinstance(it, str) else it for it in messages or ["Hello"]]
        async with web.client(60) as http:
            self.provider = Provider(ADAPTERS[self.profile.settings.api](http, self.profile, "the-key"), self.found)
            await self.provider.look()
            return await self.provider.reply(Prompt(messages, tools, **more), self.written.append, lambda *_: None)


@pytest.fixture
def line():
    return Line


@pytest.fixture
def service():
    """Starts a stand-in for a provider, or with none a plain scripted model."""
    started = []
    yield lambda provider=None: started.append(Service(provider) if provider else ScriptedModel()) or started[-1]
    for each in started:
        each.close()


@pytest.fixture
def office(deskhand, service):
    """Sets up models by name, in that order. Each has a server of its own, which answers with the name."""

    def set_up(more=None, **models):
        servers = {name: service(settings.get("provider")) for name, settings in models.items()}
        for name, server in servers.items():
            server.otherwise = name
        tables = {name: {"base_url": servers[name].url, "model": "m", **it} for name, it in models.items()}
        deskhand.configure(tomlkit.dumps({**(more or {}), "models": tables}))
        return servers.values()

    return set_up
