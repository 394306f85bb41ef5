"""What Microsoft Graph and Google Calendar have in common: events as JSON, which the service expands and announces."""

from abc import abstractmethod
from collections.abc import AsyncIterator
from typing import Any

from app.base.language import tr
from app.base.problem import Problem
from app.documents.calendars.wishes import Wish, distinct
from app.protocol.accounts import Connected
from app.protocol.calendar import Event, Guest, Listing
from app.systools.accounts.api import Api, Rejected
from app.systools.calendar.source import Place, Source, Span, Stale, placed

Json = dict[str, Any]
MOST_EVENTS = 50_000
ASKED_AT_ONCE = 20
"""Graph tells the time of no more people in one call."""
RESETS = tr("Occurrences that were changed or cancelled singly may be reset, and that cannot be undone.")


class Service(Source):
    def __init__(self, account: Connected, api: Api) -> None:
        super().__init__(account)
        self._api = api
        self._held.push_async_exit(api)

    async def events(self, span: Span, brief: bool = False) -> Listing:
        listing = Listing()
        for place in await self.places():
            async for event in self._events(place, span):
                listing.events.append(placed(event, place))
                if len(listing.events) > MOST_EVENTS:
                    raise Problem(
                        tr(
                            "There are more than {most_events:,} events on those days. Ask for fewer days.",
                            most_events=MOST_EVENTS,
                        )
                    )
        return listing

    @abstractmethod
    def _events(self, place: Place, span: Span) -> AsyncIterator[Event]: ...

    async def _get(self, url: str, **options: Any) -> Json | None:
        try:
            return dict((await self._api.call("GET", url, **options)).json())
        except Rejected as error:
            if error.status in (404, 410):
                return None
            raise

    async def _change(self, method: str, url: str, etag: str = "", **options: Any) -> Json:
        try:
            reply = await self._api.call(method, url, headers={"If-Match": etag} if etag else {}, **options)
        except Rejected as error:
            raise Stale() if error.status in (409, 412) or (etag and error.status in (404, 410)) else error from None
        return dict(reply.json()) if reply.content else {}


def told(wish: Wish, there: list[Guest]) -> list[Guest]:
    if wish.verb == "decline":
        return [wish.old.organizer] if wish.old.organizer else []
    return distinct([*there, *wish.added])


def batches(addresses: list[str]) -> list[list[str]]:
    return [addresses[at : at + ASKED_AT_ONCE] for at in range(0, len(addresses), ASKED_AT_ONCE)]


def only(raw: Json, *names: str) -> Json:
    return {name: raw[name] for name in names if raw.get(name) is not None}
