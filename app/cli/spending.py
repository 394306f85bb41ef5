"""Commands about what the models cost."""

from datetime import date, datetime

from app.cli.command import Commands, Console, Options

SPANS = ("task", "day", "month")


def register(commands: Commands) -> None:
    parser = commands.add("usage", usage)
    groups = ["model", "task", "schedule", "person", "department", "day", "call"]
    parser.add_argument("--by", choices=groups, default="model")
    parser.add_argument("--since", type=date.fromisoformat, metavar="YYYY-MM-DD", help="else the first of this month")
    parser.add_argument("--task", metavar="ID", help="only this task")
    parser = commands.add("budget", budget, "currency")
    for span in SPANS:
        parser.add_argument(f"--{span}", type=float, metavar="AMOUNT")


def usage(console: Console, options: Options) -> None:
    """Show the tokens and cost of your calls to models."""
    from app.protocol.models import GetSpending

    since = options.since or datetime.now().astimezone().date().replace(day=1)
    found = console.call(GetSpending(by=options.by, since=since, task=options.task))
    rows = ((each.name or "(none)", each.amount, each.tokens, each.why * (options.by == "call")) for each in found)
    console.table(found, rows, "No model was called in that time.")


def budget(console: Console, options: Options) -> None:
    """Set the budget in one currency. A limit that is left out is lifted."""
    from app.protocol.models import SetBudget

    request = SetBudget(currency=options.currency, limits={span: getattr(options, span) for span in SPANS})
    console.call(request)
    limits = [f"{amount:g} a {span}" for span, amount in request.limits.items() if amount is not None]
    console.show(request, f"The budget in {options.currency.upper()}: {', '.join(limits) or 'none'}.")
