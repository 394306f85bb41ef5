"""The cards of a task that the department's budget holds up. No answer to them gives it more."""

from app.agent.department import Wanted
from app.agent.purse import Overdrawn
from app.base.language import tr
from app.base.phrases import sentences
from app.base.policy import Policy
from app.base.problem import Problem
from app.protocol.tasks import Credit


def used_up(amount: float, currency: str, held: bool, policy: Policy) -> Overdrawn:
    limit = f"{amount:,.10g} {currency}"
    if held:
        words = tr(
            "What is left of your department's budget for this month ({limit}) is set aside for work on other "
            "computers. This task goes on by itself when some of that comes back, or the budget is raised.",
            limit=limit,
        )
    else:
        words = tr(
            "Too little is left of your department's budget for this month ({limit}). This task goes on by itself "
            "when the budget is raised, or next month.",
            limit=limit,
        )
    return _card(words, policy.whom_to_ask)


def uncounted(wanted: Wanted, policy: Policy) -> Overdrawn:
    if currency := wanted.currency:
        words = tr(
            "{name} costs {currency}, and your department has no budget in that.", name=wanted.model, currency=currency
        )
    else:
        words = tr("Your department's budget cannot count {name}, since its price is unknown.", name=wanted.model)
    return _card(words, policy.whom_to_ask)


def unchecked(wanted: Wanted, problem: Problem) -> Overdrawn:
    words = tr("This task waits until your department's budget for {name} can be checked.", name=wanted.model)
    return _card(words, str(problem))


def _card(*words: str) -> Overdrawn:
    return Overdrawn(sentences(*words), Credit(department=True))
