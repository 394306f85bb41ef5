"""Writes that happen once, to a server that checks no expectation and wakes an agent at the slightest cause."""

import asyncio
from dataclasses import dataclass
from typing import Any

from app.base.problem import Problem
from app.protocol.items import CLOSED, Assignee, Change, Item, NewItem, Status
from app.trackers.paperclip import markdown
from app.trackers.paperclip.agents import is_assignable, trouble
from app.trackers.paperclip.company import Company
from app.trackers.paperclip.rows import Issue, Row
from app.trackers.paperclip.story import NOTE, TEXTS, Note, request_id
from app.trackers.tracker import Overtaken

SET_ASIDE: tuple[Status, ...] = ("backlog", "blocked")
"""A comment would start the agent on these, and its run would make them `in_progress`."""
RESTING = (*SET_ASIDE, *CLOSED)
LONGEST_REASON = 1000
NO_ASSIGNEE = "In Paperclip, only an item with an assignee can be in progress. Give it to somebody."

Fields = dict[str, Any]


@dataclass(frozen=True)
class Writer:
    company: Company

    async def create(self, new: NewItem, key: str) -> Item:
        assignee = await self._known(new.assignee)
        status = new.status or ("backlog" if assignee.kind == "nobody" else "todo")
        later = assignee.kind == "agent" and status == "blocked"
        issue = await self.company.api.send(
            Issue,
            "POST",
            f"{self.company.path}/issues",
            title=markdown.defused(new.title),
            description=markdown.written(new.description),
            idempotencyKey=f"deskhand:{request_id(key, False)}",
            allowDuplicate=True,  # or an open issue with the same title would be given instead
            **_moving(status, assignee),
            **_assigning(Assignee() if later else assignee),
        )
        return await self.company.item(await self._hand_over(issue, assignee.id, key) if later else issue)

    async def change(self, id: str, change: Change, key: str, automatic: bool) -> Item:
        issue, request = await self.company.issue(id), request_id(key, automatic)
        story = await self.company.story(issue)
        if note := story.made(request):
            return await self.company.item(await self._hand_over(issue, note.returns_to, key))
        item = await self.company.item(issue)
        if any(each.client_request_id == request for each in story.remarks):
            return item
        if not change.applies_to(item):
            raise Overtaken(item)
        # Once begun, it goes to its end even if the caller stops waiting: the agent may be off the issue meanwhile.
        return await asyncio.shield(self._make(issue, item, change, key, automatic))

    async def _make(self, issue: Issue, item: Item, change: Change, key: str, automatic: bool) -> Item:
        assignee, status = change.assignee or item.assignee, change.status or item.status
        if reassigned := (assignee.kind, assignee.id) != (item.assignee.kind, item.assignee.id):
            assignee = await self._known(assignee)
        moved, fields = status != item.status, _texts(item, change)
        if moved or (reassigned and status == "in_progress"):
            fields |= _moving(status, assignee, change.comment)
        if not (fields or reassigned or change.comment):
            return item
        if status in CLOSED:
            wakes = reassigned
        else:
            wakes = status in SET_ASIDE and bool(change.comment or moved or (reassigned and status == "blocked"))
        aside = wakes and assignee.kind == "agent" and is_assignable((await self.company.agents()).get(assignee.id))
        if reassigned or aside:
            fields |= _assigning(Assignee() if aside else assignee)
        request = request_id(key, automatic)
        if fields:
            counts = not automatic or (status not in RESTING and (reassigned or item.status in RESTING))
            await self._announce(issue, request, fields, counts, assignee.id if aside else None)
        if change.assignee:
            fields = _assigning(assignee) | fields
        if change.comment:
            text = markdown.written(change.comment) + markdown.SIGNATURE * automatic
            fields |= {"comment": text, "commentClientRequestId": request}
            if status in RESTING:
                fields["status"] = status  # or the comment would reopen it
        changed = await self._patch(issue, **fields)
        closed_meanwhile = changed.replaced if changed.replaced in CLOSED and changed.replaced != item.status else None
        undone = closed_meanwhile and (closed_meanwhile not in change.expected if change.expected else not moved)
        if undone:
            changed = await self._patch(issue, status=closed_meanwhile)
        item = await self.company.item(await self._hand_over(changed, assignee.id if aside else None, key))
        if undone and change.expected:
            raise Overtaken(item)
        return item

    async def _hand_over(self, issue: Issue, agent: str | None, key: str) -> Issue:
        """Gives it to the agent without waking that, unless this was done before or somebody has stepped in."""
        request, fields = request_id(f"{key}/hand-over", True), {"assigneeAgentId": agent}
        if not agent or issue.assignee_agent_id or issue.assignee_user_id:
            return issue
        if (await self.company.story(issue)).made(request):
            return issue
        await self._announce(issue, request, fields, False)
        return await self._patch(issue, **fields, deferWakeForGoal=issue.status in RESTING)

    async def _announce(self, issue: Issue, request: str, fields: Fields, counts: bool, to: str | None = None) -> None:
        named = {name: None if name in TEXTS else it for name, it in fields.items() if name != "unblockDescriptor"}
        note = Note(request=request, fields=named, counts=counts, returns_to=to)
        entry = {"actorId": "deskhand", "action": NOTE, "entityType": "issue", "entityId": issue.id}
        await self.company.api.send(Row, "POST", f"{self.company.path}/activity", **entry, details=note.model_dump())

    async def _patch(self, issue: Issue, **fields: Any) -> Issue:
        return await self.company.api.send(Issue, "PATCH", f"/issues/{issue.id}", **fields)

    async def _known(self, assignee: Assignee) -> Assignee:
        if assignee.kind == "agent":
            if not (agent := (await self.company.agents()).get(assignee.id)):
                raise Problem(f"There is no agent {assignee.name or assignee.id} in Paperclip.")
            if not is_assignable(agent):
                raise Problem(trouble(agent))
        if assignee.kind == "person" and all(each.id != assignee.id for each in await self.company.people()):
            raise Problem(f"{assignee.name or assignee.id} is no member of the company in Paperclip.")
        return assignee


def _texts(item: Item, change: Change) -> Fields:
    fields = {}
    if change.title and change.title != item.title:
        fields["title"] = markdown.defused(change.title)
    if change.description is not None and change.description != item.description.strip():
        fields["description"] = markdown.written(change.description, item.description)
    return fields


def _moving(status: Status, assignee: Assignee, comment: str = "") -> Fields:
    if status == "in_progress" and assignee.kind == "nobody":
        raise Problem(NO_ASSIGNEE)
    if status != "blocked":
        return {"status": status}
    reason = markdown.written(comment)[:LONGEST_REASON].strip() or "Decide how this goes on."
    return {"status": status, "unblockDescriptor": {"owner": "board", "action": reason}}


def _assigning(assignee: Assignee) -> Fields:
    ids = {assignee.kind: assignee.id}
    return {"assigneeAgentId": ids.get("agent"), "assigneeUserId": ids.get("person")}
