"""The own tracker's rules: what a write changes, what counts as activity, and when an agent starts and stops."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from app.agent.run import Run
from app.base.language import tr
from app.base.problem import Problem
from app.protocol.items import AT_WORK, CLOSED, Assignee, Change, Item, ItemInFull, NewItem, Status
from app.protocol.staff import NamedAgent
from app.trackers.ground import Ground
from app.trackers.limits import checked_change, checked_item, checked_name
from app.trackers.own.books import Books, By
from app.trackers.tracker import OWN, Overtaken, Pulse

if TYPE_CHECKING:
    from app.trackers.staff.staff import Staff

SET_ASIDE: tuple[Status, ...] = ("backlog", "blocked", *CLOSED)


@dataclass(frozen=True)
class OwnTracker:
    ground: Ground
    books: Books
    staff: Callable[[], "Staff"]
    run: Run | None = None
    """The task whose tool makes the writes."""

    @property
    def key(self) -> str:
        return OWN

    @property
    def name(self) -> str:
        return "Deskhand"

    def within(self, run: Run) -> "OwnTracker":
        return replace(self, run=run)

    async def items(self, statuses: Sequence[Status] = (), search: str = "") -> list[Item]:
        return self.books.listed(statuses, search)

    async def item(self, id: str) -> ItemInFull:
        item, staff = self.books.get(id), self.staff()
        comments = self.books.comments(item.id)
        return ItemInFull(item=item, comments=comments, attempts=staff.attempts(item.id), hold=staff.hold(item))

    async def create(self, new: NewItem, key: str) -> Item:
        item = self.add(new, key)
        self.ground.changed()
        return item

    async def change(self, id: str, change: Change, key: str, automatic: bool = False) -> Item:
        item = self.alter(id, change, key, automatic)
        self.ground.changed()
        return item

    def add(self, new: NewItem, key: str) -> Item:
        """As `create`, within the caller's transaction."""
        with self.books.database.transaction():
            if made := self.books.written(key):
                return made
            assignee = self._known(new.assignee)
            status = new.status or ("backlog" if assignee.kind == "nobody" else "todo")
            item = self.books.add(checked_item(new), status, assignee)
            self.books.note(key, item.id)
            self._pass_mark_on(item.id)
            self._note_start(item)
            if status not in SET_ASIDE and assignee.kind == "agent":
                self.staff().wake(self.books.get(item.id), "assigned", self._root)
        return self.books.get(item.id)

    def alter(self, id: str, change: Change, key: str, automatic: bool = False) -> Item:
        """As `change`, within the caller's transaction."""
        with self.books.database.transaction():
            if made := self.books.written(key):
                return made
            before, change = self.books.get(id), checked_change(change)
            if not change.applies_to(before):
                raise Overtaken(before)
            after = self._write(before, change, automatic)
            self.books.note(key, after.id)
            if (after.title, after.description) != (before.title, before.description):
                self.staff().revised(after, self._root)
            self._direct(before, after, bool(change.comment), automatic)
        return self.books.get(after.id)

    async def pulses(self) -> list[Pulse]:
        vitals, holds = self.staff().vitals(), self.staff().holds()
        pulses = []
        for each in self.books.aged():
            pulse = Pulse(each.item, each.active, each.staged, awaits_person=each.item.status == "in_review")
            if vital := vitals.get(each.item.id):
                pulse = replace(
                    pulse,
                    active=max(each.active, vital.active or each.active),
                    running=vital.running,
                    hold=vital.hold,
                    held=vital.held,
                    awaits_person=vital.awaits_person or pulse.awaits_person,
                    queued=vital.queued,
                    began=vital.began,
                )
            waits_for_agent = each.item.assignee.kind == "agent" and each.item.status in AT_WORK
            if waits_for_agent and not pulse.hold and (hold := holds.get(each.item.assignee.id)):
                pulse = replace(pulse, hold=hold[0], held=hold[1], transferable=True)
            pulses.append(pulse)
        return pulses

    async def agents(self) -> list[NamedAgent]:
        return self.staff().agents()

    async def people(self) -> list[Assignee]:
        return [Assignee(kind="person", id=name, name=name) for name in self._people()]

    async def instruct(self, agent: str, text: str, local_only: bool = False) -> None:
        self.staff().instruct(agent, text, local_only)

    @property
    def _root(self) -> str | None:
        return self.run.root if self.run else None

    def _people(self) -> list[str]:
        return list(dict.fromkeys([self.ground.person(), *sorted(self.books.people(), key=str.casefold)]))

    def _known(self, assignee: Assignee) -> Assignee:
        """A person is their name, spelt as it was the first time."""
        if assignee.kind == "nobody":
            return Assignee()
        if assignee.kind == "agent":
            if agent := self.staff().find(assignee.id or assignee.name):
                return agent
            raise Problem(tr("There is no agent {name}.", name=assignee.name or assignee.id))
        if not (name := checked_name(assignee.id or assignee.name)):
            raise Problem(tr("Name the person whom the item is for."))
        name = next((each for each in self._people() if each.casefold() == name.casefold()), name)
        return Assignee(kind="person", id=name, name=name)

    def _author(self, automatic: bool) -> tuple[str, By]:
        if automatic:
            return self.name, "deskhand"
        agent = self.run and self.staff().acting(self.run)
        return (agent.name, "agent") if agent else (self.ground.person(), "person")

    def _write(self, before: Item, change: Change, automatic: bool) -> Item:
        books, id = self.books, before.id
        if change.title not in (None, before.title):
            books.retitle(id, change.title or "")
        if change.description not in (None, before.description):
            books.describe(id, change.description or "")
        if change.assignee and (assignee := self._known(change.assignee)) != before.assignee:
            books.assign(id, assignee)
        if change.status:
            books.move(id, change.status)
        if change.comment:
            books.comment(id, *self._author(automatic), change.comment)
        if change.title or change.description or change.comment or change.assignee:
            self._pass_mark_on(id)
        after = books.get(id)
        taken_up = before.status in SET_ASIDE and after.status not in SET_ASIDE
        if taken_up or after.assignee != before.assignee or (not automatic and (change.comment or after != before)):
            books.touch(id)
        self._note_start(after)
        return after

    def _pass_mark_on(self, id: str) -> None:
        if self.run and self.run.marks.local_only:
            self.books.keep_local(id)

    def _note_start(self, item: Item) -> None:
        """Only its run says that an agent has started. Of anybody else, the status is all that is known."""
        if item.status == "in_progress" and item.assignee.kind != "agent":
            self.books.begin(item.id)

    def _direct(self, before: Item, after: Item, commented: bool, automatic: bool) -> None:
        staff, moved, reassigned = self.staff(), after.status != before.status, after.assignee != before.assignee
        if "agent" not in (before.assignee.kind, after.assignee.kind):
            return
        if reassigned or (moved and after.status in SET_ASIDE):
            staff.stop(after.id, self._root)
        elif moved and after.status == "in_review" and not (self.run and staff.item_of(self.run) == after.id):
            staff.spare(after.id)
        if moved and after.status not in AT_WORK and not (reassigned and after.status == "in_review"):
            return  # a comment says why it was set aside, and asks for no more work
        if reassigned or (moved and (before.status not in AT_WORK or not commented)):
            staff.wake(after, "assigned", self._root)
        elif commented:
            staff.wake(after, "call" if automatic else "comment", self._root)
