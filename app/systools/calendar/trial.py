"""Tries an account's calendar before it is stored."""

from app.base.language import tr
from app.base.problem import Problem
from app.base.zones import zone_named
from app.protocol.accounts import Connected
from app.systools.accounts.accounts import Accounts
from app.systools.bench import Bench
from app.systools.calendar.calendars import Calendars
from app.systools.calendar.source import DAY, Span


async def try_account(bench: Bench, accounts: Accounts, account: Connected, secret: str) -> None:
    """Raises a `Problem` where a CalDAV or .ics account does not work."""
    if not (account.caldav or account.kind == "ics"):
        return
    today = bench.clock().date()
    async with Calendars(bench, accounts).source(account, secret) as source:
        if account.kind == "ics":
            await source.events(Span(today, today + DAY, zone_named("UTC")), brief=True)
        elif not await source.places():
            raise Problem(tr("The server lets you in, but has no calendar for you. Create one there, and try again."))
