"""An installation on either tracker, with agents that finish, do nothing, hang or fail.

team = Team(deskhand, model)                # or Team(deskhand, model, paperclip), before the daemon starts
scout = team.agent("Scout", "hang")
item = team.add("Count the chairs", scout)
team.behave(scout, "finish")
team.reaches(item, "done")
team.tracker.pulses()                       # any method of the `Tracker` in use, as a recipe calls it
"""

import base64
import os
import pickle
import re
import signal
import threading
import time
from functools import partial
from types import SimpleNamespace

from app.daemon.team import TeamWing
from app.protocol.items import AddItem, Assignee, Change, ChangeItem, GetItem, NewItem
from app.protocol.messages import Marks
from app.protocol.staff import Position, SaveAgent
from app.protocol.wire import Request
from app.trackers.own.tracker import OwnTracker
from tests.support.model import Reply
from tests.support.waiting import until

REPORTS = {"finish": "It is done.", "block": "I need the key to the store.", "nothing": "I will look into it."}
VERDICTS = {REPORTS["finish"]: "finished", REPORTS["block"]: "blocked"}


class Team:
    def __init__(self, deskhand, model, paperclip=None, settings=""):
        self.deskhand, self.model, self.paperclip = deskhand, model, paperclip
        self.tracker = _Remote(deskhand)
        self._does, self._changed = {}, threading.Condition()
        self._otherwise, model.otherwise = model.otherwise, self._reply
        self.configure(settings)
        start = deskhand.start
        deskhand.start = lambda first=None: start(partial(open_tracker, first))

    def configure(self, settings=""):
        """Each hanging run holds a slot."""
        slots = "" if "[limits]" in settings else "\n[limits]\ntasks_at_once = 8\n"
        self.deskhand.configure(settings + slots + (self.paperclip.settings if self.paperclip else ""), self.model)

    def agent(self, name, does="finish", lead=None):
        """`does` is finish, block, nothing, hang or fail. It gives an `Assignee`, and `lead` is one."""
        if self.paperclip:
            id = self.paperclip.agent(name, does, lead and lead.id)
        else:
            self._does[name] = does
            id = self.deskhand.call(SaveAgent(position=Position(name=name, lead=lead or Assignee()))).id
        return Assignee(kind="agent", id=id, name=name)

    def behave(self, agent, does):
        """From now on, and in a run that hangs."""
        if self.paperclip:
            return self.paperclip.behave(agent.id, does)
        with self._changed:
            self._does[agent.name] = does
            return self._changed.notify_all()

    def add(self, title, assignee=None, **fields):
        return self.deskhand.call(AddItem(item=NewItem(title=title, assignee=assignee or Assignee(), **fields)))

    def change(self, item, **fields):
        return self.deskhand.call(ChangeItem(id=item.id, change=Change(**fields)))

    def full(self, item):
        return self.deskhand.call(GetItem(id=item.id))

    def when(self, item, condition, what=None, seconds=60):
        """Waits until this holds of the `ItemInFull`."""

        def look():
            if condition(found := self.full(item)):
                return found
            return time.sleep(0.3 if self.paperclip else 0)  # a look costs the server as much as a part of a run

        return until(look, seconds, what or item.title)

    def reaches(self, item, status, seconds=60):
        return self.when(item, lambda found: found.item.status == status, f"{item.title}: {status}", seconds)

    def _reply(self, request):
        shown = "\n".join(str(each["content"]) for each in request["messages"])
        if shown.startswith("An agent has worked on an item"):
            report = request["messages"][-1]["content"]
            return next((word for said, word in VERDICTS.items() if said in report), "open")
        name = next((each for each in self._does if re.search(rf"You are {re.escape(each)},", shown)), None)
        if name is None:
            return self._otherwise(request) if callable(self._otherwise) else self._otherwise
        with self._changed:
            self._changed.wait_for(lambda: self._does[name] != "hang", 100)
        return REPORTS.get(self._does[name]) or Reply("There is no such model.", status=404)


class Use(Request[str]):
    """Only a daemon of these tests has this method. Both ways carry a pickle."""

    method = "team.test"
    call: bytes


class _Remote:
    def __init__(self, deskhand):
        self._deskhand = deskhand

    def __getattr__(self, name):
        return partial(self.inside, partial(_call, name))

    def inside(self, work, *values, **options):
        """Awaits `work(ground, ...)` in the daemon. It must be a function that can be imported."""
        reply = self._deskhand.call(Use(call=pickle.dumps((work, values, options))))
        failed, value = pickle.loads(base64.b64decode(reply))
        if failed:
            kind, words, facts = value
            error = kind.__new__(kind)
            error.args, error.__dict__ = words, facts
            raise error
        return value


async def _call(name, ground, *values, **options):
    return await getattr(ground.trackers.current(), name)(*values, **options)


def open_tracker(first=None):
    """In the daemon's process, before it starts."""
    methods = TeamWing.methods

    async def use(ground, request):
        work, values, options = pickle.loads(request.call)
        try:
            outcome = False, await work(ground, *values, **options)
        except Exception as error:
            outcome = True, (type(error), error.args, vars(error))
        return base64.b64encode(pickle.dumps(outcome)).decode()

    TeamWing.methods = lambda wing, name: (
        {name: (Use, partial(use, wing._ground))} if name == Use.method else methods(wing, name)
    )
    if first:
        first()


def die_at_items(folder, before, after):
    """For a daemon's start: it is killed once before the item of one title is stored, and once just after another's."""
    create = OwnTracker.create

    def die_once(when):
        if not (folder / when).exists():
            (folder / when).touch()
            os.kill(os.getpid(), signal.SIGKILL)

    async def dying(tracker, new, key):
        if new.title == before:
            die_once("before")
        item = await create(tracker, new, key)
        if new.title == after:
            die_once("after")
        return item

    OwnTracker.create = dying


async def propose(ground, item):
    """For `tracker.inside`: makes a backlog item a proposal, as if an examination had filed it."""
    from app.workflows.team.proposals.store import Draft, Store

    run = SimpleNamespace(id="examination", marks=Marks(), schedule=None)
    Store(ground.journal, ground.trackers.current().key).add(
        item.id, run, "apollo", "Apollo", Draft(title=item.title), item
    )
