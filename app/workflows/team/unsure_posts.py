"""The posts that may or may not be in Slack, and the question to the person about each."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from pydantic import TypeAdapter

from app.agent.calls import IN_DOUBT
from app.agent.journal import Kind, stamp
from app.agent.run import Run
from app.base.database import new_id
from app.base.language import spellings, tr, tr_later
from app.protocol.messages import Marks
from app.protocol.tasks import REPOST, CallCard, Effect, Question, Task
from app.protocol.wire import Data
from app.workflows.posts import SlackPost
from app.workflows.team.ground import Ground

POST = TypeAdapter(SlackPost)

NOT_FOUND = tr("Deskhand has not found it, but it may still arrive. Look for it in Slack.")
AGAIN, LEFT = tr_later("It is looked for once more, and posted unless it is there."), tr("It is not posted again.")
NEEDLESS = tr("It has been found, or is no longer needed.")


@dataclass(frozen=True)
class Doubt:
    post: SlackPost
    sent: datetime
    task: str
    """The one that sent it."""
    question: str
    """The task that asks, once there is one."""
    answer: str
    """`once` or `no`, when that has ended."""


@dataclass(frozen=True)
class UnsurePosts:
    ground: Ground

    def get(self, key: str) -> Doubt | None:
        if (row := self.ground.journal.database.one("SELECT * FROM unsure_posts WHERE key = ?", key)) is None:
            return None
        plain = (row[name] for name in ("task", "question", "answer"))
        return Doubt(POST.validate_json(row["post"]), datetime.fromisoformat(row["sent"]), *plain)

    def begin(self, post: SlackPost, run: Run) -> None:
        journal = self.ground.journal
        journal.database.run(
            "INSERT OR REPLACE INTO unsure_posts (key, owner, post, sent, task) VALUES (?, ?, ?, ?, ?)",
            *(post.key, run.owner, POST.dump_json(post).decode(), stamp(journal.clock()), run.id),
        )

    def end(self, key: str, along: Callable[[], None] | None = None) -> None:
        database = self.ground.journal.database
        with database.transaction():
            for (question,) in database.all("DELETE FROM unsure_posts WHERE key = ? RETURNING question", key):
                if question:
                    self.ground.intake.runner.stop(question, NEEDLESS)
            if along:
                along()

    def ask(self, doubt: Doubt, title: str, opening: str) -> None:
        journal, intake, post = self.ground.journal, self.ground.intake, doubt.post
        card = CallCard(step=post.key, tool=post.tool, arguments=post.where, effect=Effect.SEND, title=title)
        card.reason, card.preview = IN_DOUBT, f"{NOT_FOUND}\n\n{opening}"
        question = Question(
            id=new_id(), kind="unknown", reason=f"{title}: {IN_DOUBT}", calls=[card], choices=["once", "no"]
        )
        kind: Kind[Data] | None = intake.runner.kind(REPOST)
        assert kind
        with journal.database.transaction():
            task = journal.add(kind, Data(), title, Marks(outside_text=True))
            intake.begin_with(task, "again", question)
            journal.database.run("UPDATE unsure_posts SET question = ? WHERE key = ?", task, post.key)
        journal.announce(task)

    def note(self, task: Task) -> None:
        """To stop the task that asks is to say no."""
        answer = "once" if task.answer in spellings(AGAIN) else "no"
        self.ground.journal.database.run("UPDATE unsure_posts SET answer = ? WHERE question = ?", answer, task.id)


def answer_of(run: Run) -> str:
    """The task begins with its question, and so runs only when that is answered."""
    ((_, answer),) = run.answered()
    return LEFT if answer.choice == "no" else tr(AGAIN)
