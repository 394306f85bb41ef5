"""Commands about what Deskhand has been worth."""

from argparse import SUPPRESS
from datetime import date, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from app.base.language import tr
from app.base.problem import Problem
from app.cli.command import Commands, Console, Options, absolute, explained
from app.cli.spending import amount

if TYPE_CHECKING:
    from app.protocol.report import Report
    from app.protocol.reporting import CompanyReport

COSTS = ("hour", "upkeep", "connectors", "connector_call")


def register(commands: Commands) -> None:
    group = commands.group("report", tr("Show efficiency, quality, adoption and return."), default=show)
    first = group.parser.add_mutually_exclusive_group()
    first.add_argument("--days", type=days, metavar="N", help=tr("the last N days; else 30"))
    first.add_argument("--period", type=period, metavar="NAME", help=tr("such as 2027, 2027-Q1 or 2027-01"))
    first.add_argument("--since", type=date.fromisoformat, metavar="YYYY-MM-DD", help=tr("the first day"))
    group.parser.add_argument(
        "--until", type=date.fromisoformat, metavar="YYYY-MM-DD", help=tr("the last day that counts; else today")
    )
    group.parser.add_argument("--export", metavar="FILE", help=tr("write it to an .xlsx or .csv file"))
    group.parser.add_argument("--company", action="store_true", help=tr("everybody's, from the team's server"))
    group.parser.add_argument("--department", metavar="NAME", help=tr("one department's, from the team's server"))
    parser = group.add("estimates", estimates)
    pairs = partial(parser.add_argument, action="extend", nargs="+", type=pair, default=[])
    pairs("--minutes", metavar="SORT=N", help=tr("how long one use takes by hand"))
    parser.add_argument("--currency", type=str.upper, default=SUPPRESS)
    for key in COSTS:
        parser.add_argument(f"--{key.replace('_', '-')}", type=amount, default=SUPPRESS, metavar="AMOUNT")
    pairs("--rate", metavar="CURRENCY=N", help=tr("what one unit of it is worth in yours"))
    group.add("mark", mark, "id").add_argument("verdict", choices=["accepted", "corrected", "failed", "none"])


def days(text: str) -> int:
    if not 0 < int(text) < 10**5:
        raise ValueError(text)
    return int(text)


def period(text: str) -> tuple[date, date]:
    from app.value.calendar import named

    return named(text)


def pair(text: str) -> tuple[str, float | None]:
    name, number = text.split("=")
    return name.strip(), amount(number)


def _chosen_days(options: Options) -> tuple[date | None, date | None]:
    if options.period:
        return options.period[0], min(options.period[1], options.until or date.max)
    if options.days:
        last = min(options.until or date.max, datetime.now().astimezone().date())
        return last - min(timedelta(days=options.days - 1), last - date.min), last
    return options.since, options.until


def show(console: Console, options: Options) -> None:
    from app.protocol.report import GetReport
    from app.value.text import text

    since, until = _chosen_days(options)
    own = not options.company and options.department is None
    if own:
        report = console.call(GetReport(since=since, until=until))
        shown: Report | CompanyReport = report
        said = text(report)
    else:
        shown = _of_company(console, since, until, options.department)
        report, said = shown.report, text(shown.report, shown.budgets)
    if options.export:
        from app.value.sheet import export

        export(report, path := Path(absolute(options.export)))
        said = tr("The report is saved as {path}.", path=path)
    console.show(shown, said)
    if own and report.uses and report.returns.worth is None and not console.as_json:
        console.tell(tr("To state the time by hand and the costs, run `deskhand report estimates`."))


def _of_company(console: Console, since: date | None, until: date | None, name: str | None) -> "CompanyReport":
    from app.base.phrases import in_a_row
    from app.protocol.reporting import GetCompanyReport, department_words

    company = console.call(GetCompanyReport(since=since, until=until))
    if name is None:
        return company
    departments = company.report.departments
    same = [each for each in departments if name.strip().casefold() == department_words(each).casefold()]
    if name not in departments and len(same) != 1:
        names = in_a_row(map(department_words, departments))
        raise Problem(tr("These days have no report for “{name}”. There is one for: {names}.", name=name, names=names))
    name = name if name in departments else same[0]
    budgets = [each for each in company.budgets if each.department == name]
    return company.model_copy(update={"report": departments[name], "budgets": budgets})


@explained(tr("Show or state the time by hand and the costs. `none` takes one back."))
def estimates(console: Console, options: Options) -> None:
    from app.protocol.report import GetEstimates, StateEstimates
    from app.value import telling, words

    changes = {key: getattr(options, key) for key in ("currency", *COSTS) if key in options}
    changes |= {f"minutes.{sort.lower().replace('-', '_')}": minutes for sort, minutes in options.minutes}
    changes |= {f"rates.{currency.upper()}": rate for currency, rate in options.rate}
    now = console.call(StateEstimates(changes=changes) if changes else GetEstimates())
    rows = {f"minutes.{sort}": (name, words.NOTHING) for sort, name in words.SORTS.items() if sort != "background"}
    rows |= {key: (name, words.NOTHING) for key, name in words.COSTS.items()}
    rows |= {key: (name, stated) for key, name, stated in telling.stated(now.stated)}
    locked = tr("Set by your company")
    console.table(now, ((_option(key), *row, locked * (key in now.locked)) for key, row in rows.items()), "")


@explained(tr("Say whether a task's result was right, needed correcting or was of no use."))
def mark(console: Console, options: Options) -> None:
    from app.protocol.report import RateTask
    from app.value.words import OUTCOMES

    rating = console.call(RateTask(id=options.id, verdict=None if options.verdict == "none" else options.verdict))
    console.show(rating, tr("The report counts it as: {outcome}", outcome=OUTCOMES[rating.outcome or "accepted"]))


def _option(key: str) -> str:
    name, _, part = key.partition(".")
    return f"--{'rate' if name == 'rates' else name.replace('_', '-')} {part and f'{part}='}N"
