"""What is stored when a task's run is over: its answer, why it failed or stopped, or what it waits for."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from app.agent.calls import Calls
from app.agent.journal import Journal, Kind
from app.agent.run import Declined, Diverged, Parked, Run
from app.base.language import tr
from app.base.phrases import sentences
from app.base.problem import Problem
from app.protocol.tasks import ENDED, State

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Outcomes:
    journal: Journal
    calls: Calls
    kinds: Mapping[str, Kind[Any]]

    def done(self, id: str, answer: str) -> None:
        self._end(id, "done", answer=answer)

    def failed(self, id: str, error: Exception) -> None:
        if isinstance(error, Declined):
            self._end(id, "cancelled", error=_noted(f"{error} {self._so_far(id)}", error))
        else:
            self.calls.close_cut(id)
            self._end(id, "failed", error=_noted(self._explain(id, error), error))

    def stopped(self, id: str, why: str = "") -> None:
        if (task := self.journal.get(id)).state not in ENDED:
            ((ordered,),) = self.journal.database.all("SELECT coalesce(stopping, '') FROM tasks WHERE id = ?", id)
            self.calls.close_cut(id)
            with self.calls.audit.recording(*self.calls.unanswered(task, ordered)):
                self._end(id, "cancelled", error=f"{why or ordered} {self._so_far(id)}".strip() or None)
            self.journal.announce(id)

    def parked(self, run: Run, parked: Parked) -> None:
        if parked.question and parked.question[1].lack and run.supplied:
            parked.question = None
        with self.journal.database.transaction():
            if parked.question:
                self.journal.put_question(run.id, *parked.question)
            state: State = "waiting" if parked.question else "queued"
            self.journal.move(run.id, state, wake_at=parked.wake_at, awaits=" ".join(parked.awaits) or None)

    def _end(self, id: str, state: State, **columns: str | None) -> None:
        with self.journal.database.transaction():
            self.journal.move(id, state, stopping=None, wake_at=None, **columns)
            task = self.journal.get(id)
            if (kind := self.kinds.get(task.kind)) and kind.ended:
                kind.ended(task)

    def _so_far(self, id: str) -> str:
        done = self.calls.effects(id)
        return tr("Before it stopped: {done}.", done="; ".join(done)) if done else ""

    def _explain(self, id: str, error: Exception) -> str:
        if isinstance(error, Diverged):
            done = "; ".join(self.calls.effects(id))
            return sentences(
                tr("This task cannot go on."),
                str(error),
                tr("So far it did this: {done}.", done=done) if done else tr("It changed nothing."),
            )
        if isinstance(error, Problem):
            return str(error)
        log.error("A task failed", exc_info=error)
        return tr(
            "Something went wrong inside Deskhand ({name}). Try again; daemon.log has the details.",
            name=type(error).__name__,
        )


def _noted(words: str, error: Exception) -> str:
    """With what the task's site had to add."""
    return "\n".join([words.strip(), *getattr(error, "__notes__", ())]).strip()
