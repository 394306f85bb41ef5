"""Socket methods. The daemon imports this at its start."""

from dataclasses import dataclass

from app.base.language import tr
from app.base.problem import Problem
from app.protocol.calendar import ListEvents, Listing
from app.protocol.tasks import Effect
from app.systools.accounts.accounts import Accounts
from app.systools.bench import Bench


@dataclass(frozen=True)
class CalendarMethods:
    bench: Bench
    accounts: Accounts

    async def events(self, request: ListEvents) -> Listing:
        from app.base.zones import zone_named
        from app.systools.calendar.calendars import Calendars, in_order
        from app.systools.calendar.feed import in_file
        from app.systools.calendar.source import Span

        with self.bench.calls.own_command("list_events", Effect.READ, **request.model_dump(mode="json")):
            if request.stop < request.first:
                raise Problem(tr("The range ends on {stop}, which is before it begins.", stop=request.stop))
            if not 1000 <= request.first.year <= request.stop.year <= 9000:
                raise Problem(tr("The range must lie between the years 1000 and 9000."))
            span, calendars = (
                Span(request.first, request.stop, zone_named(request.zone)),
                Calendars(self.bench, self.accounts),
            )
            if request.file:
                listing = await in_file(self.bench, self.bench.guard.resolve(request.file), span, calendars.me, True)
            else:
                listing = await calendars.events(self.accounts.with_calendar(), span, brief=True)
            listing.events = in_order([each for each in listing.events if each.start >= span.since])
            return listing
