"""The gate's record: tool calls as steps of the journal, each committed together with its audit line."""

import hashlib
import json
import re
import sqlite3
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from app.agent.audit import Audit
from app.agent.guard import Refused
from app.agent.journal import stamp
from app.agent.policy import reason_to_ask
from app.agent.rulebook import Rulebook
from app.agent.run import Diverged, Run
from app.agent.tools import Action, Check, Result
from app.base.clock import Clock
from app.base.database import Database
from app.base.language import spoken, tr
from app.base.problem import Forbidden, Problem
from app.protocol.audit import Record
from app.protocol.deeds import deed
from app.protocol.tasks import CallCard, Effect, Outcome, Task

OWN_COMMAND = "own command"
MAY_HAVE_HAPPENED = "coalesce(outcome, 'unknown') IN ('allowed', 'unknown')"
IN_DOUBT = tr("This was cut off, so it may or may not have happened. Check, and then choose whether to run it again.")


@dataclass(frozen=True)
class Cover:
    """An approval that the person gave before the call was made. Only a recipe's own code can name one."""

    source: str
    """As the audit log has it."""
    version: str | None
    """That of the tool then, which holds its connector's address. With another, the person is asked again."""
    only_reads: bool = False
    """The person has named the tool as one that looks something up."""
    known: str = ""
    """What the person is told where they are asked after all."""


@dataclass(frozen=True)
class Call:
    step: str
    tool: str
    arguments: str
    """JSON as its maker wrote it."""
    why: str
    room: int = 1000
    """About how many tokens its result may take."""
    id: str | None = None
    """What the model calls it."""
    doing: str = ""
    """Shown while it runs, in place of its title."""
    optional: bool = False
    """Its task does without it, and so does not wait for a token, a slow answer, or a yes to a read."""
    cover: Cover | None = None
    makes: str = ""
    """Names the one thing that it brings about. For the duplicate check this counts, in place of its arguments."""
    look: Callable[[str], Awaitable[Check]] | None = None
    """Looks for that thing after an unknown outcome, under the step that it is given."""

    @cached_property
    def parsed(self) -> dict[str, Any] | None:
        try:
            parsed = json.loads(self.arguments.strip() or "{}")
            json.dumps(parsed, ensure_ascii=False, allow_nan=False).encode()  # half a surrogate pair is no text
        except (ValueError, RecursionError):
            return None
        return parsed if isinstance(parsed, dict) else None

    @property
    def shown(self) -> dict[str, Any]:
        return {"invalid": self.arguments} if self.parsed is None else self.parsed

    @cached_property
    def key(self) -> str:
        return digest(self.tool, self.shown)

    @property
    def title(self) -> str:
        return deed(self.tool)[:80]


@dataclass(frozen=True)
class Prepared:
    call: Call
    effect: Effect
    action: Action
    version: str = ""
    local_only: bool = False
    shares: bool = False
    """It changes a synced folder, so it is shown and recorded as a send."""

    @property
    def fingerprint(self) -> str:
        """What an approval covers: the call as its card words it in one language, and its facts in any."""
        action, state = self.action, self.action.state + self.version
        worded = digest(self.call.key, self.effect, action.targets, action.preview, action.about, state)
        targets = [each.model_copy(update={"shown": "", "caution": bool(each.caution)}) for each in action.targets]
        figures = sorted(re.findall(r"[0-9]+", action.preview))
        return f"{spoken()}.{worded}.{digest(self.call.key, self.effect, targets, self.identity, figures, state)}"

    def is_on(self, card: CallCard) -> bool:
        """Words cannot be compared with those of another language, so then the facts count."""
        now, shown = self.fingerprint.split("."), card.fingerprint.split(".")
        return now[:2] == shown[:2] if now[0] == shown[0] else now[-1] == shown[-1]

    @cached_property
    def identity(self) -> str:
        """The idempotency key."""
        if self.call.makes:
            return digest(self.call.makes)
        key = self.call.shown if self.action.key is None else self.action.key
        return digest(self.call.tool, key, self.places)

    @property
    def places(self) -> str:
        """Nobody can tell what a call changes within an account, so that counts as one place."""
        targets = [self.action.account] if self.action.account else self.action.targets
        return digest([(target.kind, target.name) for target in targets])


