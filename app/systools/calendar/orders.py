"""Carries out a change: first in the calendar, then by mail where its server tells nobody.

The order is recorded before anything is done, with its ids. After a crash the same order goes on from where it was, so
nothing is created or sent twice.
"""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from typing import Any

from app.agent.tools import Action, Check, CutOff, Result, Scope
from app.base.language import tr
from app.base.problem import Problem
from app.base.zones import zone_named
from app.documents.calendars.wishes import Wish
from app.protocol.accounts import Connected
from app.protocol.tasks import Effect
from app.protocol.wire import Data
from app.systools.calendar import cards, imip, words
from app.systools.calendar.calendars import Calendars
from app.systools.calendar.source import Plan, Source, Stale, Write
from app.systools.mail.addresses import checked, one_line
from app.systools.mail.compose import new_message_id
from app.systools.mail.people import destination
from app.systools.mail.post import Post, check_may_ask

NO_MAIL = tr(
    "This calendar's server tells guests nothing, and no mail account is connected to do it. The person can "
    "add one on the Accounts page."
)
NOT_IN_SENT = tr(
    "The calendar is changed. The mail to {} is not in your Sent folder, but may have gone out all the same. "
    "Running it again sends only that mail."
)
STAYS = tr("The calendar is changed all the same, and {} must still be told.")
UNCLEAR = tr("The event is now neither as it was nor as it was to be. Look at it in your calendar.")


@dataclass
class Draft:
    account: Connected
    wish: Wish
    unknown: list[str] = field(default_factory=list)
    """Addresses that nothing vouches for."""
    remarks: list[str] = field(default_factory=list)
    repeats: str = ""
    repeats_shown: str = ""
    obstacle: str = ""


class Order(Data):
    tool: str
    wish: Wish
    plan: Plan
    mail: str = ""
    """The id of the account that sends its letters."""
    unknown: list[str] = []
    remarks: list[str] = []
    repeats: str = ""
    repeats_shown: str = ""

    @property
    def undoable(self) -> bool:
        return not (self.plan.told or self.plan.lasting)

    @property
    def outcome(self) -> str:
        told = f" Told: {words.people(self.plan.told, len(self.plan.told))}." * bool(self.plan.told)
        repeats = f", repeating {self.repeats}" * bool(self.repeats)
        place = f", in the calendar {words.short(self.wish.new.calendar, 60)}" * (self.wish.verb == "create")
        return " ".join([f"{cards.done(self.wish)}{repeats}{place}.{told}", *self.remarks])


