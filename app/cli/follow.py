"""Following a task in the terminal: its progress, its questions and its answer."""

import sys
from typing import Any

from app.base.language import tr
from app.base.phrases import sentences
from app.base.problem import Problem
from app.cli.account import NEXT, supply
from app.cli.command import FAILED, WAITING, Console, width
from app.cli.questions import describe, put
from app.protocol import launch
from app.protocol.client import Disconnected
from app.protocol.events import TaskChanged, Trouble, Wrote
from app.protocol.models import GetSpending
from app.protocol.tasks import ENDED, SIGNALS, AnswerQuestion, CancelTask, GetTask, Task
from app.protocol.views import Subscribe, Watch
from app.protocol.wire import Request


def outcome(task: Task) -> dict[str, Any]:
    return {
        "task": task.id,
        **task.model_dump(mode="json", include={"state", "answer", "error", "conversation", "question"}),
    }


def hand_over(
    console: Console,
    request: Request[Task],
    detach: bool = False,
    failure: dict[str, Any] | None = None,
    earlier: str = "",
) -> int:
    """Starts a task and follows it. Ctrl+C stops it, however early.

    `failure` adds to the JSON without a result, and `earlier` is told where the daemon gives an earlier task.
    """
    console.failure = {"task": None, "state": "failed", "answer": None, **(failure or {})}
    if not detach:
        console.call(Subscribe())  # before the task starts, so that none of its progress is missed
    task = console.start(request)
    console.failure["task"] = task.id
    if earlier and task.state in (*ENDED, "waiting"):
        console.tell(earlier)
    if detach:
        console.show(outcome(task), task.id)
        return 0
    try:
        if console.interrupted:
            raise KeyboardInterrupt
        return follow(console, task.id, ask=True)
    finally:
        if console.interrupted:
            console.call(CancelTask(id=task.id))


def follow(console: Console, id: str, ask: bool) -> int:
    """Outlasts a restart of the daemon. With `ask` and a terminal, questions are put to the person here."""
    progress = Progress(console)
    while True:
        try:
            task = _until_it_rests(console, id, progress)
            progress.clear()
            if not (task.question and ask and sys.stdin.isatty() and sys.stderr.isatty()):
                return _report(console, task, whole=ask)
            if task.question.review:
                from app.cli.review import review_here

                if review_here(console, task.question):
                    continue
                return _report(console, task, whole=ask, shown=True)
            answer = put(console, task.question)
            if task.question.lack and answer.choice != "no":
                supply(console, task.question.lack)
            else:
                console.call(AnswerQuestion(id=task.question.id, answer=answer))
        except Disconnected:
            console.disconnect()
            if not _coming_back(console):
                raise Problem(tr("Deskhand was stopped. Task {id} goes on when it starts again.", id=id)) from None


def _coming_back(console: Console) -> bool:
    files = launch.supervision(console.paths)
    if problem := files.problem():
        raise Problem(problem)
    return files.active() and not files.stop.exists()


def _until_it_rests(console: Console, id: str, progress: "Progress") -> Task:
    console.call(Subscribe())
    task = console.call(GetTask(id=id))
    if sys.stderr.isatty():
        console.call(Watch(conversation=task.conversation))
    while task.state not in (*ENDED, "waiting"):
        event = console.daemon.event()
        if isinstance(event, Trouble) and event.problem:
            console.failure["state"] = "queued"
            raise Problem(sentences(event.problem, tr("Task {id} waits, and then goes on by itself.", id=id)))
        if isinstance(event, Wrote) and event.task == id:
            progress.write(event.text)
        elif isinstance(event, TaskChanged) and id in (event.task.id, event.task.parent):
            progress.show(event.task)
            if event.task.id == id and event.task.state in (*ENDED, "waiting"):
                task = console.call(GetTask(id=id))  # the event may be from before an answer
    return task


def _report(console: Console, task: Task, whole: bool, shown: bool = False) -> int:
    """With `whole`, a task that is done fails the command where a part of its work did not go through."""
    spent = console.call(GetSpending(task=task.id))
    members, text, left = result(console, task)
    console.show(console.failure | outcome(task) | {"models": spent} | members, text)
    if sys.stderr.isatty() or any(each.why for each in spent):
        for each in spent:
            console.tell(" · ".join(filter(None, [each.model, each.why, each.amount])))
    if task.question:
        if not shown:
            console.tell(describe(task.question))
        lack, how = task.question.lack, f"deskhand approval approve|deny {task.question.id}"
        how += tr(", or to edit it first: deskhand meeting review {id}", id=task.id) * bool(task.question.review)
        console.tell(
            tr("Waiting for you: {connector}", connector=NEXT[lack.kind].format(lack.connector) if lack else how)
        )
        return WAITING
    if task.state != "done":
        console.tell(" ".join(filter(None, [tr("Stopped.") if task.state == "cancelled" else "", task.error])))
        return FAILED
    for command in left:
        console.tell(tr("To try again: {command}", command=command))
    return FAILED if left and whole else 0


def result(console: Console, task: Task) -> tuple[dict[str, Any], str, list[str]]:
    """More members for the JSON, the text, and the commands that try again what did not go through."""
    if task.kind == "minutes" and task.state == "done":
        from app.cli.minutes import minutes_text
        from app.protocol.meetings import GetMinutes

        minutes = console.call(GetMinutes(id=task.id))
        return dict(minutes), minutes_text(minutes), []
    if task.kind.startswith("follow-up") and task.state in ENDED:
        from app.cli.minutes import outcome_text, what_is_left
        from app.protocol.meetings import GetEarlier, GetOutcome

        if came := console.call(GetOutcome(id=task.id)):
            return {"outcome": came}, outcome_text(came), what_is_left(came, task.id)
        if earlier := console.call(GetEarlier(id=task.id)):
            ways = [
                tr("To see that: deskhand meeting show {id}", id=earlier.id),
                tr("For another: deskhand meeting again {id}", id=task.id),
            ]
            return {"earlier": earlier.id}, "\n".join([tr("This meeting has its follow-up already."), *ways]), []
    if task.kind.startswith(SIGNALS) and task.state == "done":
        from app.cli.team import signals

        return *signals.result(console, task), []
    return {}, task.answer or "", []


class Progress:
    """One line that is rewritten on a terminal. Elsewhere, a line for each step and each tenth of a long one."""

    WIDTH = 76

    def __init__(self, console: Console) -> None:
        self._console = console
        self._live = sys.stderr.isatty()
        self._last: object = None
        self._written = ""

    def show(self, task: Task) -> None:
        if task.wake_at and task.state == "queued":
            task = task.model_copy(
                update={"progress": tr("It goes on at {astimezone:%H:%M}", astimezone=task.wake_at.astimezone())}
            )
        line = task.progress + (f" {task.share:.0%}" if task.share is not None else "")
        step = (task.progress, None) if task.share is None else (task.progress.partition(" ")[0], int(task.share * 10))
        self._written = ""
        if self._live:
            self._rewrite(line)
        elif task.progress and step != self._last:
            self._console.tell(line)
        self._last = step

    def write(self, text: str) -> None:
        if self._live:
            self._written = (self._written + text)[-self.WIDTH // 2 + 5 :]
            self._rewrite(tr("Writing: {written}", written=self._written))

    def clear(self) -> None:
        if self._live:
            self._rewrite("")

    def _rewrite(self, line: str) -> None:
        sys.stderr.write("\r\x1b[K")
        line = " ".join(line.split())[: self.WIDTH]
        while width(line) > self.WIDTH:
            line = line[:-1]
        self._console.tell(line, end="")
