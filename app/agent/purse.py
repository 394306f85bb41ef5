"""The budgets, checked before each call to a model. What the call could cost at most must still fit."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NoReturn

from app.agent.calls import Calls
from app.agent.run import Declined, Run
from app.base.language import tr
from app.base.phrases import in_a_row, sentences
from app.base.problem import Forbidden, Problem
from app.base.sections.models import Budget, Price
from app.models.profile import Profile, cost
from app.models.spending import Limit, Payer, Spending
from app.protocol.messages import Usage
from app.protocol.tasks import Credit, Question

FEWEST_TOKENS = 2000
MOST_TOKENS = 32_000
"""Of a reply. Under a budget each has a limit between the two, by what is left."""


class Overdrawn(Problem):
    def __init__(self, words: str, credit: Credit | None, renewed: datetime | None = None) -> None:
        super().__init__(words)
        self.credit = credit
        """What the person may allow. Past a budget of the company's there is nothing."""
        self.renewed = renewed
        """When the budget that fell short begins anew."""


@dataclass(frozen=True)
class Allowance:
    tokens: int | None = None
    most: float = 0
    """What the call may cost beyond the plain price of its prompt."""


def payer_of(run: Run) -> Payer:
    return Payer(run.owner, run.root, run.schedule, run.staff)


