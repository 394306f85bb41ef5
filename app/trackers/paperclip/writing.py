"""Writes that happen once, to a server that checks no expectation and wakes an agent at the slightest cause."""

import asyncio
from dataclasses import dataclass
from typing import Any

from app.base.language import tr
from app.base.problem import Problem
from app.protocol.items import CLOSED, Assignee, Change, Item, NewItem, Status
from app.trackers.paperclip import markdown
from app.trackers.paperclip.agents import is_assignable, trouble
from app.trackers.paperclip.company import Company
from app.trackers.paperclip.lending import RESTING, SET_ASIDE, Lending
from app.trackers.paperclip.rows import Issue
from app.trackers.paperclip.story import TEXTS, Note, request_id
from app.trackers.tracker import Overtaken

LONGEST_REASON = 1000
NO_ASSIGNEE = tr("In Paperclip, only an item with an assignee can be in progress. Give it to somebody.")

Fields = dict[str, Any]


@dataclass(frozen=True)
class Writer:
    company: Company
    lending: Lending

    async def create(self, new: NewItem, key: str) -> Item:
        await self._check(assignee := new.assignee)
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
        if later:
            issue = await self.lending.give_back(issue, (await self.company.story(issue)).owed(assignee.id))
        return await self.company.item(issue)

    async def change(self, id: str, change: Change, key: str, automatic: bool) -> Item:
        [issue], request = await self.lending.mended([await self.company.issue(id)]), request_id(key, automatic)
        story, item = await self.company.story(issue), await self.company.item(issue)
        if note := story.made(request):
            if story.undid_closing(note):
                raise Overtaken(item)
            return item
        if any(each.client_request_id == request for each in story.remarks):
            return item
        if not change.applies_to(item):
            raise Overtaken(item)
        fields, note = await self._planned(item, change, request, automatic)
        if not (fields or change.comment):
            return item
        if change.assignee:  # the same one again wakes nobody, but says whom the comment is for
            fields = _assigning(change.assignee) | fields
        if change.comment:
            text = markdown.written(change.comment) + markdown.SIGNATURE * automatic
            fields |= {"comment": text, "commentClientRequestId": request}
            if item.status in RESTING:
                fields.setdefault("status", item.status)  # or the comment would reopen it
        # A comment beside a run is kept for afterwards, and would reopen the issue if the run finishes it after all.
        # One that is filed under that run wakes nobody.
        stays = not change.assignee or change.assignee.id == item.assignee.id
        run = await self.company.in_flight(issue) if automatic and change.comment and stays else None
        # Once begun, it goes to its end even if the caller stops waiting: the agent may be off the issue meanwhile.
        return await asyncio.shield(self._make(issue, change, fields, note, run))

    async def _planned(self, item: Item, change: Change, request: str, automatic: bool) -> tuple[Fields, Note]:
        """The fields that differ, and the note that announces them."""
        assignee, status = change.assignee or item.assignee, change.status or item.status
        if reassigned := (assignee.kind, assignee.id) != (item.assignee.kind, item.assignee.id):
            await self._check(assignee)
        moved, fields = status != item.status, _texts(item, change)
        if moved or (reassigned and status == "in_progress"):
            fields |= _moving(status, assignee, change.comment)
        wakes = (reassigned and status in ("blocked", *CLOSED)) or (status in SET_ASIDE and (moved or change.comment))
        aside = wakes and assignee.kind == "agent" and is_assignable((await self.company.agents()).get(assignee.id))
        if reassigned or aside:
            fields |= _assigning(Assignee() if aside else assignee)
        return fields, Note(
            request=request,
            fields={name: None if name in TEXTS else it for name, it in fields.items() if name != "unblockDescriptor"},
            counts=not automatic or (status not in RESTING and (reassigned or item.status in RESTING)),
            expected=list(change.expected),
            returns_to=assignee.id if aside else None,
        )

    async def _make(self, issue: Issue, change: Change, fields: Fields, note: Note, run: str | None) -> Item:
        """Somebody may close the issue between the read and the write. The answer shows that, and it is put back."""
        if note.returns_to:
            await self.lending.mark(issue)
        if note.fields:
            await self.company.announce(issue, note)
        changed = await self.company.patch(issue, run, **fields)
        met = changed.replaced
        unwanted = met not in change.expected if change.expected else change.status is None
        if reopened := met in CLOSED and met != issue.status and unwanted:
            changed = await self.company.patch(issue, status=met)
        item = await self.company.item(await self.lending.give_back(changed, note.returns_to))
        if reopened and change.expected:
            raise Overtaken(item)
        return item

    async def _check(self, assignee: Assignee) -> None:
        if assignee.kind == "agent":
            if not (agent := (await self.company.agents()).get(assignee.id)):
                raise Problem(tr("There is no agent {name} in Paperclip.", name=assignee.name or assignee.id))
            if not is_assignable(agent):
                raise Problem(trouble(agent))
        if assignee.kind == "person" and all(each.id != assignee.id for each in await self.company.people()):
            raise Problem(tr("{name} is no member of the company in Paperclip.", name=assignee.name or assignee.id))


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
