"""Following a task in the terminal: its progress, its questions and its answer."""

import sys
from typing import Any

from app.base.problem import Problem
from app.cli.account import NEXT, open_page, supply
from app.cli.command import FAILED, WAITING, Console, absolute
from app.protocol import launch
from app.protocol.client import Disconnected
from app.protocol.events import TaskChanged, Trouble, Wrote
from app.protocol.forms import Field, Form, Value
from app.protocol.models import GetSpending
from app.protocol.plans import as_text
from app.protocol.tasks import ENDED, Answer, AnswerQuestion, CancelTask, Choice, GetTask, Question, Task
from app.protocol.views import Subscribe, Watch
from app.protocol.wire import Request

KEYS: dict[Choice, str] = {
    "once": "[o]nce",
    "task": "for this [t]ask",
    "schedule": "for this [s]chedule",
    "always": "[a]lways",
    "no": "[n]o",
}
VERBS = {
    "approval": "Allow",
    "unknown": "Run again",
    "limit": "Go on",
    "plan": "Run it",
    "rollback": "Undo",
    "signin": "Do that now",
    "form": "Answer",
    "budget": "Go on",
}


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

    `failure` adds to the JSON without a result, and `earlier` is told where the daemon gives a task that it had already.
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
            answer = _put(console, task.question)
            if task.question.lack and answer.choice != "no":
                supply(console, task.question.lack)
            else:
                console.call(AnswerQuestion(id=task.question.id, answer=answer))
        except Disconnected:
            console.disconnect()
            if not _coming_back(console):
                raise Problem(f"Deskhand was stopped. Task {id} goes on when it starts again.") from None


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
            raise Problem(event.problem)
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
        how += f", or to edit it first: deskhand meeting review {task.id}" * bool(task.question.review)
        console.tell(f"Waiting for you: {NEXT[lack.kind].format(lack.connector) if lack else how}")
        return WAITING
    if task.state != "done":
        console.tell(" ".join(filter(None, ["Stopped." if task.state == "cancelled" else "", task.error])))
        return FAILED
    for command in left:
        console.tell(f"To try again: {command}")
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
        from app.protocol.meetings import GetOutcome

        if came := console.call(GetOutcome(id=task.id)):
            return {"outcome": came}, outcome_text(came), what_is_left(came, task.id)
    return {}, task.answer or "", []


def describe(question: Question, options: bool = True) -> str:
    """With `options`, a form's fields are shown as `approval approve` takes them."""
    if question.review:
        from app.cli.minutes import review_text

        return review_text(question.review)
    if form := question.form:
        fields = [
            f"  --set {field.name}=…  {_prompt(field)}" if options else f"  {field.title} …" for field in form.fields
        ]
        return "\n".join(filter(None, [f"{form.connector} asks: {question.reason}", form.url, *fields]))
    if question.kind not in ("approval", "unknown"):
        return "\n".join(filter(None, [question.reason, as_text(question.plan)]))
    cards = ([card.title, *card.places, card.preview, card.reason] for card in question.calls)
    return "\n\n".join("\n".join(filter(None, lines)) for lines in cards)


def _put(console: Console, question: Question) -> Answer:
    console.tell(describe(question, options=False))
    if question.kind == "folder":
        console.tell("Folder (nothing for none): ", end="")
        folder = sys.stdin.readline().strip()
        return Answer(choice="once", folder=absolute(folder)) if folder else Answer(choice="no")
    if question.kind == "plan":
        console.tell(f"To change it, save the steps in a file: deskhand approval approve {question.id} --plan FILE")
    keys = ", ".join(KEYS[choice] for choice in question.choices) if question.kind == "approval" else "[y]es, [n]o"
    while True:
        console.tell(f"{VERBS[question.kind]}? {keys}: ", end="")
        typed = (sys.stdin.readline() or "n").strip().lower()
        for choice in question.choices:
            if typed and choice.startswith(question.choices[0] if typed in ("y", "yes") else typed):
                return Answer(
                    choice=choice, values=_fill(console, question.form) if question.form and choice != "no" else {}
                )


def _prompt(field: Field) -> str:
    named = (value if words in ("", value) else f"{value} “{words}”" for value, words in field.options.items())
    options = f"one{' or more' * (field.kind == 'array')} of {', '.join(named)}" if field.options else ""
    default = "" if field.default is None else f"else {field.default}"
    notes = "; ".join(filter(None, [field.about, options, "yes or no" * (field.kind == "boolean"), default]))
    return f"{field.title} ({notes})" if notes else field.title


def _fill(console: Console, form: Form) -> dict[str, Value]:
    if form.url:
        open_page(console, form.url)
    values: dict[str, Value] = {}
    for field in form.fields:
        # Values that stand for other words, such as people's ids, are picked by a number.
        coded = field.kind == "string" and any(words not in ("", value) for value, words in field.options.items())
        numbered = {str(number): value for number, value in enumerate(field.options, 1) if coded}
        choices = [f"  [{number}] {' '.join((field.options[it] or it).split())}" for number, it in numbered.items()]
        asked = "\n".join([field.title, *choices, "A number"]) if coded else _prompt(field)
        while True:
            console.tell(f"{asked}: ", end="")
            if not (line := sys.stdin.readline()):
                raise Problem("The question is still open.")
            try:
                given = numbered.get(line.strip(), line.strip())
                values |= Form(connector=form.connector, fields=[field]).filled({field.name: given})
                break
            except Problem as problem:
                console.tell(str(problem))
    return values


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
            task = task.model_copy(update={"progress": f"It goes on at {task.wake_at.astimezone():%H:%M}"})
        line = task.progress + (f" {task.share:.0%}" if task.share is not None else "")
        step = (task.progress, None) if task.share is None else (task.progress.partition(" ")[0], int(task.share * 10))
        self._written = ""
        if self._live:
            self._rewrite(line[: self.WIDTH])
        elif task.progress and step != self._last:
            self._console.tell(line)
        self._last = step

    def write(self, text: str) -> None:
        if self._live:
            self._written = (self._written + text)[-self.WIDTH // 2 :]
            self._rewrite(f"Writing: {self._written}")

    def clear(self) -> None:
        if self._live:
            self._rewrite("")

    def _rewrite(self, line: str) -> None:
        sys.stderr.write("\r\x1b[K")
        self._console.tell(" ".join(line.split()), end="")
