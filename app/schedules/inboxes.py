"""How far each schedule has got in the inboxes. That is stored, so mail that comes while Deskhand is off counts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from app.base.database import Database
from app.base.problem import Problem
from app.protocol.schedules import NewMail, When


class News(Protocol):
    """The person's inboxes. Only it can read a mark."""

    def accounts(self) -> list[str]: ...

    async def next(self, account: str, stored: str | None, when: When) -> tuple[NewMail | None, str]: ...

    async def example(self, when: When) -> NewMail | None: ...


@dataclass(frozen=True)
class Look:
    mail: NewMail | None
    marks: dict[str, str]
    """Those that have moved, by account. They are stored together with the mail's run."""
    trouble: Problem | None = None


class Inboxes:
    news: Callable[[], News]
    """The daemon sets it."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def now(self, when: When) -> dict[str, str]:
        """The marks for a schedule that begins: what is there is not new."""
        if when.kind != "mail":
            return {}
        look = await self._look({}, when)
        if look.trouble and not look.marks:
            raise look.trouble
        return look.marks

    async def look(self, schedule: str, when: When) -> Look:
        rows = self._database.all("SELECT account, mark FROM mail_marks WHERE schedule = ?", schedule)
        return await self._look(dict(map(tuple, rows)), when)

    def begin(self, schedule: str, marks: dict[str, str]) -> None:
        self._database.run("DELETE FROM mail_marks WHERE schedule = ?", schedule)
        self.advance(schedule, marks)

    def advance(self, schedule: str, marks: dict[str, str]) -> None:
        for account, mark in marks.items():  # it may have been removed meanwhile
            sql = "INSERT OR REPLACE INTO mail_marks SELECT ?, id, ? FROM accounts WHERE id = ?"
            self._database.run(sql, schedule, mark, account)

    async def _look(self, stored: dict[str, str], when: When) -> Look:
        marks, trouble = {}, None
        try:
            news = self.news()
            accounts = news.accounts()
        except Problem as problem:
            return Look(None, {}, problem)
        for account in accounts:
            try:
                mail, mark = await news.next(account, stored.get(account), when)
            except Problem as problem:
                trouble = problem
                continue
            if mark != stored.get(account):
                marks[account] = mark
            if mail:
                return Look(mail, marks, trouble)
        return Look(None, marks, trouble)
