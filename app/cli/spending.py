"""Commands about what the models cost."""

from argparse import SUPPRESS, ArgumentTypeError
from datetime import date, datetime

from app.base.language import tr
from app.cli.command import Commands, Console, Options, explained

SPANS = ("task", "day", "month")


def register(commands: Commands) -> None:
    parser = commands.add("usage", usage)
    groups = ["model", "task", "schedule", "person", "department", "day", "call"]
    parser.add_argument("--by", choices=groups, default="model")
    parser.add_argument(
        "--since", type=date.fromisoformat, metavar="YYYY-MM-DD", help=tr("else the first of this month")
    )
    parser.add_argument("--task", metavar="ID", help=tr("only this task"))
    parser = commands.add("budget", budget, "currency")
    for span in SPANS:
        parser.add_argument(f"--{span}", type=amount, default=SUPPRESS, metavar="AMOUNT", help=tr("or none"))


def amount(text: str) -> float | None:
    if "," in text:
        raise ArgumentTypeError(tr("write a number without commas, such as 1200 or 0.5, or none"))
    if text != "none" and not abs(float(text)) < float("inf"):
        raise ValueError(text)
    return None if text == "none" else float(text)


@explained(tr("Show the tokens and cost of your calls to models."))
def usage(console: Console, options: Options) -> None:
    from app.protocol.models import GetSpending

    since = options.since or datetime.now().astimezone().date().replace(day=1)
    found = console.call(GetSpending(by=options.by, since=since, task=options.task))
    rows = ((each.name or tr("(none)"), each.amount, each.tokens, each.why * (options.by == "call")) for each in found)
    console.table(found, rows, tr("No model was called in that time."))


@explained(tr("Show or change the budget in one currency."))
def budget(console: Console, options: Options) -> None:
    from app.protocol.models import ListModels, SetBudget

    currency = options.currency.upper()
    if changes := {span: getattr(options, span) for span in SPANS if span in options}:
        console.call(SetBudget(currency=currency, limits=changes))
    saved = console.call(ListModels()).budgets.get(currency, {})
    limits = {span: saved.get(span) for span in SPANS}
    spans = {"task": tr("{limit} a task"), "day": tr("{limit} a day"), "month": tr("{limit} a month")}
    words = [spans[span].format(limit=f"{limit:.15g}") for span, limit in limits.items() if limit is not None]
    console.show(
        limits, tr("The budget in {currency}: {names}.", currency=currency, names=", ".join(words) or tr("none"))
    )
