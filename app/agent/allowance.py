"""How far a task and its children go before the person is asked. Each yes gives as much again."""

from app.agent.run import Declined, Run
from app.base.settings import Limits
from app.protocol.tasks import Question


def check_allowance(run: Run, step: str, limits: Limits) -> None:
    """Before a round that is not on record yet."""
    if run.recorded(step) is not None:
        return
    rounds, seconds = run.spent()
    minutes = round(seconds / 60)
    spent = f"{rounds} round{'s' * (rounds != 1)} and {minutes} minute{'s' * (minutes != 1)}"
    words = f"This task is not done after {spent} of work."
    answers = [(question, answer) for question, answer in run.answered(family=True) if question.kind == "limit"]
    if any(answer.choice == "no" for _, answer in answers):
        raise Declined(words)
    rounds_then, seconds_then = answers[0][0].spent if answers else (0, 0)
    if rounds - rounds_then >= limits.task_rounds or seconds - seconds_then >= limits.task_seconds:
        question = Question(
            kind="limit", reason=f"{words} Should it go on?", spent=(rounds, seconds), choices=["once", "no"]
        )
        run.advance()  # or the time since the last step would be given twice
        run.ask(f"{step}/limit", question)
