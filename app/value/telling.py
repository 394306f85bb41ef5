"""A report in words. The page and the command say the same, and neither leaves out a reservation."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.base.language import tr, tr_as, tr_count
from app.base.phrases import in_a_row
from app.base.sections.value import Value
from app.protocol.report import Report
from app.protocol.reporting import DepartmentBudget, department_words
from app.value import words
from app.value.words import NOTHING, duration, money, share

COHORT_WEEKS = (1, 2, 3, 4, 8, 12, 26)
Table = list[list[str]]
"""Its first row names the columns."""


@dataclass(frozen=True)
class Part:
    """One of the four things."""

    title: str
    figure: str
    caption: str
    """What the one `figure` is."""
    facts: list[tuple[str, str]]
    notes: list[str]


def efficiency(report: Report) -> Part:
    time, notes = report.efficiency, []
    if time.saved is None:
        notes.append(tr("Nobody has stated how long this work takes by hand, so no time saved is claimed."))
    else:
        notes.append(tr("Time by hand is as stated, not measured. Only accepted and corrected work saves any."))
        if time.unestimated:
            notes.append(
                tr_count(
                    "{count} use has no stated time by hand, and is left out of the time saved.",
                    "{count} uses have no stated time by hand, and are left out of the time saved.",
                    time.unestimated,
                )
            )
    facts = {words.BY_HAND: time.by_hand, words.TAKEN: time.taken, words.SAVED: time.saved}
    if time.unestimated and time.by_hand is not None and time.saved is not None:  # so that the lines add up
        compared = time.by_hand - time.saved
        facts = {words.BY_HAND: time.by_hand, tr("Time taken by the same work"): compared, words.SAVED: time.saved}
        facts[tr("Time taken by work without an estimate")] = time.taken - compared
    facts[words.WAITED] = time.waited
    return Part(tr("Efficiency"), duration(time.saved), words.SAVED, [(it, duration(facts[it])) for it in facts], notes)


def quality(report: Report) -> Part:
    facts = [(words.OUTCOMES[name], _of_all(count, report)) for name, count in report.quality]
    note = tr("Work that is done counts as accepted until somebody corrects, undoes, repeats or marks it.")
    return Part(tr("Quality"), share(report.quality.accepted, report.uses), tr("Accepted as it was"), facts, [note])


def adoption(report: Report) -> Part:
    use, back = report.adoption, report.retention.share
    facts = [(text, _of_all(getattr(use, name), report)) for name, text in words.STARTERS.items()]
    if report.enrolled > 1:
        facts.append((words.PEOPLE, tr("{part} of {whole}", part=f"{use.people:,}", whole=f"{report.enrolled:,}")))
    facts += [
        (tr("Active days of all people") if report.enrolled > 1 else words.ACTIVE_DAYS, f"{use.active_days:,}"),
        (tr("Weekly retention"), NOTHING if back is None else share(back, 1)),
    ]
    notes = [
        tr("A day is active when a person starts something themselves."),
        tr("Retention needs an active week, and a next one that is over.")
        if back is None
        else tr("Retention is how often an active week is followed by another."),
    ]
    figure, caption = (use.people, words.PEOPLE) if report.enrolled > 1 else (use.active_days, words.ACTIVE_DAYS)
    return Part(tr("Adoption"), f"{figure:,}", caption, facts, notes)


def returns(report: Report) -> Part:
    sums, currency, notes = report.returns, report.estimates.currency, []
    facts = {words.WORTH: sums.worth, words.MODELS: sums.models, words.CONNECTORS: sums.connectors}
    facts |= {words.UPKEEP: sums.upkeep, words.NET: sums.net}
    if sums.worth is None:
        notes.append(tr("The return needs the time by hand, and what an hour of work costs."))
    if sums.unconverted:
        notes.append(
            tr(
                "Models also cost {amounts}. Without a rate to {currency}, that is in no sum and there is no net"
                " return.",
                amounts=in_a_row(money(amount, other) for other, amount in sums.unconverted.items()),
                currency=currency,
            )
        )
    if sums.unpriced_calls:
        notes.append(
            tr_count(
                "{count} call went to a model whose price is not known, so the true cost may be higher.",
                "{count} calls went to models whose price is not known, so the true cost may be higher.",
                sums.unpriced_calls,
            )
        )
    if sums.connectors is None and sums.connector_calls:
        notes.append(
            tr_count(
                "No cost is stated for connectors, which were called {count} time.",
                "No cost is stated for connectors, which were called {count} times.",
                sums.connector_calls,
            )
        )
    if sums.upkeep is None:
        notes.append(tr("No cost is stated for upkeep, so none is counted."))
    listed = [(name, money(amount, currency)) for name, amount in facts.items()]
    figure = f"{sums.net:,.0f} {currency}" if sums.net and abs(sums.net) >= 1000 else money(sums.net, currency)
    return Part(tr_as("on an investment", "Return"), figure, words.NET, listed, notes)


def by_sort(report: Report) -> Table:
    return [
        [tr("Sort of work"), words.USES, words.TAKEN, words.BY_HAND, words.SAVED],
        *(
            [words.SORTS[sort], f"{each.uses:,}", *map(duration, (time.taken, time.by_hand, time.saved))]
            for sort, each in report.sorts.items()
            if each.uses and (time := each.efficiency)
        ),
    ]


def by_department(report: Report) -> Table:
    return [
        [tr("Department"), words.SAVED, words.OUTCOMES["accepted"], words.PEOPLE, words.NET],
        *(
            [
                department_words(name),
                duration(each.efficiency.saved),
                share(each.quality.accepted, each.uses),
                f"{each.adoption.people:,}",
                money(each.returns.net, each.estimates.currency),
            ]
            for name, each in report.departments.items()
        ),
    ]


def budgets(found: Sequence[DepartmentBudget]) -> Table:
    return [
        [tr("Department"), tr("Budget of this month")],
        *([department_words(it.department), it.words] for it in found),
    ]


def by_cohort(report: Report) -> Table:
    """A week that is not over would look like a drop, and is left out."""
    cohorts = report.retention.cohorts if report.enrolled > 1 else []
    over = [each.active if report.until.weekday() == 6 else each.active[:-1] for each in cohorts]
    later = [week for week in COHORT_WEEKS if any(week < len(active) for active in over)]
    return [
        [tr("First active week"), tr("People"), *(tr("Week {number}", number=week) for week in later)],
        *(
            [
                each.week.isoformat(),
                f"{each.active[0]:,}",
                *(share(active[week], active[0]) if week < len(active) else "" for week in later),
            ]
            for each, active in zip(cohorts, over, strict=True)
        ),
    ]


def stated(value: Value) -> list[tuple[str, str, str]]:
    """Each estimate that there is, with its key, its name and its amount."""
    minutes = [
        (f"minutes.{sort}", words.SORTS[sort], tr("{number} min", number=words.number(each)))
        for sort, each in value.minutes.items()
    ]
    sums = [(key, name, getattr(value, key)) for key, name in words.COSTS.items()]
    sums += [(f"rates.{other}", words.rate(other, value.currency), each) for other, each in value.rates.items()]
    return minutes + [(key, name, f"{words.number(it)} {value.currency}") for key, name, it in sums if it is not None]


def is_empty(report: Report) -> bool:
    return not (report.sorts or report.returns.cost)


def _of_all(count: int, report: Report) -> str:
    return tr("{number} ({share})", number=f"{count:,}", share=share(count, report.uses)) if count else "0"