def longest_reply(profile: Profile, wanted: int | None) -> int:
    settings = profile.settings
    return min(wanted or MOST_TOKENS, settings.max_output or max(FEWEST_TOKENS, settings.context_window // 4))


def worst_cost(price: Price, tokens: int, reply: int, time: datetime) -> float:
    usages = Usage(input=tokens, output=reply), Usage(input=tokens, written=tokens, output=reply)
    return max(cost(price, usage, time) for usage in usages)


@dataclass(frozen=True)
class Purse:
    spending: Spending
    budgets: Callable[[], Mapping[str, Budget]]
    monthly: Callable[[str], tuple[float, str] | None]
    """A named agent's own budget and its currency. It holds beside the person's."""
    calls: Calls

    def tight(self, run: Run, profile: Profile) -> str:
        """Names the budget that is past its soft limit."""
        if price := profile.price:
            for limit in self._budgeted(run, price):
                if limit.spent >= limit.amount * self._budget(price).soft:
                    return tr(
                        "{words} is {min:.0%} spent",
                        words=limit.words,
                        min=min(1, limit.spent / limit.amount) if limit.amount else 1,
                    )
        return ""

    async def allow(self, run: Run, profile: Profile, tokens: int, wanted: int | None) -> Allowance:
        """Nothing is awaited between its last look and the call's beginning, so no two see the same money."""
        price = profile.price
        if price and not (price.input or price.output):
            return Allowance(wanted)
        self._check_counted(profile)
        if (words := self._uncounted(run, profile)) and all(each.model != profile.name for each in self._credits(run)):
            raise Overdrawn(tr("{words} Use it for this task anyway?", words=words), Credit(model=profile.name))
        if price is None or not (price.currency in self.budgets() or self._budgeted(run, price)):
            return Allowance(wanted)
        most = longest_reply(profile, wanted)
        while True:
            need = self._worst(price, tokens, min(most, FEWEST_TOKENS))
            limits = self._limits(run, price, need)
            if short := [each for each in limits if each.spent + need > each.amount]:
                self._overdraw(run, price, max(short, key=lambda each: each.firm), need)
            held = {each: self.spending.held(payer_of(run), each) for each in limits}
            left = min((each.amount - each.spent - sum(held[each].values()) for each in limits), default=float("inf"))
            others = {ended for calls in held.values() for ended in calls}
            if left >= self._worst(price, tokens, most) or not others:
                break
            run.progress(tr("Waiting to see what other tasks leave of the budget"))
            await others.pop().wait()
        reading, whole = self._worst(price, tokens, 0), self._worst(price, tokens, most)
        most = most if left >= whole else int(most * (left - reading) / (whole - reading))
        return Allowance(
            most, self._worst(price, tokens, most) - cost(price, Usage(input=tokens), self.spending.clock())
        )

    def ask(self, run: Run, step: str, overdrawn: Overdrawn) -> NoReturn:
        answers = [answer for question, answer in run.answered(family=True) if question.kind == "budget"]
        if any(answer.choice == "no" for answer in answers):
            raise Declined(tr("It would have gone past the budget."))
        question = Question(kind="budget", reason=str(overdrawn), credit=overdrawn.credit, choices=["once", "no"])
        if firm := overdrawn.credit is None:
            question.choices = ["no"]
            self.calls.record_refusal(Forbidden(str(overdrawn)), "budget", run.id)
        # Nobody expects an unanswered chat to go on at midnight, but an agent's item is still to do.
        goes_on = run.staff or (firm and run.schedule)
        run.ask(f"{step}/budget{len(answers)}", question, overdrawn.renewed if goes_on else None)
        raise AssertionError("a question with a new name has no answer")

    def _check_counted(self, profile: Profile) -> None:
        policy, price = self.calls.rules.policy(), profile.price
        if policy.budgets and not (price and price.currency in policy.budgets):
            words = tr(
                "Your company's budget cannot count {name}, since it has no price in {currencies}.",
                name=profile.name,
                currencies=in_a_row(policy.budgets),
            )
            raise policy.refusal(words)

    def _uncounted(self, run: Run, profile: Profile) -> str:
        """Why a budget would not notice what this model costs."""
        currency = profile.price and profile.price.currency
        if (budgets := self.budgets()) and currency not in budgets:
            why = tr("there is no budget in {currency}", currency=currency) if currency else tr("its price is unknown")
            return tr(
                "Your budget cannot count {name}, since {why}. The Models page mends that.", name=profile.name, why=why
            )
        if run.staff and (own := self.monthly(run.staff)) and currency != own[1]:
            why = (
                tr("it costs {currency} and not {own}", currency=currency, own=own[1])
                if currency
                else tr("its price is unknown")
            )
            page = tr("Team") if currency else tr("Models")
            return tr(
                "The agent's budget cannot count {name}, since {why}. The {page} page mends that.",
                name=profile.name,
                why=why,
                page=page,
            )
        return ""

    def _budget(self, price: Price) -> Budget:
        return self.budgets().get(price.currency, Budget())

    def _budgeted(self, run: Run, price: Price) -> list[Limit]:
        limits = self.spending.limits(payer_of(run), price.currency, self._budget(price))
        if run.staff and (own := self.monthly(run.staff)) and own[1] == price.currency:
            spent = self.spending.of_staff(run.staff).get(price.currency, 0)
            return [Limit("staff", price.currency, own[0], spent), *limits]
        return limits

    def _limits(self, run: Run, price: Price, need: float) -> list[Limit]:
        """What the person has allowed this task stands in for all of their own budgets, until it is used up."""
        firm = self._firm(run, price)
        if credit := next((each for each in self._credits(run) if each.currency == price.currency), None):
            spent = self.spending.spent(payer_of(run), price.currency)
            if spent + need <= credit.until:
                return [Limit("task", price.currency, credit.until, spent), *firm]
        return [*self._budgeted(run, price), *firm]

    def _firm(self, run: Run, price: Price) -> list[Limit]:
        budget = self.calls.rules.policy().budgets.get(price.currency, Budget())
        return [replace(each, firm=True) for each in self.spending.limits(payer_of(run), price.currency, budget)]

    def _overdraw(self, run: Run, price: Price, short: Limit, need: float) -> NoReturn:
        budget = self._budget(price)
        shares = [budget.task, budget.day and budget.day / 2, budget.month and budget.month / 20]
        shares += [each.amount / 20 for each in self._budgeted(run, price) if each.span == "staff"]
        more = float(f"{max(min(filter(None, shares), default=0), 2 * need):.2g}")
        until = self.spending.spent(payer_of(run), price.currency) + more
        name = replace(short, amount=float(f"{short.amount:.3g}")).words
        words = tr("The next step could go past {name}, of which {spent:.3g} is spent.", name=name, spent=short.spent)
        if short.firm:
            whom = self.calls.rules.policy().whom_to_ask
            words = sentences(words, tr("Your company sets it, and the task waits until there is more."), whom)
            raise Overdrawn(words, None, short.renewed(self.spending.clock()))
        credit = Credit(currency=price.currency, until=until)
        words = sentences(
            words, tr("May this task spend up to {more:,.12g} {currency} more?", more=more, currency=price.currency)
        )
        raise Overdrawn(words, credit, short.renewed(self.spending.clock()))

    def _credits(self, run: Run) -> list[Credit]:
        """Newest first."""
        return [asked.credit for asked, answer in run.answered(family=True) if asked.credit and answer.choice != "no"]

    def _worst(self, price: Price, tokens: int, reply: int) -> float:
        return worst_cost(price, tokens, reply, self.spending.clock())
