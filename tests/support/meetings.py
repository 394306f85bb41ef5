"""An installation with every service that a follow-up reaches, each a stand-in behind real MCP.

with Office(with_keyring, model) as office:     # or Office(..., "wecom", "docs") for only these
    task = office.follow_up()                   # waits at the review card
    task = office.answer(task, notice_to="slack:C04")
"""

import json
import sqlite3
from contextlib import ExitStack, closing, suppress
from datetime import UTC, datetime, timedelta
from itertools import count

import docx
import psutil

from app.protocol.client import Disconnected
from app.protocol.conversations import Attachment
from app.protocol.meetings import FollowUp, GetOutcome, Occurrence, RetryFailed
from app.protocol.tasks import Answer, AnswerQuestion, GetTask
from tests.support.minutes import action, decision, taking_minutes
from tests.support.plain_server import PlainServer, text, tool
from tests.support.slack import Slack
from tests.support.tencent_docs import TencentDocs
from tests.support.tencent_meeting import TencentMeeting
from tests.support.waiting import until
from tests.support.wecom import WeCom

LINES = [
    ("Mei Chen", "We have decided to freeze hiring until March."),
    ("Mei Chen", "I will update the Q3 budget by tomorrow."),
    ("Li Wei", "I will call the supplier about the late chairs."),
    ("Tom Baker", "I will book the room for the workshop."),
]
DECISIONS = [decision("Freeze hiring until March", LINES[0][1])]
ACTIONS = [
    action("Update the Q3 budget", LINES[1][1], "Mei Chen", "by tomorrow"),
    action("Call the supplier", LINES[2][1], "Li Wei"),
    action("Book the room", LINES[3][1], "Tom Baker"),
]
TITLES = [each["text"] for each in ACTIONS]
WECOM = {"tasks_to": "wecom", "notice_to": "Budget team"}
MAPPED = {"tasks_to": "issues", "notice_to": "#budget"}
ALL_MADE = ["made"] * 4
MAPPING = """
[meetings.tasks.issues]
title = "Issues"
tool = "tracker__create_issue"
arguments = { project = "OPS", summary = "{title}", body = "{description}", fields = { who = ["{owner_id}"], due = "{due}" } }
url = "issue.link"
find_task = { tool = "tracker__search", arguments = { query = 'text ~ "{marker}"' }, hits = "issues" }
find_person = { tool = "tracker__users", arguments = { like = "{name}" }, name = "display", about = "mail" }
"""  # noqa: E501


def words_in(path):
    document = docx.Document(path)
    cells = [cell.text for table in document.tables for row in table.rows for cell in row.cells]
    return "\n".join([*(each.text for each in document.paragraphs), *cells])


class Tracker(PlainServer):
    """Somebody else's server for tasks. Each new issue takes the first of `faults`: "lost", "no reply", "refused",
    "gateway" (made, with an error), or a function that is called before the reply. Its search is so fuzzy that it
    finds everything."""

    def __init__(self):
        create = tool("create_issue", project="string", summary="string", body="string", fields="object")
        super().__init__(create, tool("search", query="string"), tool("users", like="string"))
        self.issues, self.faults = [], []
        self.people = [{"id": 7, "display": "Mei Chen"}, {"id": 8, "display": "Li Wei", "mail": "li@example.com"}]
        self.replies = {
            "create_issue": self._create,
            "search": lambda request: text({"query": request.called[1]["query"], "issues": self.issues}),
            "users": lambda request: text([it for it in self.people if request.called[1]["like"] in it["display"]]),
        }

    def _create(self, request):
        fault = self.faults.pop(0) if self.faults else None
        if fault not in ("lost", "refused"):
            self.issues.append(request.called[1])
        if callable(fault):
            fault()
        elif fault == "gateway":
            return text("504 from upstream", failed=True)
        elif fault:
            return text("The project is archived.", failed=True) if fault == "refused" else None
        return text(json.dumps({"issue": {"link": f"https://issues.example.com/OPS-{len(self.issues)}"}}))


