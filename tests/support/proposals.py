"""A team with proposals, on either tracker, and with or without Slack."""

import sqlite3
from contextlib import closing, suppress
from functools import partial
from types import SimpleNamespace

from app.base.database import new_id
from app.daemon import views
from app.protocol import launch
from app.protocol.client import Client, Disconnected
from app.protocol.items import NewItem
from app.protocol.messages import Marks
from app.protocol.proposals import CheckProposals, Decide, ListProposals
from app.protocol.tasks import Answer, AnswerQuestion, ListQuestions
from app.workflows.team import posting
from app.workflows.team.proposals import store
from tests.support import mortal, nursery
from tests.support.team import Team, open_tracker
from tests.support.waiting import until

APPROVERS = '["U01", "U02", "U08"]'
"""Mei, Omar and a bot. 王芳 is none."""
NO_WATCHER = "[team.stalls]\non = false\n"


class Council(Team):
    """Reactions are read only on `check`, unless `poll` says otherwise."""

    def __init__(self, deskhand, model, paperclip=None, slack=None, channel="general", poll=3600, arrives=60):
        settings = f'[team.proposals]\nchannel = "{channel}"\napprovers = {APPROVERS}\npoll_seconds = {poll}\n'
        super().__init__(deskhand, model, paperclip, NO_WATCHER + (settings if slack else ""))
        self.slack, self._notices = slack, deskhand.files / "notices"
        self._first = partial(partial, _prepare, self._notices, arrives)
        self._notices.touch()
        start = deskhand.start
        deskhand.start = lambda: start(self._first(None))
        if slack:
            slack.connect(deskhand)

    def call(self, request):
        """Also across a kill."""
        try:
            return self.deskhand.call(request)
        except (Disconnected, OSError):
            self.deskhand.disconnect()
            until(lambda: not launch.supervision(self.deskhand.paths).active())
            return self.deskhand.call(request)

    def propose(self, *titles):
        """As an examination leaves them."""
        return self.tracker.inside(_file, titles)

    def check(self):
        if self.slack:
            self.slack._times.clear()  # as if some time had passed
            (self.deskhand.paths.run / "pace.json").unlink(missing_ok=True)
        return self.call(CheckProposals())

    def decide(self, item, approve=True):
        return self.call(Decide(item=item.id, approve=approve))

    def proposal(self, item):
        return next(each for each in self.call(ListProposals()) if each.item.id == item.id)

    def posts(self, item):
        return [each for each in self.slack.messages if each["text"].startswith(f"Proposal {item.label} ")]

    def posted(self, item):
        until(lambda: self.proposal(item).posted, what=f"the post of {item.title}")
        (message,) = self.posts(item)
        return message

    def thread(self, message):
        return [each["text"] for each in self.slack.messages if each.get("thread_ts") == message["ts"]]

    def agree_to_post_again(self):
        """As a person who has looked in Slack."""
        for question in self.call(ListQuestions()):
            self.call(AnswerQuestion(id=question.id, answer=Answer(choice="once")))

    def notices(self):
        return self._notices.read_text().splitlines()

    def rows(self, sql):
        with closing(sqlite3.connect(self.deskhand.paths.database)) as database:
            return database.execute(sql).fetchall()

    def doom(self, boundary):
        """Gives a new daemon, which dies at this boundary of its commits."""
        deskhand = self.deskhand
        deskhand.disconnect()
        self.kill()
        doomed = deskhand._forked = nursery.start(deskhand.environment, partial(open_tracker, self._first(boundary)))

        def connected():
            with suppress(Disconnected, OSError):
                deskhand._client = Client(deskhand.paths.socket)
            return deskhand._client or not doomed.is_alive()

        until(connected)
        return doomed

    def kill(self):
        """For a stand-in's hook too, which cannot use the test's own connection."""
        self.deskhand._forked.kill()
        until(lambda: not launch.supervision(self.deskhand.paths).active())


def _prepare(notices, arrives, boundary):
    def notify(title, body):
        with notices.open("a") as file:
            file.write(f"{title}: {body}\n")

    views._notify, posting.ARRIVES_SECONDS = notify, arrives
    store.FIRST_WAIT = min(store.FIRST_WAIT, arrives + 0.2)
    if boundary is not None:
        mortal._die_at(boundary)


async def _file(ground, titles):
    tracker, items = ground.trackers.current(), []
    for title in titles:
        id, run = new_id(), SimpleNamespace(id="none", schedule=None, marks=Marks())
        items.append(await tracker.create(NewItem(title=title, status="backlog"), id))
        draft = store.Draft(title=title, text="It would help.", paths=["plan.md"])
        store.Store(ground.journal, tracker.key).add(id, run, "launch", "Launch", draft, items[-1])
    ground.changed()
    return items
