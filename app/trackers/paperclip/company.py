"""One company's issues, agents, people and runs."""

import re
from collections.abc import Sequence
from typing import Any

from app.base.language import tr
from app.base.problem import Problem
from app.protocol.items import STATUSES, Assignee, Item, Status
from app.trackers.paperclip import markdown
from app.trackers.paperclip.api import Api, Missing
from app.trackers.paperclip.rows import Agent, Directory, Entry, Firm, Issue, Remark, Row, Run
from app.trackers.paperclip.story import NOTE, Note, Story
from app.trackers.tracker import Gone

PAGE = 1000
ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
REFERENCE = re.compile(f"{ID.pattern}|[a-z][a-z0-9]*-[0-9]+", re.IGNORECASE | re.ASCII)
MOST_RUNS_KEPT = 1000


class Company:
    def __init__(self, api: Api, id: str) -> None:
        self.api = api
        self.id = id
        self._names: dict[str, str] = {}
        self._ended: dict[str, Run] = {}

    @property
    def path(self) -> str:
        if not ID.fullmatch(self.id):
            raise Problem(
                tr(
                    "In the settings, team.paperclip.company is not a company's id. Choose the company again, on "
                    "the Team page or with `deskhand team paperclip use ADDRESS`."
                )
            )
        return f"/companies/{self.id}"

    async def issues(self, statuses: Sequence[Status] = (), **filters: Any) -> list[Issue]:
        """Paged by id, since one that changes meanwhile would slip between the pages of any other order."""
        query = {"status": ",".join(statuses or STATUSES), "sortField": "id", "sortDir": "asc", "limit": PAGE} | filters
        found: dict[str, Issue] = {}
        while True:
            page = await self.api.get(list[Issue], f"{self.path}/issues", afterId=max(found, default=""), **query)
            before = len(found)
            found |= {issue.id: issue for issue in page}
            if len(found) - before < PAGE:
                return list(found.values())

    async def issue(self, reference: str) -> Issue:
        gone = Gone(tr("There is no item {reference} in Paperclip.", reference=reference))
        if not REFERENCE.fullmatch(reference := reference.strip()):
            raise gone
        try:
            issue = await self.api.get(Issue, f"/issues/{reference}")
        except Missing:  # it says the same to somebody who has lost their place in the company
            await self.api.get(Firm, self.path)
            raise gone from None
        if issue.company_id != self.id:
            raise gone
        return issue

    async def patch(self, issue: Issue, run: str | None = None, /, **fields: Any) -> Issue:
        return await self.api.send(Issue, "PATCH", f"/issues/{issue.id}", run, **fields)

    async def in_flight(self, issue: Issue) -> str | None:
        runs = await self.api.get(list[Run], f"/issues/{issue.id}/live-runs")
        return next((each.id for each in runs if each.status == "running"), None)

    async def announce(self, issue: Issue, note: Note) -> None:
        await self.log(issue, NOTE, "issue", **note.model_dump())

    async def log(self, issue: Issue, action: str, kind: str, **details: Any) -> None:
        entry = {"actorId": "deskhand", "action": action, "entityType": kind, "entityId": issue.id}
        await self.api.send(Row, "POST", f"{self.path}/activity", **entry, details=details)

    async def remarks(self, issue: Issue) -> list[Remark]:
        return await self.api.get(list[Remark], f"/issues/{issue.id}/comments", order="asc")

    async def story(self, issue: Issue) -> Story:
        entries = await self.api.get(list[Entry], f"/issues/{issue.id}/activity")
        by_people = any((each.action, each.actor_type) == ("issue.comment_added", "user") for each in entries)
        return Story(entries, await self.remarks(issue) if by_people else ())

    async def run(self, id: str) -> Run:
        """With why it began and how it failed, which the lists leave out."""
        run = self._ended.get(id) or await self.api.get(Run, f"/heartbeat-runs/{id}")
        if run.finished_at:
            self._ended[id] = run
            if len(self._ended) > MOST_RUNS_KEPT:
                del self._ended[next(iter(self._ended))]
        return run

    async def agents(self) -> dict[str, Agent]:
        """Without those that were terminated."""
        agents = await self.api.get(list[Agent], f"{self.path}/agents")
        self._names |= {each.id: each.name for each in agents}
        return {each.id: each for each in agents}

    async def people(self) -> list[Assignee]:
        users = (await self.api.get(Directory, f"{self.path}/user-directory")).users
        self._names |= {each.principal_id: each.name or each.email or each.principal_id for each in users}
        return [Assignee(kind="person", id=each.principal_id, name=self._names[each.principal_id]) for each in users]

    async def name(self, id: str | None, agent: bool) -> str:
        if id and id not in self._names:
            await (self.agents() if agent else self.people())
        return self._names.setdefault(id or "", tr("A former agent") if agent else tr("A former member"))

    async def item(self, issue: Issue) -> Item:
        assignee = Assignee()
        if id := issue.assignee_agent_id or issue.assignee_user_id:
            agent = bool(issue.assignee_agent_id)
            assignee = Assignee(kind="agent" if agent else "person", id=id, name=await self.name(id, agent))
        return Item(
            id=issue.id,
            label=issue.identifier,
            title=issue.title,
            description=markdown.read(issue.description),
            status=issue.status,
            assignee=assignee,
            created=issue.created_at,
            updated=issue.updated_at,
            started=issue.started_at,
            url=f"{self.api.url}/{issue.identifier.rpartition('-')[0]}/issues/{issue.identifier}",
        )
