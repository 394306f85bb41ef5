"""The duplicate check: whether an effect has happened already, in this task or a moment ago in another."""

import sqlite3
from datetime import datetime, timedelta

from app.agent import policy
from app.agent.calls import MAY_HAVE_HAPPENED, Prepared, stored_result
from app.agent.run import Run
from app.agent.tools import Result
from app.base.clock import Clock
from app.base.database import Database
from app.base.language import tr
from app.protocol.tasks import Effect

RECENT = timedelta(minutes=5)


class Repeats:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    def finished(self, run: Run, prepared: Prepared) -> Result | None:
        """The result of the same effect in this task or its family, unless its targets have changed since."""
        last = self._last(run, prepared, "root = ?", run.root)
        if last is None or last["outcome"] != "allowed":
            return None
        result, state = stored_result(last), prepared.action.state or prepared.action.surroundings
        if state != result.state:
            return None
        unconfined = prepared.effect is Effect.RUN and not all(each.sandboxed for each in prepared.action.targets)
        if state and not unconfined:
            return result
        # The tool cannot tell, so any later effect on its targets counts as a change. A command's may be anything.
        changed = self._database.one(
            "SELECT 1 FROM tasks JOIN steps ON steps.task = tasks.id WHERE root = ? AND steps.number > ?"
            f" AND targets = coalesce(?, targets) AND {MAY_HAVE_HAPPENED} AND NOT (task = ? AND name = ?)",
            *(run.root, last["number"], None if prepared.effect is Effect.RUN else prepared.places),
            *(run.id, prepared.call.step),
        )
        return None if changed else result

    def refused(self, run: Run, prepared: Prepared) -> bool:
        """Whether the other side has said no to the same call, in this task or its family."""
        return bool(
            prepared.action.account
            and self._database.one(
                "SELECT 1 FROM tasks JOIN steps ON steps.task = tasks.id WHERE root = ? AND outcome = 'denied'"
                " AND call = ? AND json_extract(result, '$.refused')",
                *(run.root, prepared.call.key),
            )
        )

    def doubt(self, run: Run, prepared: Prepared) -> tuple[str, str] | None:
        """The earlier step and the words for it, where only the person can say whether to do the same again."""
        if prepared.effect not in (Effect.SEND, Effect.RUN):
            return None
        last = self._last(run, prepared, "(root = ? OR conversation = ?)", run.root, run.conversation)
        if last and last["outcome"] != "allowed":
            return str(last["number"]), tr("The same was cut off earlier, and may have happened. Do it again?")
        if policy.leaves(prepared.effect, prepared.action.targets) and not prepared.action.harmless_twice:
            last = self._last(run, prepared, "owner = ?", run.owner)
            if last and self._clock() - (time := datetime.fromisoformat(last["time"])) < RECENT:
                words = tr(
                    "The task “{last}” sent the same at {time:%H:%M}. Send it again?",
                    last=last["request"],
                    time=time.astimezone(),
                )
                return str(last["number"]), words
        return None

    def _last(self, run: Run, prepared: Prepared, among: str, *values: object) -> sqlite3.Row | None:
        if prepared.effect is Effect.READ:
            return None
        return self._database.one(
            "SELECT steps.*, tasks.title AS request FROM steps CROSS JOIN tasks ON tasks.id = steps.task"
            f" WHERE identity = ? AND {among} AND {MAY_HAVE_HAPPENED} AND NOT (task = ? AND name = ?)"
            " ORDER BY steps.number DESC LIMIT 1",
            *(prepared.identity, *values, run.id, prepared.call.step),
        )
