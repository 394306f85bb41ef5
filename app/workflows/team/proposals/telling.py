"""What Slack is owed: each proposal once, and in its thread what has come of it."""

from dataclasses import dataclass

from app.agent.run import Run
from app.base.database import StorageProblem
from app.base.language import tr, tr_later
from app.base.problem import Problem
from app.base.retry import Passing
from app.workflows.posts import SlackPost
from app.workflows.team.ground import Ground
from app.workflows.team.posting import Posting, Unsure
from app.workflows.team.proposals import texts
from app.workflows.team.proposals.people import approvers
from app.workflows.team.proposals.store import LINKED, UNCONFIRMED, Filed, Store

UNSURE = "EXISTS (SELECT 1 FROM unsure_posts WHERE key = 'proposal/' || proposals.id)"
UNPOSTED = f"channel = '' AND (state = 'waiting' OR NOT {UNCONFIRMED} AND {UNSURE}) AND NOT local_only"
"""One that was decided while its post was unsure is looked for too, since its thread would have to be told."""
UNTOLD = f"state IN ('conflict', 'approved', 'rejected', 'overtaken') AND told != state AND {LINKED}"
AT_A_TIME = 10
"""Slack takes one post a second, and reactions should not wait behind many."""
SOURCE = tr_later("the setting team.proposals.channel")
NOT_POSTED, NOT_TOLD = tr("It is not in Slack yet."), tr("Its thread in Slack has not been told yet.")
LEFT = tr("You chose not to post it again, so it can be decided only here.")


@dataclass(frozen=True)
class Telling:
    ground: Ground
    run: Run
    store: Store
    connector: str

    async def announce(self) -> None:
        """All go to one channel, so a sure failure holds for the others too."""
        for each in self.store.overdue(UNPOSTED, AT_A_TIME):
            try:
                await self._announce(each := self.store.get(each.id))
            except StorageProblem:
                raise
            except Problem as problem:
                doing = "" if isinstance(problem, Unsure) else NOT_POSTED
                if not self._failed(each, doing, problem, UNPOSTED if each.state == "waiting" else None):
                    return

    async def answer(self) -> None:
        for each in self.store.overdue(UNTOLD, AT_A_TIME):
            try:
                await self._answer(each := self.store.get(each.id))
            except StorageProblem:
                raise
            except Problem as problem:
                if "thread_not_found" in str(problem):  # somebody has deleted the message
                    self._posting.unsure.end(f"{each.key}/{each.state}")
                    self.store.advance(each.id, ts="")
                elif not self._failed(each, NOT_TOLD, problem, UNTOLD if isinstance(problem, Passing) else None):
                    return

    @property
    def _posting(self) -> Posting:
        return Posting(self.ground, self.run, SOURCE)

    async def _announce(self, filed: Filed) -> None:
        settings = self.ground.settings.last_good().team.proposals
        doubt = self._posting.unsure.get(filed.key)

        def link(post: SlackPost, ts: str) -> None:
            where = {"connector": post.connector, "channel": post.channel, "ts": ts}
            name = post.channel if doubt and post == doubt.post else settings.channel  # which may have changed since
            self.store.advance(filed.id, posted=name.removeprefix("#") if ts else "", **where)
            if not ts:
                self.store.set(filed.id, trouble=LEFT)

        if filed.state == "waiting" and settings.channel:
            listed = approvers(self.ground.journal, settings.approvers)
            post, why = (
                SlackPost(self.connector, settings.channel, filed.key),
                tr("{label} needs a decision.", label=filed.item.label),
            )
            title = tr("Post {label} in #{value}", label=filed.item.label, value=settings.channel.removeprefix("#"))
            await self._posting.post(post, texts.announcement(filed, listed), title, why, link)
        elif not await self._posting.settle(filed.key, link):
            self.store.advance(filed.id)
        self.ground.changed()

    async def _answer(self, filed: Filed) -> None:
        def told(post: SlackPost, ts: str) -> None:
            self.store.advance(filed.id, f"state = '{filed.state}'", told=filed.state)

        if filed.state in ("approving", "rejecting"):  # its conflict has just been decided
            return
        post = SlackPost(filed.connector, filed.channel, f"{filed.key}/{filed.state}", filed.ts)
        why = tr("It says what has come of {label}.", label=filed.item.label)
        if filed.state != "conflict":  # nobody need hear of that any more
            self._posting.unsure.end(f"{filed.key}/conflict")
        await self._posting.post(
            post, texts.reply(filed), tr("Reply to {label} in Slack", label=filed.item.label), why, told
        )
        self.ground.changed()

    def _failed(self, filed: Filed, doing: str, problem: Problem, likewise: str | None) -> bool:
        """Says whether the next is worth a try."""
        alone = not likewise or isinstance(problem, Unsure)
        others = self.store.overdue(likewise) if likewise and not alone else []
        with self.store.journal.database.transaction():
            for each in [*(it for it in others if it.id != filed.id), filed]:  # last, in case it is this one's fault
                self.store.fail(each, doing, problem)
        self.ground.changed()
        return alone
