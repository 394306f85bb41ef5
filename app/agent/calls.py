"""The gate's record: tool calls as steps of the journal, each committed together with its audit line."""

import hashlib
import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from app.agent.audit import Audit
from app.agent.guard import Refused
from app.agent.policy import reason_to_ask
from app.agent.run import Diverged, Run
from app.agent.tools import Action, Result
from app.base.database import Database
from app.base.problem import Problem
from app.protocol.audit import Record
from app.protocol.tasks import CallCard, Effect, Question, Task

OWN_COMMAND = "own command"


@dataclass(frozen=True)
class Call:
    step: str
    tool: str
    arguments: str
    """JSON as its maker wrote it."""
    why: str
    room: int = 1000
    """About how many tokens its result may take."""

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
        return self.tool.replace("_", " ").capitalize()[:80]


@dataclass(frozen=True)
class Prepared:
    call: Call
    effect: Effect
    action: Action

    @property
    def fingerprint(self) -> str:
        return digest(self.call.key, self.effect, self.action.targets, self.action.preview, self.action.state)


def digest(*parts: Any) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=repr).encode()).hexdigest()


class Calls:
    def __init__(self, database: Database, audit: Audit, owner: Callable[[], str]) -> None:
        self._database = database
        self._owner = owner
        self.audit = audit

    def result(self, run: Run, call: Call) -> Result | None:
        row = self._database.one("SELECT call, result FROM steps WHERE task = ? AND name = ?", run.id, call.step)
        if row and row["call"] != call.key:
            raise Diverged(f"Its step {call.step} is no longer the call that was recorded.")
        return Result.model_validate_json(row["result"]) if row and row["result"] else None

    def cut_effect(self, run: Run, call: Call) -> tuple[str, Question] | None:
        """The question about this call, and its name, if the call was cut off and did more than read."""
        row = self._database.one(
            "SELECT * FROM steps WHERE task = ? AND name = ? AND targets IS NOT NULL", run.id, call.step
        )
        if row is None:
            return None
        intent = Record.model_validate_json(row["intent"])
        reason = "This was cut off, so it may or may not have happened. Check, and then choose whether to run it again."
        update = {
            "title": row["title"],
            "effect": intent.effect,
            "preview": "\n".join(intent.targets),
            "reason": reason,
        }
        card = self.card(call, None).model_copy(update=update)
        question = Question(kind="unknown", reason=f"{card.title}: {reason}", calls=[card], choices=["once", "no"])
        return f"{call.step}/cut{row['attempts']}", question

    def duplicate(self, run: Run, prepared: Prepared) -> Result | None:
        """The result of the task's last effect on these targets, if that was this very call and they are unchanged."""
        row = self._database.one(
            "SELECT call, result FROM steps WHERE task = ? AND targets = ? ORDER BY number DESC LIMIT 1",
            *(run.id, digest(prepared.action.targets)),
        )
        if row and row["call"] == prepared.call.key and row["result"]:
            result = Result.model_validate_json(row["result"])
            if result.outcome == "allowed" and result.state == prepared.action.state:
                return result
        return None

    def card(self, call: Call, prepared: Prepared | None) -> CallCard:
        card = CallCard(step=call.step, tool=call.tool, arguments=self.audit.masked(call.shown), title=call.title)
        if prepared:
            action = prepared.action
            card.fingerprint, card.effect, card.targets = prepared.fingerprint, prepared.effect, list(action.targets)
            card.title, card.preview, card.diff = action.title, action.preview, action.diff
            card.reason = reason_to_ask(prepared.effect, action.targets)
        return card

    def draft(self, run: Run, call: Call, prepared: Prepared | None, **fields: Any) -> Record:
        return self._draft(run.id, self.card(call, prepared), why=call.why, **fields)

    def _draft(self, task: str, card: CallCard, **fields: Any) -> Record:
        return self.audit.draft(
            **card.model_dump(include={"step", "tool", "effect", "arguments"}),
            user=self._owner(),
            task=task,
            targets=[target.name or target.kind for target in card.targets],
            **fields,
        )

    def intend(self, run: Run, prepared: Prepared, record: Record) -> None:
        self._database.run(
            "INSERT INTO steps (task, name, state, title, call, targets, attempts, intent)"
            " VALUES (?, ?, 'started', ?, ?, ?, 1, ?) ON CONFLICT (task, name)"
            " DO UPDATE SET state = 'started', attempts = attempts + 1, intent = excluded.intent",
            *(run.id, prepared.call.step, prepared.action.title, prepared.call.key),
            None if prepared.effect is Effect.READ else digest(prepared.action.targets),
            record.model_dump_json(),
        )

    def finish(self, run: Run, call: Call, result: Result, record: Record) -> Result:
        detail = record.detail or ("" if result.outcome == "allowed" else result.text)
        with self.audit.recording(record.model_copy(update={"outcome": result.outcome, "detail": detail})):
            self._database.run(
                "INSERT INTO steps (task, name, state, title, call, result) VALUES (?, ?, 'done', ?, ?, ?)"
                " ON CONFLICT (task, name) DO UPDATE SET state = 'done', result = excluded.result, intent = NULL",
                *(run.id, call.step, result.title, call.key, result.model_dump_json()),
            )
            self._database.run("UPDATE tasks SET crashes = 0 WHERE id = ? AND crashes > 0", run.id)
            run.mark(result.marks)
        return result

    def close_cut(self, task: str) -> None:
        """Audits the calls of a task that were started and never finished as unknown."""
        rows = self._database.all("SELECT intent FROM steps WHERE task = ? AND state = 'started'", task)
        cut = {"detail": "It was cut off."}
        if rows:
            with self.audit.recording(*(Record.model_validate_json(row[0]).model_copy(update=cut) for row in rows)):
                self._database.run("UPDATE steps SET state = 'cut' WHERE task = ? AND state = 'started'", task)

    def unanswered(self, task: Task) -> list[Record]:
        """The records of the calls that were still waiting for an approval when their task was stopped."""
        cards = task.question.calls if task.question and task.question.kind != "unknown" else []
        why, detail = f"It was part of a {task.kind} task.", "The person stopped the task instead of answering."
        return [self._draft(task.id, card, why=why, outcome="denied", detail=detail) for card in cards]

    def effects(self, task: str) -> list[str]:
        """What the task changed or may have changed, for the person."""
        rows = self._database.all("SELECT * FROM steps WHERE task = ? AND targets IS NOT NULL ORDER BY number", task)
        outcomes = [Result.model_validate_json(row["result"]).outcome if row["result"] else "unknown" for row in rows]
        return [
            row["title"] + (" (cut off, so it may or may not have happened)" if outcome == "unknown" else "")
            for row, outcome in zip(rows, outcomes, strict=True)
            if outcome in ("allowed", "unknown")
        ]

    @contextmanager
    def own_command(self, tool: str, effect: Effect, /, **arguments: Any) -> Iterator[None]:
        """Audits what the person does with a command or a click, which is its own approval."""
        why = "The person did this themselves."
        record = self.audit.draft(
            user=self._owner(), tool=tool, effect=effect, arguments=self.audit.masked(arguments), why=why
        )
        record.approved_by = OWN_COMMAND
        began = time.monotonic()
        try:
            yield
            record.outcome = "allowed"
        except Problem as problem:
            record.outcome = "denied" if isinstance(problem, Refused) else "failed"
            record.detail = str(problem)
            raise
        finally:
            record.duration_ms = round((time.monotonic() - began) * 1000)
            self.audit.record(record)
