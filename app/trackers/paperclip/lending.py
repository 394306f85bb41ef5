"""Taking an agent off an issue for one change, and giving it back whatever happens in between.

Paperclip has no other way to comment on a resting issue without starting its agent. What is owed stands on the server
before the agent is taken off, so any desktop that finds the issue unassigned can give it back.
"""

from app.base.problem import Problem
from app.base.retry import Passing
from app.protocol.items import CLOSED, Status
from app.trackers.paperclip.company import Company
from app.trackers.paperclip.rows import Issue, Mark
from app.trackers.paperclip.story import Note, request_id

SET_ASIDE: tuple[Status, ...] = ("backlog", "blocked")
"""A comment would start the agent on these, and its run would make them `in_progress`."""
RESTING = (*SET_ASIDE, *CLOSED)
LENT = "deskhand_lent_issue"
"""The company's log can be searched only by the kind of thing that an entry is about."""
MOST_MARKS = 500


class Lending:
    def __init__(self, company: Company) -> None:
        self._company = company
        self._cleared: dict[str, object] = {}
        """The unassigned issues that are owed no agent, as they were then."""

    async def mark(self, issue: Issue) -> None:
        await self._company.log(issue, "deskhand.agent_taken_off", LENT)

    async def give_back(self, issue: Issue, agent: str | None) -> Issue:
        """Unless somebody has stepped in."""
        if issue.is_assigned or not agent:
            return issue
        request = request_id(f"{issue.id}/{issue.updated_at}", True)
        await self._company.announce(issue, Note(request=request, fields={"assigneeAgentId": agent}, counts=False))
        return await self._company.patch(issue, assigneeAgentId=agent, deferWakeForGoal=issue.status in RESTING)

    async def mended(self, issues: list[Issue]) -> list[Issue]:
        """With the agents that a kill or a lost connection has left off them."""
        doubtful = [it for it in issues if not it.is_assigned and self._cleared.get(it.id) != it.version]
        if not doubtful:
            return issues
        company, mended = self._company, {}
        marks = await company.api.get(list[Mark], f"{company.path}/activity", entityType=LENT, limit=MOST_MARKS)
        marked = {each.entity_id for each in marks}
        for issue in doubtful:
            if issue.id in marked:
                mended[issue.id] = await self._settled(issue)
            self._cleared[issue.id] = issue.version
        return [mended.get(each.id, each) for each in issues]

    async def _settled(self, issue: Issue) -> Issue:
        """An agent that has been terminated since, or a key that may only read, must not hide the issue."""
        try:
            owed = (await self._company.story(issue)).owed()
            return await self.give_back(await self._company.issue(issue.id), owed) if owed else issue
        except Passing:
            raise
        except Problem:
            return issue
