"""The views that are connected: summoning the tray, and notifying a person who is not looking."""

import asyncio
import os
from collections.abc import Callable
from contextlib import suppress

from app.base.language import tr
from app.base.problem import Problem
from app.daemon.server import Server
from app.desktop import session
from app.protocol.events import Event, Summoned, TaskChanged, Trouble
from app.protocol.tasks import BACKGROUND, REPOST, WAYS_REVIEW, Task
from app.protocol.views import JoinDesktop, ReportHotkeys, Subscribe, Summon, Watch
from app.schedules.runs import NO_NEWS, NOTHING_NEW

MOST_REMEMBERED = 200
HEADLINES = {"done": tr("Done"), "failed": tr("That did not work"), "waiting": tr("Deskhand needs your answer")}
PARTLY = tr("Some of that did not go out")


class Views:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._hotkey_problems: dict[str, str] = {}
        self.trouble: str | None = None
        """Why work cannot be stored just now."""
        self.listeners: list[Callable[[Event], None]] = []
        """Rooms that follow the events too."""
        self.fell_short: Callable[[Task], bool] = lambda _: False
        """Whether a task that is done has left something to the person."""
        self._notified: str | None = None
        self._told: dict[str, str] = {}

    @property
    def hotkey_problems(self) -> dict[str, str] | None:
        """None where no tray holds the hotkeys."""
        return self._hotkey_problems if any(each.tray for each in self._server.connections) else None

    def publish(self, event: Event) -> None:
        shown = not (isinstance(event, TaskChanged) and event.task.kind in BACKGROUND)
        if shown:
            self._server.publish(event)
        for listener in self.listeners:
            listener(event)
        if shown and isinstance(event, TaskChanged) and self._is_news(event.task) and not self._watched(event.task):
            short = event.task.state == "done" and self.fell_short(event.task)
            self.notify(PARTLY if short else HEADLINES[event.task.state], event.task.title)

    def _is_news(self, task: Task) -> bool:
        """A task is announced again whenever one of its children moves."""
        news = task.question.id if task.question else task.state
        if task.schedule and task.answer in (NOTHING_NEW, NO_NEWS):
            return False
        if task.staff and news in ("done", "failed"):  # the tracker tells what became of the item
            return False
        if task.kind in (WAYS_REVIEW, REPOST) and news == "done":  # it ends with the person's answer
            return False
        if task.parent or task.state not in HEADLINES or self._told.get(task.id) == news:
            return False
        self._told[task.id] = news
        while len(self._told) > MOST_REMEMBERED:
            del self._told[next(iter(self._told))]
        return True

    def report_trouble(self, problem: str | None) -> None:
        if problem != self.trouble:
            self.trouble = problem
            self._server.publish(Trouble(problem=problem))
        if problem and problem != self._notified:  # it comes again with each try
            self._notified = problem
            self.notify(tr("Deskhand cannot work"), problem)

    def notify(self, title: str, body: str) -> None:
        asyncio.get_running_loop().run_in_executor(None, _notify, title, body)

    async def show(self, title: str, body: str) -> None:
        await asyncio.to_thread(_notify, title, body)

    def _watched(self, task: Task) -> bool:
        return any(each.watching and each.watching == task.conversation for each in self._server.connections)

    async def subscribe(self, request: Subscribe) -> None:
        caller = self._server.caller.get()
        caller.subscribed, caller.tray = True, request.tray
        if self.trouble:
            self._server.publish(Trouble(problem=self.trouble))

    async def join_desktop(self, request: JoinDesktop) -> None:
        for name in session.VARIABLES:
            if name in request.environment:
                os.environ[name] = request.environment[name]
            else:
                os.environ.pop(name, None)

    async def watch(self, request: Watch) -> None:
        self._server.caller.get().watching = request.conversation

    async def report_hotkeys(self, request: ReportHotkeys) -> None:
        self._hotkey_problems = request.problems

    async def summon(self, request: Summon) -> bool:
        self._server.publish(Summoned(summon=request))
        return self.hotkey_problems is not None


def _notify(title: str, body: str) -> None:
    from app.desktop.notifications import notify

    with suppress(Problem):  # the window and the tray icon show it too, and `doctor` names the lack
        notify(title, body)
