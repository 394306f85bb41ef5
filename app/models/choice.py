"""The models that are set up, with their keys."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from app.base import web
from app.base.language import tr
from app.base.policy import NO_POLICY
from app.base.problem import Problem
from app.base.settings import AUTO, BUILTIN, Settings
from app.identity.secrets import Secrets, cleaned
from app.models.builtin.model import Builtin, check_builtin
from app.models.model import Model
from app.models.profile import Profile

if TYPE_CHECKING:
    import httpx

    from app.models.provider import Findings, Provider

MOST_MB = 64
"""Of one reply, which is some 200,000 tokens as they are streamed."""


class Models:
    def __init__(self, settings: Callable[[], Settings], secrets: Secrets, builtin: Builtin) -> None:
        self.settings = settings
        self._secrets = secrets
        self.builtin = builtin
        self._clients: dict[bool, httpx.AsyncClient] = {}
        self._findings: dict[str, Findings] = {}

    def choose(self, wanted: str | None = None) -> str:
        """A model's name, or `auto`."""
        settings = self.settings()
        name = wanted or settings.routing.default or next(iter(settings.routing.order or settings.models), BUILTIN)
        if wanted == BUILTIN:
            check_builtin(settings)
        if name not in (BUILTIN, AUTO, *settings.models):
            settings.check_not_aside("models", name)
            raise Problem(
                tr(
                    "There is no model {name}. These exist: {value}.",
                    name=name,
                    value=", ".join([*settings.models, *[BUILTIN] * settings.policy.allow.builtin]),
                )
            )
        return name

    def profile(self, name: str) -> Profile:
        return self.builtin.profile if name == BUILTIN else Profile.of(name, self.settings().models[name])

    def listed(self) -> list[Profile]:
        """In the person's order. The built-in model is among them only where that names it."""
        settings = self.settings()
        order = settings.models if settings.routing.order is None else dict.fromkeys(settings.routing.order)
        return [self.profile(name) for name in order]

    def check_allowed(self, profile: Profile) -> None:
        """By the policy as it is now, for a model that may have been chosen under another."""
        settings, name = self.settings(), profile.name
        if name == BUILTIN:
            check_builtin(settings)
        elif settings.policy is not NO_POLICY and (
            name not in settings.models or self.profile(name).source != profile.source
        ):
            settings.check_not_aside("models", name)
            raise Problem(tr("{name} was changed. Try again.", name=name))

    async def get(self, profile: Profile) -> Model:
        self.check_allowed(profile)
        if profile.name == BUILTIN:
            return self.builtin
        profile.check()
        provider = self.provider(profile, await self.key(profile.name))
        await provider.look()
        return provider

    def provider(self, profile: Profile, key: str | None) -> "Provider":
        from app.models.adapters import ADAPTERS
        from app.models.provider import Findings, Provider

        local = profile.settings.local  # a proxy must not see what stays here
        if local not in self._clients:
            self._clients[local] = web.client(web.CONNECT_SECONDS, proxies=not local, most_mb=MOST_MB)
        adapter = ADAPTERS[profile.settings.api](self._clients[local], profile, key)
        return Provider(adapter, self._findings.setdefault(profile.source, Findings()))

    def forget_findings(self) -> None:
        self._findings.clear()

    def has_key(self, name: str) -> bool:
        return self._secrets.has(self._slot(name))

    async def key(self, name: str) -> str | None:
        return await self._secrets.get(self._slot(name))

    async def key_for(self, draft: Profile, typed: str | None) -> str | None:
        """A stored key never goes to a new address."""
        if typed:
            return cleaned(typed)
        same = draft.name in self.settings().models and self.profile(draft.name).url == draft.url
        return await self.key(draft.name) if same else None

    async def set_key(self, name: str, key: str) -> None:
        await self._secrets.set(self._slot(name), cleaned(key))

    async def remove_key(self, name: str) -> None:
        await self._secrets.remove(f"model/{name}")

    def _slot(self, name: str) -> str:
        """The company's model may take the name of one of the person's, or move, and no key may follow the name."""
        given = self.settings().policy.models.get(name)
        return f"model/{name}@{urlsplit(Profile.of(name, given).url).netloc}" if given else f"model/{name}"

    async def close(self) -> None:
        await asyncio.gather(self.builtin.close(), *(each.aclose() for each in self._clients.values()))
