"""`deskhand forge report` and `deskhand forge budget`, for whoever has the server's database."""

import math
from datetime import date
from pathlib import Path
from typing import Any

from app.base.language import tr
from app.base.problem import Problem
from app.forge.usage.books import Books
from app.forge.usage.people import EVERY
from app.forge.usage.wire import MOST_MILLIONTHS, UNIT
from app.protocol.reporting import DepartmentBudget
from app.value.text import text

MOST = MOST_MILLIONTHS // UNIT


def day(typed: str | None) -> date | None:
    try:
        return date.fromisoformat(typed) if typed else None
    except ValueError:
        raise Problem(tr("Write a day as YYYY-MM-DD.")) from None


def report(books: Books, since: str, until: str, file: str = "") -> tuple[Any, str]:
    made = books.report(day(since), day(until))
    if file:
        from app.value.sheet import export

        export(made.report, Path(file))
        return made.model_dump(mode="json"), tr("The report is saved as {file}.", file=file)
    return made.model_dump(mode="json"), text(made.report, made.budgets)


def budget(books: Books, *words: str) -> tuple[Any, str]:
    """With a department, a currency and an amount it sets one first."""
    notes = []
    if words:
        if len(words) != 3:
            raise Problem(
                tr("Give a department, a currency and an amount, such as: deskhand forge budget Sales USD 500")
            )
        department, currency, amount = words
        if not (len(currency) == 3 and currency.isascii() and currency.isalpha()):
            raise Problem(tr("Write a currency as three letters, such as USD."))
        if not books.budgets.set(department, currency.upper(), _amount(amount)):
            notes.append(
                tr(
                    "Nobody of {department} has reported yet. Check that it is spelt as in people's tokens.",
                    department=department,
                )
            )
    found = list(books.budgets.all().values())
    lines = [*map(_line, found)] or [tr("No department has a budget, or has spent anything this month.")]
    return [each.model_dump() for each in found], "\n".join([*lines, *notes])


def _amount(typed: str) -> float | None:
    if typed.lower() == "none":
        return None
    try:
        amount = float(typed)
    except ValueError:
        amount = math.nan
    if not 0 <= amount <= MOST:
        raise Problem(
            tr(
                "Write an amount up to {most} with no separator but a decimal point, such as 1500.50, or none.",
                most=MOST,
            )
        )
    return amount


def _line(budget: DepartmentBudget) -> str:
    if budget.department == EVERY:
        return tr(
            "Each department without its own: {amount:,.2f} {currency}", amount=budget.amount, currency=budget.currency
        )
    return f"{budget.department or tr('People without a department')}: {budget.words}"
