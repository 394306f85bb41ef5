"""Step 3 of a follow-up: the documents that the actions name, and whether their owners may edit them."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import zip_longest
from pathlib import PurePosixPath
from time import monotonic

from app.agent.calls import Call
from app.agent.run import Run
from app.base.database import StorageProblem
from app.base.language import tr, tr_later
from app.base.phrases import clipped
from app.base.problem import Problem
from app.protocol.forge import Member
from app.protocol.messages import Marks
from app.protocol.review import Item, Link
from app.protocol.tasks import Effect
from app.protocol.wire import Data
from app.workflows.meetings.ground import Ground
from app.workflows.meetings.links import rights
from app.workflows.meetings.links.choosing import Candidate, Stock
from app.workflows.meetings.links.names import Mention, mentions
from app.workflows.meetings.links.tencent import WHY, Docs
from app.workflows.meetings.tools import connectors_of

MOST_LINKS = 3
MOST_SEARCHES = 20
PATIENCE_SECONDS = 30
"""No further request to one service begins after this."""
LONGEST_REASON = 200
TENCENT = tr_later("Tencent Docs")
NO_MEMBERS = "The project's members could not be looked up, so it was not checked who may edit its files."


class Found(Data):
    links: list[list[Link]] = []
    """For each action."""
    keepers: dict[str, str] = {}
    """The owners of documents at Tencent Docs, by address."""
    notes: list[str] = []


async def find(ground: Ground, run: Run, items: list[Item], step: str = "links") -> tuple[list[Item], list[str]]:
    """The items with their links, and notes for the person. A new `step`, which ends in "links", searches anew."""
    found = await run.step(f"{step}/found", Found, lambda: _Search(ground, run, step, items).everywhere())
    linked = [item.model_copy(update={"links": links}) for item, links in zip(items, found.links, strict=True)]
    linked, notes = await _checked(ground, run, f"{step}/members", linked)
    return linked, [*found.notes, *notes]


async def recheck(ground: Ground, run: Run, items: list[Item]) -> tuple[list[Item], list[str]]:
    """For items that may have other owners now. It adds no link, since the organiser would not have seen it."""
    return await _checked(ground, run, "links/members-again", items)


async def _checked(ground: Ground, run: Run, step: str, items: list[Item]) -> tuple[list[Item], list[str]]:
    async def listed() -> list[Member]:
        with _unless_down(), _on_record(ground, run, step, "list_project_members"):
            return await ground.projects.members(run.project or "", run.marks.local_only)
        return []

    needed = bool(run.project) and any(item.owner and not link.url for item in items for link in item.links)
    members = await run.step(step, list[Member], listed) if needed else []
    keepers = dict(
        each for text in run.noted("links/found") for each in Found.model_validate_json(text).keepers.items()
    )

    def checked(item: Item, link: Link) -> Link:
        keeper = keepers.get(link.url, "")
        editable = rights.at_tencent(item, keeper) if link.url else rights.in_project(item, members)
        return link.model_copy(update={"editable": editable})

    notes = [NO_MEMBERS] if needed and not members else []
    return [it.model_copy(update={"links": [checked(it, link) for link in it.links]}) for it in items], notes


class _Search:
    def __init__(self, ground: Ground, run: Run, step: str, items: Sequence[Item]) -> None:
        self._ground = ground
        self._run = run
        self._step = step
        self._items = items
        self._year = ground.journal.clock().year
        self._mentions: list[list[Mention]] = []
        self._found = Found(links=[[] for _ in items])

    async def everywhere(self) -> Found:
        run, notes = self._run, self._found.notes
        connectors = connectors_of(self._ground.settings.last_good(), "tencent-docs")
        if run.project or connectors:
            self._mentions = await asyncio.to_thread(lambda: [mentions(it.text, it.quote) for it in self._items])
        if not any(self._mentions):
            return self._found
        run.progress(tr("Looking for the documents that the actions name"))
        if run.project:
            with _unless_down(partial(self._down, "The project")):
                await self._in_project(run.project)
        if connectors and run.marks.local_only:
            notes.append(f"This conversation is local only, so {TENCENT} was not searched.")
        for connector in connectors * (not run.marks.local_only):
            with _unless_down(partial(self._down, TENCENT)):
                await self._at_tencent(Docs(self._ground, run, f"{self._step}/{connector}", connector))
        self._found.notes = list(dict.fromkeys(notes))
        return self._found

    def _down(self, source: str, problem: Problem) -> None:
        reason = " ".join(str(problem).split())
        reason = clipped(reason, LONGEST_REASON)
        self._found.notes.append(f"{source} could not be searched, so links to documents may be missing. {reason}")

    async def _in_project(self, project: str) -> None:
        with _on_record(self._ground, self._run, f"{self._step}/project", "list_project"):
            name, paths = await self._ground.projects.files(project, self._run.marks.local_only)
        self._run.mark(Marks(outside_text=True))

        def choose() -> None:
            files = map(PurePosixPath, paths)
            stock = Stock([Candidate(title=it.stem, kind=it.suffix[1:], place=str(it)) for it in files], self._year)
            for at, own in enumerate(self._mentions):
                for mention in own:
                    self._link(at, mention, stock.meant(mention), tr("the project {name}", name=name), online=False)

        await asyncio.to_thread(choose)

    async def _at_tencent(self, docs: Docs) -> None:
        """What was found before a failure is linked all the same."""
        until, replies = monotonic() + PATIENCE_SECONDS, dict[str, tuple[list[Candidate], bool]]()

        def meant(mention: Mention, searched: bool = True) -> list[Candidate]:
            own = [replies[key] for key in mention.keys if key in replies]
            stock = Stock([each for candidates, _ in own for each in candidates], self._year)
            return stock.meant(mention, searched and any(complete for _, complete in own))

        # Every action gets its first search before any gets a second.
        wanted = [mention for turn in zip_longest(*self._mentions) for mention in turn if mention]
        linked: list[Candidate] = []
        try:
            for mention, key in [(it, key) for turn in (0, 1) for it in wanted for key in it.keys[turn : turn + 1]]:
                if key in replies or meant(mention, searched=False):
                    continue
                if len(replies) >= MOST_SEARCHES or monotonic() > until:
                    if any(each.keys[0] not in replies for each in wanted):
                        self._found.notes.append(f"{TENCENT} was searched for only some of the documents named.")
                    break
                replies[key] = await docs.search(key)
        finally:
            for at, own in enumerate(self._mentions):
                linked += [it for mention in own for it in self._link(at, mention, meant(mention), TENCENT, True)]
        with _unless_down():  # each link says itself that it is not checked
            for document in linked:
                if monotonic() <= until:
                    self._found.keepers[document.place] = await docs.keeper(document)

    def _link(self, at: int, mention: Mention, meant: list[Candidate], source: str, online: bool) -> list[Candidate]:
        links = self._found.links[at]
        if len(meant) > 1:
            self._found.notes.append(f"{len(meant)} documents in {source} fit “{mention.said}”, so none is linked.")
        if len(meant) != 1 or len(links) >= MOST_LINKS:
            return []
        (document,) = meant
        if online:
            link = Link(title=document.title, url=document.place, source=tr(source))
        else:
            link = Link(title=document.place, url="", source=source)
        links += [link] * (link not in links)
        return meant


@contextmanager
def _unless_down(tell: Callable[[Problem], object] = str) -> Iterator[None]:
    try:
        yield
    except StorageProblem:
        raise
    except Problem as problem:
        tell(problem)


@contextmanager
def _on_record(ground: Ground, run: Run, step: str, what: str) -> Iterator[None]:
    """Reading one's own project needs no approval, and no tool gives it in a form for a program."""
    call = Call(step, what, "{}", WHY)
    record = ground.calls.draft(run, call, None, approved_by=tr_later("member of the project"))
    record.effect, record.arguments = Effect.READ, {"project": run.project}
    try:
        yield
        record.outcome = "allowed"
    except Problem as problem:
        record.outcome, record.detail = "failed", str(problem)
        raise
    finally:
        ground.calls.audit.record(record)
