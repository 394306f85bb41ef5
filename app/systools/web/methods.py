"""Socket methods for choosing a search provider."""

from dataclasses import dataclass

from pydantic import ValidationError

from app.base.language import tr
from app.base.problem import Problem
from app.base.sections.web import Web
from app.base.settings import describe
from app.identity.secrets import cleaned
from app.protocol.tasks import Effect
from app.protocol.web import ChooseSearch, GetSearch, Searching
from app.systools.bench import Bench

TRIAL = "weather"


@dataclass(frozen=True)
class WebMethods:
    bench: Bench

    async def get(self, request: GetSearch) -> Searching:
        chosen = self.bench.settings.read().web
        return Searching(provider=chosen.search, url=chosen.url)

    async def choose(self, request: ChooseSearch) -> Searching:
        from app.systools.web.search import search

        secrets, old = self.bench.secrets, self.bench.settings.read().web
        if request.provider:  # it is tried with a search
            self.bench.calls.rules.check_tool("search_web")
        with self.bench.calls.own_command("choose_search", Effect.CONFIGURE, provider=request.provider):
            try:
                new = Web(search=request.provider, url=(request.provider and (request.url or "").strip()) or None)
            except ValidationError as error:
                raise Problem(tr("That does not fit: {error}.", error=describe(error))) from None
            key = new.secret and cleaned(request.key or await secrets.get(new.secret) or "")
            if new.search:
                await search(new, key, TRIAL)
            if new.secret and key:
                await secrets.set(new.secret, key)
            self.bench.settings.change({("web", "search"): new.search, ("web", "url"): new.url})
            if old.secret and old.secret != new.secret:
                await secrets.remove(old.secret)
        return await self.get(GetSearch())