@dataclass(frozen=True)
class Orders:
    calendars: Calendars
    post: Post

    async def action(self, scope: Scope, tool: str, drafted: Callable[[datetime], Awaitable[Draft]]) -> Action:
        """`drafted` gets the time of the call, so that "tomorrow" stays the same while its card waits."""
        check_may_ask(scope)
        accounts, obstacle = self.calendars.accounts, ""
        if not (order := _recorded(scope)):
            said = scope.run.value(f"{scope.step}/now", lambda: self.calendars.bench.clock().isoformat())
            draft = await drafted(datetime.fromisoformat(said).astimezone(zone_named(None)))
            order, obstacle = await self._planned(tool, draft), draft.obstacle
        wish, plan = order.wish, order.plan
        account, mail = accounts.get(plan.write.account), accounts.get(order.mail) if order.mail else None
        guests = [destination(one_line(each.address), each.address not in order.unknown) for each in plan.told]
        own = accounts.target(account).model_copy(update={"caution": plan.lasting * (not guests)})
        sender = (mail or account).address or account.name
        return Action(
            cards.title(wish),
            [*guests, own, *([accounts.target(mail)] if mail and mail.id != account.id else [])],
            partial(self._run, scope, order),
            preview=cards.preview(wish, plan, sender, order.repeats_shown or order.repeats, order.remarks),
            about=" ".join(filter(None, [*(each.caution for each in guests), plan.lasting * (wish.verb == "move")])),
            obstacle=obstacle,
            undoable=order.undoable,
            effect=None if guests else Effect.WRITE,
        )

    async def check(self, scope: Scope, arguments: dict[str, Any]) -> Check:
        if not (order := _recorded(scope)) or scope.run.recorded(f"{scope.step}/unsent"):
            return Check(False)
        if not scope.run.recorded(f"{scope.step}/written"):
            async with self._source(order.plan.write) as source:
                applied = await source.applied(order.plan.write)
            if not applied:
                return Check(applied, UNCLEAR if applied is None else "")
            scope.run.value(f"{scope.step}/written", lambda: "yes")
        for number, letter in enumerate(order.plan.letters):
            step = f"{scope.step}/letter{number}"
            if scope.run.recorded(f"{step}/left"):
                continue
            if not scope.run.recorded(f"{step}/leaving"):
                return Check(False)
            mail, message_id = self.calendars.accounts.get(order.mail), scope.run.recorded(f"{step}/id") or ""
            if not await self.post.was_sent(mail, message_id):
                return Check(words=NOT_IN_SENT.format(words.people(letter.to)))
            scope.run.value(f"{step}/left", lambda: "yes")
        return Check(True, order.outcome)

    async def undo(self, way_back: dict[str, Any]) -> None:
        write = Write(**way_back)
        async with self._source(write) as source:
            await source.undo(write)

    async def _planned(self, tool: str, draft: Draft) -> Order:
        async with self.calendars.source(draft.account) as source:
            plan = await source.plan(draft.wish)
        mail = self.calendars.mail_for(draft.account) if plan.letters else None
        if plan.letters and not mail:
            raise Problem(NO_MAIL)
        if mail:
            await self.calendars.accounts.secret(mail)  # one that is missing is asked for before anything is done
        for guest in (each for letter in plan.letters for each in letter.to):
            checked(guest.address)
        said = {
            "unknown": draft.unknown,
            "remarks": draft.remarks,
            "repeats": draft.repeats,
            "repeats_shown": draft.repeats_shown,
        }
        return Order(tool=tool, wish=draft.wish, plan=plan, mail=mail.id if mail else "", **said)

    async def _run(self, scope: Scope, order: Order) -> Result:
        resumed = bool(_recorded(scope))
        scope.run.value(f"{scope.step}/order", order.model_dump_json)
        async with self._source(order.plan.write) as source:
            if why := scope.run.recorded(f"{scope.step}/unsent"):
                raise await _taken_back(why, order.plan, source)
            if not scope.run.recorded(f"{scope.step}/written"):
                await self._write(scope, order, source, resumed)
                scope.run.value(f"{scope.step}/written", lambda: "yes")
            await self._mail(scope, order, source)
        return Result(text=order.outcome)

    async def _write(self, scope: Scope, order: Order, source: Source, resumed: bool) -> None:
        tracking, write = self.calendars.bench.tracking, order.plan.write

        def note(write: Write) -> None:
            if order.undoable:
                tracking.in_account(scope, order.tool, cards.done(order.wish), write.model_dump(mode="json"))

        note(write)
        try:
            if not (resumed and await source.applied(write)):
                note(await source.apply(write))
        except Problem as problem:
            # The request of the daemon that died can arrive after the look for it.
            if not (resumed and isinstance(problem, Stale) and await source.applied(write)):
                tracking.changes.drop(scope.run.id, scope.step)
                raise

    async def _mail(self, scope: Scope, order: Order, source: Source) -> None:
        run, wish, plan = scope.run, order.wish, order.plan
        text = "\n".join([*cards.facts(wish, order.repeats), *cards.shared(wish, plan) * (len(plan.letters) == 1)])
        for number, letter in enumerate(plan.letters):
            step, sender = f"{scope.step}/letter{number}", self.calendars.accounts.get(order.mail)
            if run.recorded(f"{step}/left"):
                continue
            doubtful = bool(run.recorded(f"{step}/leaving"))
            message_id = run.value(f"{step}/id", partial(new_message_id, sender.address))
            message = imip.mail(letter, sender, cards.subject(wish), text, message_id, self.calendars.bench.clock())
            leaving, left = (partial(run.value, f"{step}/{each}", lambda: "yes") for each in ("leaving", "left"))
            try:
                await self.post.send(sender, message, leaving=leaving, left=left)
            except Problem as problem:
                untold = [each for rest in plan.letters[number:] for each in rest.to]
                if len(untold) < len(plan.told) or doubtful:
                    raise Problem(f"{problem} {STAYS.format(words.people(untold))}") from None
                raise await _taken_back(run.value(f"{scope.step}/unsent", problem.__str__), plan, source) from None

    def _source(self, write: Write) -> Source:
        return self.calendars.source(self.calendars.accounts.get(write.account))


def _recorded(scope: Scope) -> Order | None:
    text = scope.run.recorded(f"{scope.step}/order")
    return Order.model_validate_json(text) if text else None


async def _taken_back(why: str, plan: Plan, source: Source) -> Problem:
    """For a change of which nobody has heard, so that the calendar never claims more than its guests know."""
    with suppress(Problem, CutOff):
        await source.undo(plan.write)
        return Problem(tr("{why} The calendar is as it was.", why=why))
    return Problem(f"{why} {STAYS.format(words.people(plan.told))}")
