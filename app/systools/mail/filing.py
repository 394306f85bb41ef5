"""The tool that moves and marks mail, and its undo."""

from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import Any, Literal

from app.agent.tools import Action, Check, Result, Scope, Texts, Tool
from app.base.language import tr, tr_as
from app.base.problem import Problem
from app.protocol.messages import Marks
from app.protocol.tasks import Effect
from app.protocol.wire import Data
from app.systools.mail.addresses import one_line
from app.systools.mail.mailbox import Gone, Head, Mailbox, NoFolder, Standing
from app.systools.mail.naming import Naming
from app.systools.mail.post import Post

MOST_FILED = 100
Mark = Literal["read", "unread", "flagged", "unflagged"]
MARKS: dict[Mark | None, dict[str, bool]] = {
    "read": {"unread": False},
    "unread": {"unread": True},
    "flagged": {"flagged": True},
    "unflagged": {"flagged": False},
    None: {},
}


class Filed(Data):
    id: str
    before: Standing
    after: Standing

    @property
    def changed(self) -> list[str]:
        return [name for name, value in self.after if value != getattr(self.before, name)]


@dataclass(frozen=True)
class Filing:
    post: Post
    naming: Naming

    def tools(self) -> list[Tool]:
        return [Tool(Effect.WRITE, self.file_mail, _again, undo=self._undo)]

    async def file_mail(
        self, scope: Scope, mails: Texts, folder: str = "", mark: Mark | None = None, new_folder: bool = False
    ) -> Action:
        """Move mails to a folder, such as archive or trash, or mark them."""
        folder = one_line(folder)
        if not (folder or mark) or not 0 < len(mails) <= MOST_FILED:
            raise Problem(f"Give 1 to {MOST_FILED} mails, and a folder or a mark.")
        named = [await self.naming.meant(scope, each, f"mail{at}") for at, each in enumerate(mails)]
        ids = sorted(set(named), key=lambda id: (self._account(id), id))
        accounts = {each.id: each for each in (self.naming.get(id).account for id in ids)}
        title, words = _titles(len(ids), folder[:60], mark)

        async def plan() -> list[Filed]:
            planned = []
            for account, group in groupby(ids, self._account):
                async with self.post.mailbox(accounts[account]) as mailbox:
                    for id in group:
                        head = await self._head(mailbox, id)
                        try:
                            place = await mailbox.place(folder, head, new_folder) if folder else head.standing.place
                        except NoFolder as error:
                            raise Problem(f"{error} To make it, set new_folder.") from None
                        after = head.standing.model_copy(update={"place": place, **MARKS[mark]})
                        planned.append(Filed(id=id, before=head.standing, after=after))
            return planned

        async def run() -> Result:
            planned = await scope.run.step(f"{scope.step}/filed", list[Filed], plan)
            way_back = {"mails": [each.model_dump() for each in planned]}
            self.post.bench.tracking.in_account(scope, "file_mail", words, way_back)
            left = await self._bring(planned, back=False)
            return Result(text=f"{words}.{f' {left} of them had gone meanwhile.' * bool(left)}", marks=Marks())

        targets = [*map(self.post.accounts.target, accounts.values())]
        return Action(title, targets, run, key=(ids, folder.casefold(), mark), undoable=True)

    async def _undo(self, way_back: dict[str, Any]) -> None:
        planned = [Filed(**each) for each in way_back["mails"]]
        if left := await self._bring(planned, back=True):
            raise Problem(
                tr("{left} of {count} went elsewhere since. Any others are back.", left=left, count=len(planned))
            )

    async def _bring(self, planned: list[Filed], back: bool) -> int:
        """Changes only what the call is about, and may be done twice. It says how many it left alone."""
        left = 0
        for account, group in groupby(planned, lambda each: self._account(each.id)):
            async with self.post.mailbox(self.post.accounts.get(account)) as mailbox:
                for each in group:
                    try:
                        left += not await self._bring_one(mailbox, each, back)
                    except Gone:
                        left += 1
        return left

    async def _bring_one(self, mailbox: Mailbox, filed: Filed, back: bool) -> bool:
        head = await self._head(mailbox, filed.id)
        if back and "place" in filed.changed and head.standing.place not in (filed.before.place, filed.after.place):
            return False
        goal = partial(getattr, filed.before if back else filed.after)
        wanted = head.standing.model_copy(update={name: goal(name) for name in filed.changed})
        if wanted != head.standing:
            self.naming.moved(filed.id, await mailbox.file(head, wanted))
        return True

    async def _head(self, mailbox: Mailbox, id: str) -> Head:
        return await mailbox.head(self.naming.get(id).ref)

    def _account(self, id: str) -> str:
        return self.naming.get(id).account.id


async def _again(scope: Scope, arguments: dict[str, Any]) -> Check:
    """Filing that was cut off simply goes on."""
    return Check(False)


def _titles(count: int, folder: str, mark: Mark | None) -> tuple[str, str]:
    """Of the step, and of what it did."""
    mails = tr("{count} mails", count=count) if count > 1 else tr("a mail")
    marks = {"read": tr_as("a mail", "read"), "unread": tr("unread"), "flagged": tr("flagged")}
    said = {"mails": mails, "folder": folder, "mark": marks.get(mark or "", tr("unflagged"))}
    if not folder:
        return tr("Mark {mails} as {mark}", **said), tr("Marked {mails} as {mark}", **said)
    if not mark:
        return tr("Move {mails} to {folder}", **said), tr("Moved {mails} to {folder}", **said)
    return (
        tr("Move {mails} to {folder} and mark as {mark}", **said),
        tr("Moved {mails} to {folder} and marked as {mark}", **said),
    )
