"""The tools that read a project: its parsed text, its history and its large files."""

import json
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING

from app.agent.changes import first_few
from app.agent.guard import inside
from app.agent.journal import Kind
from app.agent.passages import cut, pieces, tokens
from app.agent.tools import Action, Result, Scope, Texts, Tool
from app.base.language import tr
from app.base.phrases import in_a_row
from app.base.problem import Problem
from app.projects.ground import Ground
from app.projects.known import Known
from app.projects.work.door import EXPLORER, called
from app.projects.work.findings import LONGEST_EXCERPT, Findings, cited, heading
from app.projects.work.history import history
from app.projects.work.site import OwnTool
from app.protocol.explorer import Quest
from app.protocol.projects import Found
from app.protocol.tasks import Effect, Target

if TYPE_CHECKING:
    from app.projects.room import Room

PATIENCE_SECONDS = 15
LONGEST_QUERY = 2000
CITE = "Name the file and page of what you use."
ANOTHER = tr("This reads another project than the one that this task saves to.")
NOT_GIVEN = tr("This reads a project that the agent was not given.")


@dataclass(frozen=True)
class ProjectTools:
    ground: Ground
    room: Callable[[], "Room"]
    explorer: Kind[Quest]

    def tools(self) -> list[Tool]:
        named = (self.search_project, self.explore_project, self.project_history)
        named_too = (self.list_project, self.grep_project, self.read_project)
        return [
            *(Tool(Effect.READ, it, spot=self._spot) for it in (*named, *named_too)),
            OwnTool(Effect.READ, self.fetch_files),
        ]

    async def search_project(self, scope: Scope, query: str, within: str = "", project: str = "") -> Action:
        """Find what a shared project's documents say about some keywords. `within`: only this file or folder."""
        known, search = await self._known(scope, project), self.room().search

        async def run() -> Result:
            found = await search.find(known.id, query[:LONGEST_QUERY], within=within, patience=PATIENCE_SECONDS)
            waiting = sum(each.parse == "waiting" for each in await search.files(known.id))
            notes = [f"[{waiting} files are still being read, and were not searched.]"] * bool(waiting)
            return await self._passages(scope, known, found, notes)

        return self._reading(scope, known, tr("Search {name} for “{query}”", name=known.name, query=query[:60]), run)

    async def explore_project(self, scope: Scope, question: str, project: str = "") -> Action:
        """Send a helper through a project's documents for a hard question. It returns files, pages and excerpts."""
        known, task = await self._known(scope, project), scope.run
        model = json.loads(self.ground.journal.input(task.id)).get("model")
        quest = Quest(project=known.id, question=question[:LONGEST_QUERY], model=model)
        title = tr("Explore {name} for “{question}”", name=known.name, question=question[:60])

        async def run() -> Result:
            child = task.join(task.start_child(f"{scope.step}/explorer", self.explorer, quest, title, reads_only=True))
            if child.answer is None:
                raise Problem(f"The explorer gave up. {child.error or 'It was stopped.'}")
            found = Findings.model_validate_json(child.answer)
            notes = [f"[The explorer did not finish. {found.ending}]"] * bool(found.ending)
            notes += ["[It vouches for none of these. They only match the words.]"] * bool(
                found.others and not found.chosen
            )
            return await self._passages(scope, known, found.chosen or found.others, notes)

        return self._reading(scope, known, title, run)

    async def project_history(
        self, scope: Scope, path: str = "", since: str = "", change: int = 0, project: str = ""
    ) -> Action:
        """Show who changed what in a project, and when. `since`: YYYY-MM-DD. `change`: a number, for its details."""
        known = await self._known(scope, project)

        async def run() -> Result:
            text = await history(
                self.ground, self.room(), scope, known, self._relative(scope, known, path), since, change
            )
            return Result(text=cut(text, scope.room))

        return self._reading(scope, known, tr("Look at the history of {name}", name=known.name), run)

    async def list_project(self, scope: Scope, within: str = "", project: str = "") -> Action:
        """List a project's files, with their sizes. `within`: only those whose path holds this."""
        known = await self._known(scope, project)

        async def run() -> Result:
            files = await self.room().search.files(known.id)
            lines = [
                f"{each.path} ({each.size:,} bytes)"
                + f" No text: {each.reason or each.parse}" * (each.parse != "parsed")
                for each in files
                if within.strip("./").casefold() in each.path.casefold()
            ]
            fitting = sum(size <= scope.room for size in accumulate(map(tokens, lines[: scope.room])))
            return Result(text="\n".join(first_few(lines, fitting)) or "There is no such file.")

        return self._reading(scope, known, tr("List the files of {name}", name=known.name), run)

    async def grep_project(self, scope: Scope, pattern: str, within: str = "", project: str = "") -> Action:
        """Find the lines of a project's documents that hold exact words or a regular expression."""
        known = await self._known(scope, project)

        async def run() -> Result:
            found = await self.room().search.grep(known.id, pattern[:LONGEST_QUERY], within)
            return await self._passages(scope, known, found, [])

        return self._reading(
            scope, known, tr("Look for “{pattern}” in {name}", pattern=pattern[:60], name=known.name), run
        )

    async def read_project(self, scope: Scope, path: str, page: int = 1, start: int = 0, project: str = "") -> Action:
        """Read one page of a project's document, as it was last saved."""
        known = await self._known(scope, project)
        path = self._relative(scope, known, path)

        async def run() -> Result:
            pages = await self.room().search.pages(known.id, path)
            if (found := next((each for each in pages if each.number == page), None)) is None:
                raise Problem(f"{path} has {len(pages)} page{'s' * (len(pages) != 1)}.")
            text = next(pieces(found.text, scope.room, max(start, 0)), "")
            end = max(start, 0) + len(text)
            more = f"For the rest of it, call again with start={end}. " * (end < len(found.text))
            _note(
                scope,
                [Found(path=path, page=page, place=found.place, excerpt=text[:LONGEST_EXCERPT])] * bool(text.strip()),
            )
            await self._saw(scope, known, path, whole=len(pages) == 1 and text == found.text)
            return Result(text=f"{heading(path, page, found.place)}\n{text}\n[{more}Pages in all: {len(pages)}.]")

        return self._reading(
            scope, known, tr("Read page {page} of {path}", page=page, path=path.rpartition("/")[2]), run
        )

    async def fetch_files(self, scope: Scope, paths: Texts) -> Action:
        """Fetch large files or whole folders of this project for a command. All other tools fetch by themselves."""
        places = [scope.path(each) for each in paths or ["."]]
        if any(map(scope.carries_out, places)):
            raise Problem("Only files of the project that this task works in can be fetched.")

        async def run() -> Result:
            await scope.site.fetch(scope.run, places)
            absent = [scope.shown(each) for each in places if not each.exists()]
            return Result(text=f"There is no {', '.join(absent)}." if absent else "They are here, whole.")

        targets = [Target(kind="folder", name=str(each)) for each in places]
        return Action(
            tr("Fetch {paths}", paths=in_a_row(paths)[:60]) if paths else tr("Fetch all files"),
            targets,
            run,
            seconds=float("inf"),
        )

    async def _known(self, scope: Scope, named: str) -> Known:
        """Only among those that are known here, so that no name goes on the wire."""
        known, wanted = self.room().projects.known(), named.strip().casefold() or scope.run.project
        found = [each for each in known if wanted in (None, each.id, each.name.casefold())]
        found = [each for each in found if each.id == scope.run.project] or found
        if len(found) != 1:
            listed = ", ".join(f"“{it.name}”" + f" (id {it.id})" * (bool(wanted) and it in found) for it in known)
            raise Problem(
                f"Call again with one of these as project: {listed}." if known else "The person has no project."
            )
        return found[0]

    def _reading(self, scope: Scope, known: Known, title: str, run: Callable[[], Awaitable[Result]]) -> Action:
        """What a task in one project reads of another it could save without a question, so that is asked."""
        task = scope.run
        free = task.project == known.id or task.kind == EXPLORER or not (task.project or task.staff)
        target = Target(kind="project", name=called(known.id, known.name))
        return Action(
            title, [target], run, about=NOT_GIVEN if task.staff else ANOTHER, follows="member of the project" * free
        )

    async def _passages(self, scope: Scope, known: Known, found: Sequence[Found], notes: list[str]) -> Result:
        for path in {each.path for each in found}:
            await self._saw(scope, known, path, whole=False)
        return _passages(scope, found, notes)

    async def _saw(self, scope: Scope, known: Known, path: str, whole: bool) -> None:
        """As after `read_file`, a later write from this text must not go over someone's newer work."""
        run, seen, folder = scope.run, self.ground.agent.seen, scope.site.folder
        if folder and run.project == known.id and (now := await scope.site.version(folder / path)):
            if not whole:
                seen.glimpse(run, folder / path, now)
            elif seen.version(run, folder / path) != now or seen.only_glimpsed(run, folder / path):
                seen.note(run, folder / path, now)

    def _spot(self, request: str) -> dict[str, list[str]]:
        names = [each.name for each in self.room().projects.known() if each.name.casefold() in request.casefold()]
        return {"project": names or [""], "within": [""]}

    def _relative(self, scope: Scope, known: Known, path: str) -> str:
        """The model may give it as it lies in the checkout or in one of the person's folders."""
        if path and (scope.site.folder or Path(path).anchor or path.startswith("~")):
            file, name = scope.path(path), called(known.id, known.name)
            own = [each.folder for each in self.ground.agent.gate.sites().synced() if each.destination == name]
            if folder := next((it for it in (scope.site.folder, *own) if it and inside(file, it)), None):
                path = "/".join(file.parts[len(folder.parts) :])
        return "" if path == "." else path.removeprefix("./").rstrip("/")


def _note(scope: Scope, found: Sequence[Found]) -> None:
    """The explorer keeps what it has met, to give at the end of its budget."""
    if scope.run.kind == EXPLORER:
        scope.run.value(f"{scope.step}/found", partial(json.dumps, [each.model_dump() for each in found]))


def _passages(scope: Scope, found: Sequence[Found], notes: list[str]) -> Result:
    _note(scope, found)
    room, parts = scope.room, list[str]()
    for each in found:
        if (room := room - tokens(text := cited(each))) < 0 and parts:
            notes = [f"[{len(found) - len(parts)} more are not shown.]", *notes]
            break
        parts.append(text)
    closing = [f"[{CITE}]"] if parts else ["Nothing matches. Try other words."]
    return Result(text="\n\n".join([*parts, *notes, *closing]))