@dataclass(frozen=True)
class Cut:
    """An effect that began and never ended."""

    question: str
    """The name of the question about it."""
    title: str
    intent: Record


def digest(*parts: Any) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=repr).encode()).hexdigest()


def stored_result(step: sqlite3.Row) -> Result:
    return Result.model_validate_json(step["result"]).model_copy(update={"id": step["number"]})


class Calls:
    def __init__(
        self, database: Database, audit: Audit, owner: Callable[[], str], clock: Clock, rules: Rulebook | None = None
    ) -> None:
        self._clock = clock
        self._database = database
        self._owner = owner
        self.audit = audit
        self.rules = rules or Rulebook()
        self.private: Callable[[str], bool] = lambda tool: False

    def result(self, run: Run, call: Call) -> Result | None:
        row = self._step(run, call)
        if row and row["call"] != call.key:
            raise Diverged(tr("Its step {step} is no longer the call that was recorded.", step=call.step))
        return stored_result(row) if row and row["result"] else None

    def cut_effect(self, run: Run, call: Call) -> Cut | None:
        """For a call without a result."""
        if (row := self._step(run, call)) and row["targets"]:
            return Cut(f"{call.step}/cut{row['attempts']}", row["title"], Record.model_validate_json(row["intent"]))
        return None

    def came_of(self, makes: str, apart_from: str = "") -> Outcome | None:
        """Whether that thing exists or may exist, by the calls of all tasks but one."""
        rows = self._database.all(
            f"SELECT outcome FROM steps WHERE identity = ? AND task != ? AND {MAY_HAVE_HAPPENED}",
            *(digest(makes), apart_from),
        )
        return "allowed" if any(row["outcome"] == "allowed" for row in rows) else "unknown" if rows else None

    def clear_doubt(self, run: Run, call: Call) -> None:
        """The call was cut off before it did anything."""
        self._database.run(
            "UPDATE steps SET targets = NULL, identity = NULL WHERE task = ? AND name = ?", run.id, call.step
        )

    def withdraw(self, run: Run, call: Call, record: Record, why: str) -> None:
        """The call was turned away before it did anything, and is made again later."""
        with self.audit.recording(record.model_copy(update={"outcome": "skipped", "detail": why})):
            self.clear_doubt(run, call)
            self._database.run("UPDATE steps SET state = 'cut' WHERE task = ? AND name = ?", run.id, call.step)

    def _step(self, run: Run, call: Call) -> sqlite3.Row | None:
        return self._database.one("SELECT * FROM steps WHERE task = ? AND name = ?", run.id, call.step)

    def card(self, call: Call, prepared: Prepared | None) -> CallCard:
        card = CallCard(step=call.step, tool=call.tool, arguments=self.audit.masked(call.shown), title=call.title)
        if prepared:
            action = prepared.action
            card.fingerprint, card.effect, card.targets = prepared.fingerprint, prepared.effect, list(action.targets)
            if prepared.shares and card.effect is not Effect.CONFIGURE:
                card.effect = Effect.SEND
            card.title, card.preview, card.diff = action.title, action.preview, action.diff
            card.version, card.for_the_task = prepared.version, action.for_the_task
            card.reason = action.about or reason_to_ask(prepared.effect, action.targets)
        return card

    def draft(self, run: Run, call: Call, prepared: Prepared | None, **fields: Any) -> Record:
        return self._draft(run.id, self.card(call, prepared), why=call.why, **fields)

    def _draft(self, task: str, card: CallCard, **fields: Any) -> Record:
        return self.audit.draft(
            **card.model_dump(include={"step", "tool", "effect"}),
            arguments={} if self.private(card.tool) else card.arguments,
            user=self._owner(),
            task=task,
            targets=[target.name or target.kind for target in card.targets],
            **fields,
        )

    def intend(self, run: Run, prepared: Prepared, record: Record) -> None:
        effect = (None, None) if prepared.effect is Effect.READ else (prepared.places, prepared.identity)
        self._database.run(
            "INSERT INTO steps (task, name, state, call, attempts, title, targets, identity, undoable, time, intent)"
            " VALUES (?, ?, 'started', ?, 1, ?, ?, ?, ?, ?, ?) ON CONFLICT (task, name) DO UPDATE SET"
            " (state, attempts, title, targets, identity, undoable, time, intent) = ('started', attempts + 1,"
            " excluded.title, excluded.targets, excluded.identity, excluded.undoable, excluded.time, excluded.intent)",
            *(run.id, prepared.call.step, prepared.call.key, prepared.action.title, *effect),
            *(prepared.action.undoable, stamp(self._clock()), record.model_dump_json()),
        )

    def finish(self, run: Run, call: Call, result: Result, record: Record) -> Result:
        detail = record.detail or ("" if result.outcome == "allowed" else result.text)
        with self.audit.recording(record.model_copy(update={"outcome": result.outcome, "detail": detail})):
            (row,) = self._database.all(
                "INSERT INTO steps (task, name, state, call, title, outcome, time, result)"
                " VALUES (?, ?, 'done', ?, ?, ?, ?, ?) ON CONFLICT (task, name) DO UPDATE SET"
                " (state, intent, title, outcome, time, result)"
                " = ('done', NULL, excluded.title, excluded.outcome, excluded.time, excluded.result) RETURNING number",
                *(run.id, call.step, call.key, result.title, result.outcome, stamp(self._clock())),
                result.model_dump_json(),
            )
            run.advance()
            run.mark(result.marks)
        return result.model_copy(update={"id": row["number"]})

    def close_cut(self, task: str, step: str | None = None) -> None:
        """Audits the calls of a task that were started and never finished as unknown."""
        started = "task = ? AND state = 'started' AND name = coalesce(?, name)"
        rows = self._database.all(f"SELECT intent FROM steps WHERE {started}", task, step)
        cut = {"detail": tr("It was cut off.")}
        if rows:
            with self.audit.recording(*(Record.model_validate_json(row[0]).model_copy(update=cut) for row in rows)):
                self._database.run(f"UPDATE steps SET state = 'cut' WHERE {started}", task, step)

    def unanswered(self, task: Task, why_not: str = "") -> list[Record]:
        """The records of the calls that were still waiting for an approval when their task was stopped."""
        own = self._database.one("SELECT 1 FROM tasks WHERE id = ? AND state = 'waiting'", task.id)
        cards = task.question.calls if own and task.question and task.question.kind not in ("unknown", "form") else []
        why, detail = (
            tr("It was part of a {kind} task.", kind=task.kind),
            why_not or tr("The person stopped the task instead of answering."),
        )
        return [self._draft(task.id, card, why=why, outcome="denied", detail=detail) for card in cards]

    def effects(self, task: str) -> list[str]:
        """What the task and its children changed or may have changed, for the person."""
        rows = self._database.all(
            "SELECT steps.title, outcome FROM tasks JOIN steps ON steps.task = tasks.id"
            f" WHERE (tasks.id = ? OR root = ?) AND targets IS NOT NULL AND {MAY_HAVE_HAPPENED} ORDER BY steps.number",
            *(task, task),
        )
        return [
            title if outcome == "allowed" else tr("{title} (cut off, so it may or may not have happened)", title=title)
            for title, outcome in rows
        ]

    def record_refusal(self, refusal: Forbidden, what: str, task: str | None = None) -> None:
        """For what the company's policy refuses outside a call, such as a model or an attached folder."""
        if not refusal.audited:
            refusal.audited, why = True, tr("The company's policy refused it.")
            fields: dict[str, Any] = {"tool": what, "task": task, "arguments": {}, "why": why, "detail": str(refusal)}
            self.audit.record(self.audit.draft(user=self._owner(), outcome="denied", **fields))

    @contextmanager
    def own_command(self, tool: str, effect: Effect, /, **arguments: Any) -> Iterator[None]:
        """Audits what the person does with a command or a click, which is its own approval."""
        why = tr("The person did this themselves.")
        record = self.audit.draft(
            user=self._owner(), tool=tool, effect=effect, arguments=self.audit.masked(arguments), why=why
        )
        record.approved_by = OWN_COMMAND
        began = time.monotonic()
        try:
            self.rules.check_command(tool, effect)
            yield
            record.outcome = "allowed"
        except Problem as problem:
            record.outcome = "denied" if isinstance(problem, Refused) else "failed"
            record.detail = str(problem)
            if isinstance(problem, Forbidden):
                problem.audited = True
            raise
        finally:
            record.duration_ms = round((time.monotonic() - began) * 1000)
            self.audit.record(record)
