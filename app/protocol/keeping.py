"""A person's data as a whole: exporting it, erasing it, and how long it is kept."""

from typing import Literal

from app.base.language import tr, tr_count
from app.protocol.wire import Data, Request

Sort = Literal["conversations", "runs", "undo", "backups", "usage", "audit"]
SORTS: dict[Sort, str] = {
    "conversations": tr("Conversations and tasks"),
    "runs": tr("Runs of schedules and agents"),
    "undo": tr("Copies for undo"),
    "backups": tr("Backups from upgrades"),
    "usage": tr("Counts and costs"),
    "audit": tr("The audit log"),
}
WORD = "erase"
"""What a program gives to confirm an erasing. A person may also type it in their language."""
GOES = tr(
    "Your conversations, tasks, schedules, memory, accounts, sign-ins and the projects that are on this computer alone "
    "are erased, with their backups, undo copies and audit lines. Unfinished work stops. This cannot be undone."
)


def confirms(typed: str) -> bool:
    return typed.strip().casefold() in (WORD, tr("erase"))


def span(days: float | None) -> str:
    return tr("Until you erase them") if days is None else tr_count("{count} day", "{count} days", round(days))


class Term(Data):
    sort: Sort
    days: float | None
    """How long they are kept, by all rules together. Unset, until the person erases them."""
    most: float | None
    """The longest time that the person can choose."""
    least: int | None = None
    by_company: bool = False
    """The policy sets `most` or `least`."""

    @property
    def rule(self) -> str:
        if not self.by_company:
            return ""
        if self.least and self.most:
            return tr("Your company sets {least} to {most} days.", least=self.least, most=round(self.most))
        if self.least:
            return tr("Your company sets at least {span}.", span=span(self.least))
        return tr("Your company sets at most {span}.", span=span(self.most))


class Holdings(Data):
    name: str
    """Whose data is in use."""
    conversations: int
    terms: list[Term]
    stays: list[str]
    """What erasing would leave, and why."""


class DescribeData(Request[Holdings]):
    """After an erasing, it answers once that is complete."""

    method = "data.describe"


class SetKeep(Request[Holdings]):
    method = "data.keep"
    sort: Sort
    days: int | None


class Exported(Data):
    path: str
    conversations: int
    files: int
    bytes: int
    missing: list[str]
    """What could not be fetched, and why."""

    @property
    def words(self) -> str:
        return " ".join([tr("Your data is in {path}. It is not encrypted.", path=self.path), *self.missing])


class ExportData(Request[Exported]):
    """Writes one .zip file."""

    method = "data.export"
    path: str


class StopExport(Request[None]):
    method = "data.stop_export"


class EraseData(Request[list[str]]):
    """Says what stays. The daemon then ends, and the next one erases before it does anything else."""

    method = "data.erase"
    confirmation: str