class Office:
    def __init__(self, deskhand, model, *wanted, groups=("Budget team",)):
        self.deskhand, self.model, self._stack, self._numbers = deskhand, model, ExitStack(), count(1)
        makers = {"meeting": TencentMeeting, "docs": TencentDocs, "tracker": Tracker, "slack": Slack}
        for name, make in {**makers, "wecom": lambda: WeCom(groups)}.items():
            setattr(self, name, service := make() if name in (wanted or [name]) else None)
            if service:
                self._stack.callback(service.close)
        settings = [each.settings() for each in (self.meeting, self.docs) if each]
        settings += [self.tracker.settings("tracker", auth="none"), MAPPING] if self.tracker else []
        deskhand.configure("\n".join(settings), model)
        for each in filter(None, (self.meeting, self.docs)):
            each.sign_in(deskhand)
        for each in filter(None, (self.slack, self.wecom)):
            each.connect(deskhand)
        self.budget = self.docs and self.docs.add("Q3 budget", "sheet")
        self._settings = deskhand.paths.settings.read_text()
        self.clear()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._stack.close()

    def clear(self):
        """As at the beginning, but for the daemon's history. The next meeting is none that it knows."""
        if self.deskhand.paths.database.exists():
            with closing(sqlite3.connect(self.deskhand.paths.database, timeout=30)) as database, database:
                database.executescript("DELETE FROM meeting_texts; DELETE FROM meeting_marks")
                database.execute("UPDATE steps SET result = json_set(result, '$.series', '') WHERE name = 'plan'")
        self.model.otherwise, self.model.replies = taking_minutes(DECISIONS, ACTIONS), []
        self.configure()
        for each in filter(None, (self.slack, self.wecom)):
            each.rest(self.deskhand)
            each.messages.clear()
            each.calls.clear()
        if self.wecom:
            self.wecom.todos.clear()
        if self.tracker:
            self.tracker.issues, self.tracker.faults, self.tracker.status = [], [], None
        if self.meeting:
            self.meeting.sittings.clear()
        if self.docs:
            self.docs.fault = None

    def configure(self, more="", change=str):
        self.deskhand.paths.settings.write_text(change(self._settings) + more)

    def hold(self, lines=LINES, subject="Budget", **how):
        began = datetime.now(UTC) - timedelta(hours=next(self._numbers))
        return self.meeting.hold(subject, lines, began, **how)

    def request(self, sitting=None, lines=LINES, name="Budget 2026-12-01.txt", **options):
        """For a meeting at Tencent Meeting, or else for a file."""
        if sitting:
            return FollowUp(occurrence=Occurrence(code=sitting.code, began=sitting.began), **options)
        file = self.deskhand.file(name, "".join(f"{speaker}: {said}\n" for speaker, said in lines))
        return FollowUp(attachments=[Attachment.of(file)], again=True, **options)

    def follow_up(self, sitting=None, **options):
        return self.rest(self.deskhand.call(self.request(sitting, **options)))

    def answer(self, task, choice="once", values=None, **edits):
        """`edits` are fields of the review."""
        assert task.state == "waiting", task
        review = task.question.review.model_copy(update=edits) if edits else None
        answer = Answer(choice=choice, review=review, values=values or {})
        with suppress(Disconnected):
            self.deskhand.call(AnswerQuestion(id=task.question.id, answer=answer))
        return self.rest(task)

    def retry(self, task, **which):
        return self.rest(self.deskhand.call(RetryFailed(id=task.id, **which)))

    def call(self, request):
        """Starts the daemon again whenever that has died."""

        def answered():
            try:
                return [self.deskhand.call(request)]
            except Disconnected:
                return self.deskhand.disconnect()

        return until(answered)[0]

    def rest(self, task):
        """Waits until it has ended or asks."""

        def resting():
            found = self.call(GetTask(id=task.id))
            return found if found.state not in ("queued", "running") else None

        return until(resting, 90, "the task to rest")

    def kill(self):
        """For a stand-in's hook, which cannot use the test's own connection."""
        daemon = psutil.Process(self.deskhand._forked.pid)
        daemon.kill()
        until(lambda: not daemon.is_running())

    def outcome(self, task):
        return self.call(GetOutcome(id=task.id))

    def states(self, task):
        """Of the tasks, and then of the notice."""
        outcome = self.outcome(task)
        return [*(each.task.state for each in outcome.actions), outcome.notice.state]

    @property
    def tasks(self):
        """The titles of all that exist."""
        todos, issues = self.wecom.todos if self.wecom else [], self.tracker.issues if self.tracker else []
        return [*(each["title"] for each in todos), *(each["summary"] for each in issues)]

    @property
    def notices(self):
        return [message["text"] for each in (self.slack, self.wecom) if each for message in each.messages]
