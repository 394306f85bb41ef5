"""What goes to the company's server, and what that makes of it. `docs/reporting.md` has the rules."""

from datetime import date, datetime
from typing import Literal

from app.base.language import tr
from app.base.phrases import sentences
from app.protocol.report import Report
from app.protocol.wire import Data, Request

OTHERS = ""
"""Names the people who have no department, and in a report also those whose department is too small to be shown."""


def department_words(name: str) -> str:
    return name or tr("Everyone else")


class Standing(Data):
    """What the server says of a person."""

    department: str
    budgets: dict[str, float]
    """Of the department, for a month, by currency."""
    viewer: bool
    """Whether they may see the company's report."""

    @property
    def words(self) -> str:
        if not self.department:
            return tr("The server knows no department for you.")
        return tr("The server counts you in the department {name}.", name=self.department)

    @property
    def budget_words(self) -> str:
        amounts = ", ".join(f"{amount:,.10g} {currency}" for currency, amount in self.budgets.items())
        return tr("You share a budget of {amounts} a month.", amounts=amounts) if amounts else ""


class Parcel(Data):
    """One request to the server."""

    kind: Literal["counts", "budget"]
    url: str
    body: str
    """Byte for byte. Besides it, the request carries only the person's token."""
    time: datetime | None = None
    outcome: Literal["allowed", "failed", "unknown"] | None = None
    detail: str = ""
    """These three are of one that was sent."""

    @property
    def words(self) -> str:
        what = (
            tr("Counts and costs")
            if self.kind == "counts"
            else tr("Your share of the department's budget (sums in millionths)")
        )
        if self.time is None:
            return what
        time = self.time.astimezone().strftime("%Y-%m-%d %H:%M")
        if self.outcome == "allowed":
            return tr("{what}, received at {time}", what=what, time=time)
        return tr("{what}, sent at {time} and not confirmed", what=what, time=time)


class Disclosure(Data):
    server: str | None = None
    """None, where the policy has nothing sent."""
    standing: Standing | None = None
    problem: str = ""
    """Why nothing gets through just now."""
    last: list[Parcel] = []
    next: list[Parcel] = []
    """As things stand now. Further work changes them."""

    @property
    def about(self) -> list[str]:
        if self.server is None:
            return [tr("No counts or costs are sent to your company.")]
        sent = tr(
            "Your company's policy has counts and costs sent to {server}, under your sign-in. Nothing that you write, "
            "read or name is among them.",
            server=self.server,
        )
        return [sent, *([sentences(self.standing.words, self.standing.budget_words)] if self.standing else [])]

    @property
    def parts(self) -> list[tuple[str, list[Parcel], str]]:
        """Each with its heading, and its words for when it is empty."""
        last = tr("Sent last"), self.last, tr("Nothing was sent yet.")
        coming = tr("To be sent next"), self.next, tr("Nothing is waiting to be sent.")
        return [last, coming] if self.server else []


class DepartmentBudget(Data):
    """In this month."""

    department: str
    currency: str
    amount: float | None
    spent: float
    held: float
    """Set aside on desktops, which have not said yet whether they spent it."""

    @property
    def words(self) -> str:
        if self.amount is None:
            return tr("{spent:,.2f} {currency} spent, with no budget", spent=self.spent, currency=self.currency)
        return tr(
            "{spent:,.2f} of {amount:,.2f} {currency} spent, and {held:,.2f} set aside",
            spent=self.spent,
            amount=self.amount,
            currency=self.currency,
            held=self.held,
        )


class CompanyReport(Data):
    report: Report
    smallest: int
    """No department with fewer people is shown by itself."""
    budgets: list[DepartmentBudget]


class Disclose(Request[Disclosure]):
    """It sends nothing."""

    method = "reporting.show"


class ReportNow(Request[Disclosure]):
    method = "reporting.send"


class GetCompanyReport(Request[CompanyReport]):
    """For those whom the server names as viewers."""

    method = "reporting.report"
    since: date | None = None
    until: date | None = None
