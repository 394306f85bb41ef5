"""The estimates that hold: the company's, and the person's own where that says nothing."""

from collections.abc import Iterator, Mapping
from typing import get_args

from pydantic import ValidationError

from app.base.language import tr
from app.base.phrases import in_a_row
from app.base.problem import Problem
from app.base.sections.value import MOST_MINUTES, MOST_MONEY, Value, Work
from app.protocol.report import Estimates

Changes = Mapping[str, float | str | None]
MONEY = ("hour", "upkeep", "connectors", "connector_call")


def holding(own: Value, company: Value, spent_in: list[str]) -> Estimates:
    """The person's sums count only in the company's currency. While nobody names one, it is that of the models."""
    locked, currency = [*_keys(company)], own.currency
    if _has_money(company):
        locked, currency = list(dict.fromkeys([*locked, "currency"])), company.currency
    elif len(spent_in) == 1 and not _has_money(own):
        currency = spent_in[0]
    if currency != own.currency:
        own = Value(minutes=own.minutes)
    tables = {"rates": own.rates | company.rates, "minutes": own.minutes | company.minutes}
    stated = dict(own) | company.model_dump(exclude_unset=True) | tables | {"currency": currency}
    return Estimates(stated=Value(**stated), locked=locked, spent_in=spent_in)


def to_store(changes: Changes, own: Value, now: Estimates) -> Changes:
    """A sum is stored with its currency. What stood in the file for another currency must not pass for this one."""
    if all(key.startswith("minutes.") for key in changes):
        return changes
    currency = changes.get("currency") or now.stated.currency
    lapsed = [f"rates.{each}" for each in own.rates] if currency != own.currency else []
    set_aside = MONEY if own.currency != now.stated.currency else ()
    return {**dict.fromkeys([*lapsed, *set_aside]), **changes, "currency": currency}


def _has_money(value: Value) -> bool:
    return bool(value.model_fields_set - {"minutes"})


def _keys(value: Value) -> Iterator[str]:
    for name, given in value.model_dump(exclude_unset=True).items():
        yield from (f"{name}.{each}" for each in given) if isinstance(given, dict) else [name]


def check(key: str, given: float | str | None) -> None:
    name, _, part = key.partition(".")
    if name == "minutes" and part not in get_args(Work):
        raise Problem(tr("There is no such sort of work. These exist: {sorts}.", sorts=in_a_row(get_args(Work))))
    if name not in Value.model_fields or bool(part) != (name in ("minutes", "rates")):
        raise Problem(tr("There is no estimate called {key}.", key=key))
    try:
        Value.model_validate({name: {part: 1 if given is None else given} if part else given}, strict=True)
    except ValidationError as error:
        if name == "currency" or error.errors()[0]["loc"][-1] == "[key]":
            raise Problem(tr("Write a currency as three capital letters, such as EUR.")) from None
        if name == "rates":
            raise Problem(tr("A rate must be above 0, and at most {most:,}.", most=MOST_MONEY)) from None
        if name == "minutes":
            raise Problem(tr("A time by hand takes 0 to {most:,} minutes.", most=MOST_MINUTES)) from None
        raise Problem(tr("A cost must be a number from 0 to {most:,}.", most=MOST_MONEY)) from None
