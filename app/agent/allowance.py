"""How far a task and its children go before the person is asked. Each yes gives as much again."""

from app.agent.run import Declined, Run
from app.base.language import tr, tr_count
from app.base.settings import Limits
from app.protocol.tasks import Question


def check_allowance(run: Run, step: str, limits: Limits) -> None:
    """Before a round that is not on record yet."""
    if run.recorded(step) is not None:
        return
    rounds, seconds = run.spent()
    minutes = round(seconds / 60)
    words = tr(
        "This task is not done after {rounds} and {minutes} of work.",
        rounds=tr_count("{count} round", "{count} rounds", rounds),
        minutes=tr_count("{count} minute", "{count} minutes", minutes),
    )
    answers = [(question, answer) for question, answer in run.answered(family=True) if question.kind == "limit"]
    if any(answer.choice == "no" for _, answer in answers):
        raise Declined(words)
    rounds_then, seconds_then = answers[0][0].spent if answers else (0, 0)
    if rounds - rounds_then >= limits.task_rounds or seconds - seconds_then >= limits.task_seconds:
        question = Question(
            kind="limit",
            reason=tr("{words} Should it go on?", words=words),
            spent=(rounds, seconds),
            choices=["once", "no"],
        )
        run.advance()  # or the time since the last step would be given twice
        run.ask(f"{step}/limit", question)
