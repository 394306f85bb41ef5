"""How far a task goes before it asks whether to go on."""

from dataclasses import dataclass

from app.agent.run import Declined, Run
from app.base.settings import Limits
from app.protocol.tasks import Question


@dataclass
class Allowance:
    """Each yes gives the task as many rounds and as much time again."""

    run: Run
    limits: Limits
    _round: int = 1
    _seconds: float = 0

    def check(self, step: str, number: int) -> None:
        """Before a round. On a replay the record decides, whatever the limits are now."""
        name = f"{step}/limit"
        if self.run.recorded(step) is not None and not self.run.asked(name):
            return
        rounds, seconds = number - self._round, self.run.seconds - self._seconds
        if rounds >= self.limits.task_rounds or seconds >= self.limits.task_seconds or self.run.asked(name):
            minutes = round(self.run.seconds / 60)
            words = (
                f"This task is not done after {number - 1} rounds and {minutes} minute{'s' * (minutes != 1)} of work."
            )
            if (
                self.run.ask(
                    name, Question(kind="limit", reason=f"{words} Should it go on?", choices=["once", "no"])
                ).choice
                == "no"
            ):
                raise Declined(words)
            self._round, self._seconds = number, float(self.run.value(name, lambda: str(self.run.seconds)))
