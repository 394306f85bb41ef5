"""One Slack post, once, with nobody there to ask.

A post counts as unsure from before it is sent until its outcome is stored. That outlasts its task, so any later task
looks for it first.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

from pydantic import TypeAdapter

from app.agent.calls import Cover
from app.agent.failures import for_the_person
from app.agent.journal import stamp
from app.agent.run import Run
from app.agent.tools import Check, Result
from app.base.problem import Problem
from app.base.retry import Passing
from app.workflows.meetings.tools import Caller
from app.workflows.posts import SlackPost
from app.workflows.team.ground import Ground

ARRIVES_SECONDS = 60
"""Slack's server gives a request up after 20 seconds. One that is not there so long after has not arrived."""
WHY_LOOK = "A post was cut off, so it is looked for before it is made again."
CUT_OFF = "Slack did not confirm the post, so Deskhand looks for it before it posts again."
LOST = "The post did not arrive, and is made again."
_POST = TypeAdapter(SlackPost)

Arrived = Callable[[SlackPost, str], None]
"""Hears where the post is, and its `ts`. What it stores commits together with the end of the doubt."""


class Unsure(Passing):
    """The post may be there. That says nothing about others."""


def problem_of(result: Result) -> Problem:
    """`Passing` where no other call to Slack would work now either."""
    words = for_the_person(result)
    return Passing(words, result.after) if result.trouble else Problem(words)


@dataclass(frozen=True)
class Posting:
    ground: Ground
    run: Run
    source: str
    """What approves the posts, as the audit log has it."""

    async def post(self, post: SlackPost, text: str, why: str, arrived: Arrived) -> None:
        """One try, which raises a `Problem` unless the post is there."""
        # Once this run has a call of its own for it, the gate settles that on record.
        begun = self.ground.calls.came_of(post.key)
        if not begun and await self.settle(post.key, arrived):
            return
        post = _POST.validate_json(self.run.value(f"{post.key}/where", lambda: _POST.dump_json(post).decode()))
        arguments = {**post.where, "text": self.run.value(f"{post.key}/text", lambda: text)}
        if not begun:
            self._doubt(post)
        how = {"cover": Cover(self.source, None), "makes": post.key, "look": partial(self._check, post)}
        result = await self._caller.call(post.key, post.tool, arguments, why, optional=True, **how)
        if result.outcome != "allowed":
            self._end(post.key)
            raise problem_of(result)
        posted = json.loads(result.text)
        self._end(post.key, partial(arrived, replace(post, channel=posted["channel"]), posted["ts"]))

    async def settle(self, key: str, arrived: Arrived) -> bool:
        """Says whether an unsure post has turned out to be there, or raises `Unsure`."""
        if not (unsure := self._unsure(key)):
            return False
        ts = await self._find(f"{key}/look", *unsure)
        self._end(key, partial(arrived, unsure[0], ts) if ts else None)
        return bool(ts)

    @property
    def _caller(self) -> Caller:
        return Caller(self.ground.agent, self.run)

    async def _check(self, post: SlackPost, step: str) -> Check:
        sent = unsure[1] if (unsure := self._unsure(post.key)) else self.ground.journal.clock()
        if ts := await self._find(step, post, sent):
            return Check(True, json.dumps({"channel": post.channel, "ts": ts}))
        self._end(post.key)
        raise Unsure(LOST)  # the gate would ask before it sent it again, so that is left to the next try

    async def _find(self, step: str, post: SlackPost, sent: datetime) -> str:
        looked = datetime.fromisoformat(self.run.value(f"{step}/time", lambda: stamp(self.ground.journal.clock())))
        found, ts = await post.look(self._caller, step, sent, WHY_LOOK)
        if found.outcome != "allowed":
            raise Unsure(f"{CUT_OFF} {for_the_person(found)}", found.after)
        if not ts and (left := ARRIVES_SECONDS - (looked - sent).total_seconds()) > 0:
            raise Unsure(CUT_OFF, min(left, ARRIVES_SECONDS))
        return ts

    def _unsure(self, key: str) -> tuple[SlackPost, datetime] | None:
        row = self.ground.journal.database.one("SELECT * FROM unsure_posts WHERE key = ?", key)
        return (_POST.validate_json(row["post"]), datetime.fromisoformat(row["sent"])) if row else None

    def _doubt(self, post: SlackPost) -> None:
        journal = self.ground.journal
        journal.database.run(
            "INSERT OR REPLACE INTO unsure_posts VALUES (?, ?, ?, ?)",
            *(post.key, self.run.owner, _POST.dump_json(post).decode(), stamp(journal.clock())),
        )

    def _end(self, key: str, along: Callable[[], None] | None = None) -> None:
        database = self.ground.journal.database
        with database.transaction():
            database.run("DELETE FROM unsure_posts WHERE key = ?", key)
            if along:
                along()
