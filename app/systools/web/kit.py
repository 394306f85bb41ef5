"""The tools that fetch a link and search the web."""

import mimetypes
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

import httpx

from app.agent.passages import cut
from app.agent.tools import Action, GoesFurther, Result, Scope, Tool
from app.base.language import tr
from app.base.paths import temporary_prefix
from app.base.problem import Problem
from app.base.sections.web import ENGINES
from app.documents.formats import COMPOUND, READ_SUFFIXES
from app.protocol.tasks import Effect, Target
from app.systools.bench import Bench
from app.systools.web.addresses import looks_private, parsed, site
from app.systools.web.fetcher import MOST_REDIRECTS, Fetched, Fetcher, Private
from app.systools.web.search import search

LONGEST_QUERY = 400
LONGEST_TEXT = 1_000_000
LINKS = "/links"
PAGES = ("text/html", "application/xhtml+xml")
PRIVATE = tr("This address is on your computer or in your own network, which pages from outside cannot reach.")
SITE = tr("This leaves your computer. A yes for more than once covers every page of {}.")
COVERS = tr(
    "This leaves your computer. A yes covers this task's searches at {}, and fetching the links that they return."
)
NO_PROVIDER = tr(
    "No search provider is chosen. The person can pick one under Settings, Web search. Links can be fetched."
)


def tools(bench: Bench, fetcher: Fetcher | None = None) -> list[Tool]:
    browsing = Browsing(bench, fetcher or Fetcher())
    return [Tool(Effect.SEND, browsing.search_web), Tool(Effect.SEND, browsing.fetch_url, spot=_spot)]


@dataclass(frozen=True)
class Browsing:
    bench: Bench
    fetcher: Fetcher

    async def search_web(self, scope: Scope, query: str) -> Action:
        """Search the web. Gives links with excerpts; name the links that you use as sources."""
        chosen, query = self.bench.settings.read().web, " ".join(query.split())
        if not chosen.search:
            raise Problem(NO_PROVIDER)
        if not 0 < len(query) <= LONGEST_QUERY:
            raise Problem(f"Search for a few words, of at most {LONGEST_QUERY} characters.")
        name = ENGINES[chosen.search].name

        async def run() -> Result:
            key = chosen.secret and await self.bench.secrets.get(chosen.secret)
            if chosen.secret and not key:
                raise Problem(tr("{name} needs a key. The person can enter it under Settings, Web search.", name=name))
            hits = await search(chosen, key, query)
            scope.run.value(
                f"{scope.step}/{len(scope.run.noted(LINKS))}{LINKS}", lambda: " ".join(it.url for it in hits)
            )
            found = "\n\n".join(f"{hit.title}\n{hit.url}\n{hit.excerpt}".strip() for hit in hits)
            return Result(text=found or "Nothing was found. Try other words.")

        return Action(
            tr("Search the web for “{query}”", query=query[:60]),
            [Target(kind="destination", name=chosen.address)],
            run,
            preview=query,
            about=COVERS.format(name),
            for_the_task=True,
            harmless_twice=True,
            undoable=True,  # it leaves nothing that undo should list
        )

    async def fetch_url(self, scope: Scope, url: str) -> Action:
        """Read the text of a web page or of a PDF or other document, by its link."""
        asked = parsed(url)
        # Each private place that it turned out to lead to was noted. It goes on from the last, once that is approved.
        stops = [it for at in range(MOST_REDIRECTS) if (it := scope.run.recorded(f"{scope.step}/private{at}"))]
        start = parsed(stops[-1]) if stops else asked
        private = site(start) if stops or looks_private(start) else ""
        returned = not private and str(asked) in " ".join(scope.run.noted(LINKS)).split()

        async def run() -> Result:
            with tempfile.TemporaryDirectory(prefix=temporary_prefix()) as folder:
                file = Path(folder, "download")
                try:
                    with file.open("wb") as out:  # noqa: ASYNC230 - a local temporary file
                        fetched = await self.fetcher.fetch(start, out, private)
                except Private as found:
                    if len(stops) == MOST_REDIRECTS:
                        raise Problem(tr("It sends on and on, without ever giving a page.")) from None
                    further = str(found.url)
                    scope.run.value(f"{scope.step}/private{len(stops)}", lambda: further)
                    raise GoesFurther(str(found)) from None
                text = await self._text(scope, fetched, file)
            more = "\n[The rest is left out.]" * (len(text) > LONGEST_TEXT)
            return Result(text=f"Source: {fetched.url}\n\n{text[:LONGEST_TEXT]}{more}")

        limits = self.bench.settings.read().limits
        return Action(
            tr("Fetch {start}", start=cut(str(start).partition("://")[2], 30)),
            [Target(kind="destination", name=site(start), caution=PRIVATE if private else "")],
            run,
            preview=str(start) if start == asked else tr("{asked}\nleads to\n{start}", asked=asked, start=start),
            about=PRIVATE if private else SITE.format(site(start)),
            key=str(asked),
            follows="link from an approved search" * returned,
            harmless_twice=True,
            undoable=returned,
            seconds=limits.worker_seconds + limits.call_seconds,
        )

    async def _text(self, scope: Scope, fetched: Fetched, file: Path) -> str:
        if not _is_document(file) and (fetched.kind in PAGES or (fetched.kind.startswith("text/") and fetched.charset)):
            request = {"path": str(file), "url": str(fetched.url), "charset": fetched.charset}
            return str(await self.bench.workshop.do("page:read", {**request, "html": fetched.kind in PAGES}))
        named = file.rename(file.with_name(f"The download{_suffix(fetched.url, fetched.kind)}"))
        document = await self.bench.reader.read(named, scope.run.progress, fetched=True)
        return "\n".join([document.text, *document.notes])


def _is_document(file: Path) -> bool:
    """Download scripts often call one a page."""
    with file.open("rb") as download:
        return download.read(8).startswith((b"%PDF-", b"PK\3\4", COMPOUND))


def _suffix(url: httpx.URL, kind: str) -> str:
    own = Path(unquote(url.path)).suffix.lower()
    return own if own in READ_SUFFIXES else mimetypes.guess_extension(kind) or ""


def _spot(request: str) -> dict[str, list[str]]:
    """A bracket belongs to a link only as one of a pair, as in Wikipedia's."""
    links = re.findall(r"https?://(?:[!#-'*-;=?-~]|\([!#-'*-;=?-~]*\))+", request)
    return {"url": [each.rstrip(".,;:!?") for each in links]}
