"""One Slack post, once, from a task that cannot ask.

A post counts as unsure from before it is sent until its outcome is stored. That outlasts its task, so any later task
looks for it first. Not finding it proves nothing, so only the person can have it made again, in a task of its own.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from app.agent.calls import Cover
from app.agent.failures import for_the_person
from app.agent.run import Run
from app.agent.tools import Check, Result
from app.base.language import tr, tr_later
from app.base.problem import Problem
from app.base.retry import Passing
from app.workflows.meetings.tools import Caller
from app.workflows.posts import SlackPost
from app.workflows.team.ground import Ground
from app.workflows.team.unsure_posts import POST, Doubt, UnsurePosts

ARRIVES_SECONDS = 60
"""Slack's server gives a request up after 20 seconds. Nobody is asked about one that is likely to be on its way."""
LONGEST_WAIT = 24 * 3600
WHY_LOOK = tr("A post was cut off, so it is looked for before it is made again.")
CUT_OFF = tr("Slack did not confirm the post, so Deskhand looks for it.")
ASKED = tr("Slack did not confirm the post, and it was not found. Say on the Tasks page whether to post it again.")
ANSWERED = tr_later("approved after it was cut off")

Settled = Callable[[SlackPost, str], None]
"""Hears where the post is, and its `ts`, or none if the person has chosen to go on without it. What it stores commits
together with the end of the doubt."""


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

    async def post(self, post: SlackPost, text: str, title: str, why: str, settled: Settled) -> None:
        """One try, which raises a `Problem` unless it is settled. `title` names it where the person is asked."""
        unsure, source = self.unsure, self.source
        # What this run has begun itself is on the gate's record, which also knows if it never left.
        if (doubt := unsure.get(post.key)) and doubt.task != self.run.id:
            if await self._found(doubt, settled):
                return None
            if not doubt.answer:
                raise self._asked(doubt, title, text)
            if doubt.answer == "no":
                return unsure.end(post.key, partial(settled, doubt.post, ""))
            source = ANSWERED
        post = POST.validate_json(self.run.value(f"{post.key}/where", lambda: POST.dump_json(post).decode()))
        arguments = {**post.where, "text": self.run.value(f"{post.key}/text", lambda: text)}
        if not self.ground.calls.came_of(post.key):
            unsure.begin(post, self.run)
        how = {"cover": Cover(source, None), "makes": post.key, "look": partial(self._check, post)}
        result = await self._caller.call(post.key, post.tool, arguments, why, optional=True, **how)
        if result.outcome != "allowed":
            unsure.end(post.key)
            raise problem_of(result)
        posted = json.loads(result.text)
        return unsure.end(post.key, partial(settled, replace(post, channel=posted["channel"]), posted["ts"]))

    async def settle(self, key: str, settled: Settled) -> bool:
        """For a post that is no longer needed. Says whether it has turned out to be there, or raises `Unsure`."""
        if (doubt := self.unsure.get(key)) and await self._found(doubt, settled):
            return True
        self.unsure.end(key)
        return False

    @property
    def unsure(self) -> UnsurePosts:
        return UnsurePosts(self.ground)

    @property
    def _caller(self) -> Caller:
        return Caller(self.ground.agent, self.run)

    async def _found(self, doubt: Doubt, settled: Settled) -> bool:
        age = self._age(doubt)
        if ts := await self._look(f"{doubt.post.key}/look/{doubt.answer or 'unasked'}", doubt):
            self.unsure.end(doubt.post.key, partial(settled, doubt.post, ts))
        elif 0 <= age < ARRIVES_SECONDS and not doubt.question:
            raise Unsure(CUT_OFF, ARRIVES_SECONDS - age)
        return bool(ts)

    async def _check(self, post: SlackPost, step: str) -> Check:
        if (doubt := self.unsure.get(post.key)) and (ts := await self._look(step, doubt)):
            return Check(True, json.dumps({"channel": post.channel, "ts": ts}))
        raise Unsure(CUT_OFF)  # the gate would ask at once, and this task cannot

    async def _look(self, step: str, doubt: Doubt) -> str:
        found, ts = await doubt.post.look(self._caller, step, doubt.sent, WHY_LOOK)
        if found.outcome != "allowed":
            raise Unsure(f"{CUT_OFF} {for_the_person(found)}", found.after)
        return ts

    def _asked(self, doubt: Doubt, title: str, text: str) -> Unsure:
        """It is still looked for while the question waits, at pauses that double."""
        if not doubt.question:
            self.unsure.ask(doubt, title, text.partition("\n")[0])
        return Unsure(ASKED, min(self._age(doubt), LONGEST_WAIT))

    def _age(self, doubt: Doubt) -> float:
        return (self.ground.journal.clock() - doubt.sent).total_seconds()
