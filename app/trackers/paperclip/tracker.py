"""One company on a Paperclip server, as a tracker."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from app.base.language import tr
from app.base.problem import Problem
from app.base.sections.team import PaperclipSettings
from app.identity.session import SIGNED_OUT, Session
from app.protocol.items import CLOSED, Assignee, Attempt, Change, Comment, Item, ItemInFull, NewItem, Status
from app.protocol.staff import NamedAgent
from app.trackers.limits import checked_change, checked_item
from app.trackers.paperclip import markdown
from app.trackers.paperclip.agents import attempt, named
from app.trackers.paperclip.api import Api
from app.trackers.paperclip.company import Company
from app.trackers.paperclip.instructions import instruct
from app.trackers.paperclip.lending import Lending
from app.trackers.paperclip.pulses import Pulses
from app.trackers.paperclip.rows import Issue, Remark, Run
from app.trackers.paperclip.story import is_automatic
from app.trackers.paperclip.writing import Writer
from app.trackers.tracker import OPEN, Pulse

VAULT_GROUP = "team/paperclip"
"""A key is named by its server's address, so that no change of the settings sends it to another."""
MOST_ATTEMPTS = 50


async def stored_key(session: Session, url: str) -> str | None:
    if session.signed_out:
        raise Problem(SIGNED_OUT)
    key = await session.vault.get(VAULT_GROUP, url.rstrip("/"))
    return key and session.vault.note(key)


class PaperclipTracker:
    name = "Paperclip"

    def __init__(self, company: Company) -> None:
        self.company = company
        self.key = f"paperclip:{company.id}"
        self._lending = Lending(company)
        self._writer = Writer(company, self._lending)
        self._pulses = Pulses(company)

    @classmethod
    def of(cls, settings: PaperclipSettings, session: Session) -> "PaperclipTracker":
        return cls(Company(Api(settings.url, partial(stored_key, session, settings.url)), settings.company))

    async def items(self, statuses: Sequence[Status] = (), search: str = "") -> list[Item]:
        issues = await self._lending.mended(await self.company.issues(statuses, q=search))
        issues = sorted(issues, key=lambda each: each.updated_at, reverse=True)
        return [await self.company.item(each) for each in issues]

    async def item(self, id: str) -> ItemInFull:
        [issue] = await self._lending.mended([await self.company.issue(id)])
        hold = await self._pulses.hold(issue) if issue.assignee_agent_id and issue.status not in CLOSED else ""
        comments = [await self._comment(each) for each in await self.company.remarks(issue) if not each.deleted_at]
        item, attempts = await self.company.item(issue), await self._attempts(issue)
        return ItemInFull(item=item, comments=comments, attempts=attempts, hold=hold)

    async def create(self, new: NewItem, key: str) -> Item:
        return await self._writer.create(checked_item(new), key)

    async def change(self, id: str, change: Change, key: str, automatic: bool = False) -> Item:
        return await self._writer.change(id, checked_change(change), key, automatic)

    async def pulses(self) -> list[Pulse]:
        listed = await self.company.issues(OPEN, includeBlockedBy=True)
        return await self._pulses.all(await self._lending.mended(listed))

    async def agents(self) -> list[NamedAgent]:
        agents = await self.company.agents()
        found = [named(each, agents.get(each.reports_to or "")) for each in agents.values()]
        return sorted(found, key=lambda each: each.name.casefold())

    async def people(self) -> list[Assignee]:
        return await self.company.people()

    async def instruct(self, agent: str, text: str, local_only: bool = False) -> None:
        if local_only:
            raise Problem(tr("These directives must stay on this computer, so Paperclip does not get them."))
        await instruct(self.company, agent, text)

    async def close(self) -> None:
        await self.company.api.close()

    async def _comment(self, remark: Remark) -> Comment:
        by: Literal["person", "agent", "deskhand", "tracker"]
        text = markdown.read(remark.body)
        if is_automatic(remark):
            by, author, text = "deskhand", "Deskhand", text.removesuffix(markdown.SIGNATURE)
        elif remark.author_agent_id:
            by = "tracker" if remark.authority == "internal_agent_write" else "agent"
            author = await self.company.name(remark.author_agent_id, agent=True)
        elif remark.author_user_id:
            by, author = "person", await self.company.name(remark.author_user_id, agent=False)
        else:
            by, author = "tracker", self.name
        return Comment(id=remark.id, text=text, author=author, by=by, time=remark.created_at)

    async def _attempts(self, issue: Issue) -> list[Attempt]:
        """Paperclip also lists runs that only touched the issue, and those that it dropped because it was closed."""
        runs = await self.company.api.get(list[Run], f"/issues/{issue.id}/runs")
        runs = [each for each in runs if each.issue_id == issue.id and each.error_code != "issue_terminal_status"]
        return [
            attempt(await self.company.run(each.id), await self.company.name(each.agent_id, agent=True))
            for each in sorted(runs, key=lambda each: each.created_at)[-MOST_ATTEMPTS:]
        ]
