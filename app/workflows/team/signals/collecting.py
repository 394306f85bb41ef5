"""Collects what is new in the chosen channels. A round over one channel is three listings:

    history since its mark → older threads, for their latest reply → the replies of each thread that has new ones

A page's messages and the place after it commit together, and the page leaves the journal in the same transaction.
"""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from app.base.database import StorageProblem
from app.base.language import tr
from app.base.problem import Problem
from app.protocol.signals import Channel
from app.protocol.slack import CURSOR_EXPIRED
from app.workflows.team.signals.heard import time_of, ts_of
from app.workflows.team.signals.server import Server, Unreached, named
from app.workflows.team.signals.store import Place, Round, Store

MOST_EXPIRIES = 5
NONE_CHOSEN = tr("No channel is chosen. Choose some on the Team page, or with: deskhand team sources --choose NAME")
KEPT = tr("What has been read is kept, and the next reading goes on from there.")
NOT_IN = tr("You are in no Slack channel {}. It may have been archived or renamed.")


async def collect(server: Server, store: Store) -> list[str]:
    """Gives notes. A channel that cannot be read holds up no other."""
    settings = server.ground.settings.read().team.signals
    if not settings.channels:
        raise Problem(NONE_CHOSEN)
    listed, places = await server.channels(), store.places()
    found = {given: named(listed, given) for given in settings.channels}
    chosen = {each.id: each for each in found.values() if each}
    store.forget(places.keys() - chosen.keys() - {each.id for each in left(places, [*found])})
    notes = [NOT_IN.format(called(places, given)) for given, channel in found.items() if not channel]
    read = 0
    for channel in chosen.values():
        place = places.get(channel.id) or Place(channel=channel.id, name="")
        place.name = channel.name
        try:
            await _Channel(server, store, place, timedelta(days=settings.days)).read()
            read += 1
        except Unreached as problem:
            raise Problem(f"{problem} {KEPT}") from None
        except Problem as problem:
            if isinstance(problem, StorageProblem):
                raise
            notes.append(tr("#{name} could not be read. {problem}", name=channel.name, problem=problem))
    if not read:
        raise Problem(" ".join(notes))
    return notes


def left(places: dict[str, Place], given: list[str]) -> list[Channel]:
    """Those among the chosen that have been read before, whether or not Slack lists them now."""
    known = [Channel(id=each.channel, name=each.name) for each in places.values()]
    return [channel for each in given if (channel := named(known, each))]


def called(places: dict[str, Place], given: str) -> str:
    return next((f"#{each.name}" for each in left(places, [given])), given)


@dataclass(frozen=True)
class _Channel:
    server: Server
    store: Store
    place: Place
    reach: timedelta

    async def read(self) -> None:
        """Finishes an earlier task's round first, and then makes its own."""
        place = self.place
        while place.round or place.task != self.server.run.id:
            await self._turn_page(place.round or self._begin())

    def _begin(self) -> Round:
        place, now = self.place, ts_of(self.server.ground.journal.clock())
        place.round = Round(since=self._back_from(min(place.looked or now, now)), until=now)
        place.task = self.server.run.id
        with self.store.database.transaction():
            self.store.save(place)
            self.store.recall_threads(place.channel, place.round.since)
        return place.round

    async def _turn_page(self, round: Round) -> None:
        place, run, page = self.place, self.server.run, None
        step, doing = f"{place.channel}/page{place.pages}", tr("Reading #{name}", name=place.name)
        if count := self.store.count([place.channel]):
            doing += tr(" ({count:,} so far)", count=count)
        try:
            page = await self.server.read(step, *self._request(round), doing)
        except Problem as problem:
            if CURSOR_EXPIRED not in str(problem):
                raise
            if len(run.noted(f"/{place.channel}/expired")) >= MOST_EXPIRIES:
                raise Problem(tr("Slack keeps losing its place in the list. Try again later.")) from None
        with self.store.database.transaction():
            if page is None:
                run.value(f"page{place.pages}/{place.channel}/expired", str)
                round.cursor = ""
            else:
                self._take(round, page)
            place.pages += 1
            self.store.save(place)
            self.server.forget(step)

    def _request(self, round: Round) -> tuple[str, dict[str, str]]:
        place = self.place
        asked = {"channel": place.channel, "cursor": round.cursor, "oldest": round.since, "latest": round.until}
        if round.listing == "history":
            return "read_history", asked | {"oldest": place.mark or round.since}
        if round.listing == "threads":
            return "list_threads", asked | {"latest": ts_of(time_of(place.mark) + timedelta(microseconds=1))}
        due = self.store.due_thread(place.channel)
        assert due
        return "read_replies", asked | {"ts": due[0], "oldest": due[1]}

    def _take(self, round: Round, page: dict[str, Any]) -> None:
        channel, lines = self.place.channel, page.get("messages", ())
        self.store.add(channel, page)
        threads = [(each["ts"], each["latest_reply"]) for each in page.get("threads", ())]
        if round.listing == "history":  # a reply that was sent to the channel too shows its thread, however old
            threads += [(each["thread"], each["ts"]) for each in lines if each["thread"]]
        for ts, latest in threads:
            self.store.note_thread(channel, ts, latest, round.since)
        round.top, round.cursor = max([round.top, *(each["ts"] for each in lines)]), page["cursor"]
        if not round.cursor:
            self._end_listing(round)

    def _end_listing(self, round: Round) -> None:
        place, ended = self.place, round.listing
        if ended == "history":
            round.newest = max(round.top, place.mark)
        elif ended == "replies":
            self.store.finish_thread(place.channel, round)
        round.listing = "threads" if ended == "history" and place.mark > round.since else "replies"
        due = self.store.due_thread(place.channel)
        round.top, round.thread = "", due[0] if due else ""
        if round.listing == "replies" and not due:
            place.mark, place.looked, place.round = round.newest, round.until, None
            self.store.drop_threads(place.channel, self._back_from(round.until))

    def _back_from(self, ts: str) -> str:
        return ts_of(time_of(ts) - self.reach)
