"""When an agent's run starts and stops. The tracker calls this within the transaction that changes an item."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta

from app.agent.conversations import ADDED, title_of
from app.agent.journal import Kind, Origin
from app.agent.run import Run
from app.base.database import new_id
from app.base.language import tr
from app.base.problem import Problem
from app.protocol.conversations import Entry
from app.protocol.events import Changed
from app.protocol.items import AT_WORK, Assignee, Attempt, Item, Status
from app.protocol.messages import Marks, Message
from app.protocol.staff import NamedAgent
from app.protocol.tasks import Effect, Task
from app.trackers.ground import Ground
from app.trackers.staff import telling
from app.trackers.staff.books import Books
from app.trackers.staff.door import Assignment
from app.trackers.staff.holds import MOST_IN_A_CHAIN, WITHOUT_END, Holds
from app.trackers.staff.roster import Roster, as_assignee
from app.trackers.staff.runs import Cause, Runs, Stored
from app.trackers.staff.vitals import Vital, standing, vitals

RESTING: tuple[Status, ...] = ("in_review", "blocked")
"""Only a person's or an agent's word starts a run on these."""
DESKHAND = "Deskhand"


class Staff:
    def __init__(self, ground: Ground, books: Books, kind: Kind[Assignment]) -> None:
        self.ground = ground
        self.books = books
        self.roster = Roster(ground)
        self.runs = Runs(ground.journal)
        self._holds = Holds(ground.journal)
        self._kind = kind
        self._untold = False

    def wake(self, item: Item, cause: Cause, by_run: str | None = None, model: str | None = None) -> None:
        """`item` is as the change has left it, and `by_run` the task whose tool made the change."""
        if item.status not in AT_WORK + (() if cause == "call" else RESTING) or item.assignee.kind != "agent":
            return
        source, live = self.runs.of_task(by_run), self.runs.live(item.id)
        if source is None and cause != "call":
            self._holds.lift(item.id)
        agent = self.roster.find(item.assignee.id)
        if agent is None or self._holds.since(item.id):
            return
        if agent.paused or (live and live.staff != agent.id):  # the last agent's run has yet to hand it over
            if cause != "call":
                self.runs.owe(item.id)
            if agent.paused:
                return
        if live and cause == "call" and self._hangs(live):
            self._stop(live, tr("It hung, so a new run took its place."))
        elif live:
            if cause != "call" and live.task != by_run:
                self._tell(live, item)
            if source is None and cause != "call":
                self.runs.note(live.task, chain=new_id())
            return
        if cause == "call":
            source = self.runs.newest("item = ?", item.id)
        chain = source.chain if source else new_id()
        if self.runs.length(chain) < MOST_IN_A_CHAIN:
            self._start(item, agent, cause, chain, model)
        else:
            self._holds.put(item.id)
            self.books.report(item.id, DESKHAND, "tracker", WITHOUT_END, None, False)

    def revised(self, item: Item, by_run: str | None = None) -> None:
        """A new title or description reaches a run that is under way, and starts none."""
        if (live := self.runs.live(item.id)) and live.task != by_run:
            self._tell(live, item, revised=True)

    def stop(self, item: str, by_run: str | None = None) -> None:
        """A run that hands over or closes its own item may still say what it did. The next begins after it."""
        if self.runs.of_task(by_run) is None:
            self._holds.lift(item)
        self.runs.owe(item, False)
        if (live := self.runs.live(item)) and live.task != by_run:
            self._stop(live, tr("Its item was moved, or given to somebody else."))

    def spare(self, item: str) -> None:
        """It has gone to review. A run under way may finish, but one that began now would put it back in progress."""
        self.runs.owe(item, False)
        if (live := self.runs.live(item)) and not live.started:
            self._stop(live, tr("Its item went to review before it began."))

    def dismiss(self, agent: str, why: str) -> None:
        for live in self.runs.select("staff = ? AND live", agent):
            self._stop(live, why)
            if live.again or not live.started:
                self.runs.owe(live.item)

    def resume(self, agent: str) -> None:
        for item in sorted(self.books.assigned(agent), key=lambda each: each.created):
            if (item.status in AT_WORK or self.runs.is_owed(item.id)) and not self._holds.since(item.id):
                self.wake(item, "assigned")

    def again(self, task: Task, model: str | None) -> Task:
        id = Assignment.model_validate_json(self.ground.journal.input(task.id)).item
        item = self.books.get(id)
        with self.ground.calls.own_command("run_item", Effect.WRITE, item=item.label):
            with self.ground.journal.database.transaction():
                self.wake(item, "assigned", model=model)
            if (live := self.runs.live(id)) is None:
                raise Problem(
                    self.hold(item) or tr("{label} is no longer an agent's to do. See the Team page.", label=item.label)
                )
        self.ground.changed()
        return self.ground.journal.get(live.task)

    def find(self, named: str) -> Assignee | None:
        return as_assignee(agent) if (agent := self.roster.find(named)) else None

    def acting(self, run: Run) -> Assignee | None:
        return self.find(run.staff) if run.staff else None

    def item_of(self, run: Run) -> str | None:
        return stored.item if (stored := self.runs.of_task(run.root)) else None

    def instruct(self, agent: str, text: str, local_only: bool = False) -> None:
        self.roster.instruct(agent, text, local_only)

    def agents(self) -> list[NamedAgent]:
        spending = self.ground.agent.board.purse.spending
        agents = [standing(self.roster.with_grants(each), self.runs) for each in self.roster.all()]
        for each in agents:
            each.spent = spending.of_staff(each.id)
            each.tokens, each.unpriced = spending.tokens_of_staff(each.id)
        return agents

    def attempts(self, item: str) -> list[Attempt]:
        """Oldest first."""
        return [each.attempt for each in reversed(self.runs.select("item = ?", item))]

    def vitals(self) -> dict[str, Vital]:
        """Of the items that have a live run or are held."""
        return vitals(self.runs, self._holds)

    def holds(self) -> dict[str, tuple[str, datetime]]:
        """Of the agents that start no run: why, and since when."""
        return self.roster.paused()

    def hold(self, item: Item) -> str:
        if item.assignee.kind != "agent" or item.status not in AT_WORK + RESTING:
            return ""
        return WITHOUT_END if self._holds.since(item.id) else self.holds().get(item.assignee.id, ("",))[0]

    def afterwards(self, tell: Callable[[], object]) -> None:
        """Once the open transaction is over. If it was rolled back, there is nothing to tell of."""

        def told() -> None:
            with suppress(Problem):
                tell()

        asyncio.get_running_loop().call_soon(told)

    def _start(self, item: Item, agent: NamedAgent, cause: Cause, chain: str, model: str | None) -> None:
        """An agent's runs on one item share a conversation, so each knows what the last has done and sent."""
        journal, conversations = self.ground.journal, self.ground.agent.conversations
        title = title_of(tr("{name} on {label}: {title}", name=agent.name, label=item.label, title=item.title))
        last = self.runs.newest("item = ? AND +staff = ?", item.id, agent.id)
        if last and last.project == agent.project:
            conversation = last.conversation
        else:
            conversation = conversations.add(title, scheduled=True)
            if agent.project:
                conversations.put_in(conversation, agent.project)
        origin = Origin(key=f"{item.id}/{new_id()}", project=agent.project, agent=agent.name, staff=agent.id)
        assignment = Assignment(item=item.id, model=model or agent.model)
        marks = self.roster.directives(agent.id)[1] | Marks(local_only=item.local_only)
        task = journal.add(self._kind, assignment, title, marks, conversation, origin)
        self.runs.add(task, item.id, agent.id, cause, chain)
        self.runs.owe(item.id, False)
        self.ground.intake.runner.wake()
        if not self._untold:  # once, since resuming an agent can start thousands
            self._untold = True
            self.afterwards(self._announce)

    def _announce(self) -> None:
        self._untold = False
        self.ground.publish(Changed(what="tasks"))

    def _stop(self, live: Stored, why: str) -> None:
        self.runs.note(live.task, live=False)
        self.ground.intake.runner.stop(live.task, why)

    def _tell(self, live: Stored, item: Item, revised: bool = False) -> None:
        """The model reads it before its next step. A run that has yet to read the item finds it there."""
        if live.heard is None or live.staff != item.assignee.id:
            return
        comments, agent = self.books.comments(item.id), self.ground.agent
        if text := telling.added(item, comments[live.heard :], revised):
            if item.local_only:
                agent.gate.places.keep_here(live.conversation)
            entry = Entry(message=Message(role="user", text=text))
            stored = agent.conversations.store(live.conversation, live.task, ADDED + new_id(), entry)
            self.runs.note(live.task, heard=len(comments), again=True)
            self.afterwards(lambda: agent.conversations.announce(live.conversation, stored))

    def _hangs(self, live: Stored) -> bool:
        """The watcher calls after a heartbeat without a change. A run that reads and thinks is then left to it."""
        patience = timedelta(minutes=self.ground.settings.last_good().team.stalls.heartbeat_minutes / 2)
        quiet = self.ground.journal.clock() - max(live.stirred, live.resumed or live.stirred)
        return live.at_work and quiet > patience
