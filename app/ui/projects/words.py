"""How projects are put, for people who have never heard of Git."""

import re

from PySide6.QtCore import QLocale, QUrl

from app.base.language import spoken, tr, tr_as, tr_count
from app.base.phrases import sentences
from app.protocol.forge import Change, FileChange
from app.protocol.projects import Folder, Project, Saved
from app.ui.words import when

CHAT = re.compile(r"(?<=, )chat ([0-9a-f]{12})\b")
"""In the source of an entry of memory."""
ROLES = {"owner": tr("Owner"), "writer": tr("Writer"), "reader": tr("Reader")}
STATES = {
    "stopped": ("failed", tr("Stopped")),
    "offline": ("unknown", tr("Offline")),
    "syncing": ("step", tr_as("at work", "Syncing")),
    "unsaved": ("step", tr("Changes will be saved in a moment")),
    "synced": ("allowed", tr("Synced")),
}
"""With their icons, the gravest first."""


def who(change: Change) -> str:
    person = change.name or change.person
    return tr("Deskhand for {person} ({agent})", person=person, agent=change.agent) if change.agent else person


def who_and_when(change: Change) -> str:
    return f"{who(change)} · {when(change.time)}"


def without_ids(text: str) -> str:
    return CHAT.sub(tr("in a chat"), text).replace("(Source: ", tr("(Source: "))


def files(count: int) -> str:
    """Nothing is said of none."""
    return tr_count("{count} file", "{count} files", count) if count else ""


def verb(file: FileChange) -> str:
    return (
        tr_as("a file", "Added")
        if not file.before
        else tr_as("a file", "Changed")
        if file.after
        else tr_as("a file", "Deleted")
    )


def size(count: int) -> str:
    return QLocale(spoken()).formattedDataSize(count, 1, QLocale.DataSizeFormat.DataSizeSIFormat)


def place(server: str) -> str:
    return tr("on {server}", server=QUrl(server).authority() or server) if server else tr("on this computer")


def state(folder: Folder) -> str:
    share = f" ({folder.share:.0%})" if folder.state == "syncing" and folder.share is not None else ""
    words = f"{STATES[folder.state][1]}{share}"
    return tr("{state}, {files} left out", state=words, files=files(len(folder.left_out))) if folder.left_out else words


def standing(project: Project) -> tuple[str, str]:
    """An icon and a few words, for the folder that is worst off."""
    if project.gone:
        return "failed", tr("No longer synced")
    if not project.folders:
        return (
            ("unknown", tr("Not reachable just now"))
            if project.problem
            else ("skipped", tr("No folder on this computer"))
        )
    worst = min(project.folders, key=lambda each: (list(STATES).index(each.state), not each.left_out))
    return "unknown" if worst.left_out and worst.state == "synced" else STATES[worst.state][0], state(worst)


def outcome(saved: Saved, done: str, nothing: str) -> str:
    changed = files(len(saved.change.files)) if saved.change else ""
    clashes, left_out = files(len(saved.clashes)), files(len(saved.left_out))
    return sentences(
        tr("{done}: {files}.", done=done, files=changed) if changed else nothing,
        clashes and tr("Someone else changed {clashes} too: choose under Clashes.", clashes=clashes),
        left_out and tr("Left out: {left_out}. Syncing says why.", left_out=left_out),
    )
