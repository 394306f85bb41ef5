"""Which model answers."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING

from app.base import web
from app.base.problem import Problem
from app.base.settings import BUILTIN, ModelSettings, Settings
from app.identity.secrets import Secrets, cleaned
from app.models.builtin.model import Builtin
from app.models.model import Model, Prompt
from app.protocol.messages import Message

if TYPE_CHECKING:
    import httpx

SILENCE_SECONDS = 300


class Models:
    def __init__(self, settings: Callable[[], Settings], secrets: Secrets, builtin: Builtin) -> None:
        self._settings = settings
        self._secrets = secrets
        self.builtin = builtin
        self._http: httpx.AsyncClient | None = None

    def choose(self, wanted: str | None = None) -> str:
        settings = self._settings()
        name = wanted or settings.routing.default or next(iter(settings.models), BUILTIN)
        if name != BUILTIN and name not in settings.models:
            raise Problem(f"There is no model {name}. These exist: {', '.join([*settings.models, BUILTIN])}.")
        return name

    async def get(self, name: str) -> Model:
        if self.choose(name) == BUILTIN:
            return self.builtin
        return self._provider(name, self._settings().models[name], await self._secrets.get(f"model/{name}"))

    def has_key(self, name: str) -> bool:
        return self._secrets.has(f"model/{name}")

    async def set_key(self, name: str, key: str) -> None:
        await self._secrets.set(f"model/{name}", cleaned(key))

    async def remove_key(self, name: str) -> None:
        await self._secrets.remove(f"model/{name}")

    async def try_out(self, name: str, settings: ModelSettings, key: str | None) -> None:
        """Makes one short call, and keeps the key if that works. A stored key never goes to a new address."""
        known = self._settings().models.get(name)
        if not key and known and known.base_url == settings.base_url:
            key = await self._secrets.get(f"model/{name}")
        model = self._provider(name, settings, cleaned(key) if key else None)
        await model.reply(Prompt([Message(role="user", text="Say OK.")]), lambda _: None, lambda *_: None)
        await (self.set_key(name, key) if key else self.remove_key(name))

    def _provider(self, name: str, settings: ModelSettings, key: str | None) -> Model:
        from app.models.openai_chat import OpenAiChat  # with the first call, so that a daemon at rest holds no httpx

        self._http = self._http or web.client(SILENCE_SECONDS)
        return OpenAiChat(
            self._http, name, settings.base_url, settings.model, key, settings.context_window, settings.local
        )

    async def close(self) -> None:
        await asyncio.gather(self.builtin.close(), *([self._http.aclose()] if self._http else []))
