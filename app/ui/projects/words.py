"""How projects are put, for people who have never heard of Git."""

import re

from PySide6.QtCore import QLocale, QUrl

from app.protocol.forge import Change, FileChange
from app.protocol.projects import Folder, Project, Saved
from app.ui.words import counted, when

CHAT = re.compile(r"(?<=, )chat ([0-9a-f]{12})\b")
"""In the source of an entry of memory."""
ROLES = {"owner": "Owner", "writer": "Writer", "reader": "Reader"}
STATES = {
    "stopped": ("failed", "Stopped"),
    "offline": ("unknown", "Offline"),
    "syncing": ("step", "Syncing"),
    "unsaved": ("step", "Changes will be saved in a moment"),
    "synced": ("allowed", "Synced"),
}
"""With their icons, the gravest first."""


def who(change: Change) -> str:
    person = change.name or change.person
    return f"Deskhand for {person} ({change.agent})" if change.agent else person


def who_and_when(change: Change) -> str:
    return f"{who(change)} · {when(change.time)}"


def without_ids(text: str) -> str:
    return CHAT.sub("in a chat", text)


def verb(file: FileChange) -> str:
    return "Added" if not file.before else "Changed" if file.after else "Deleted"


def size(count: int) -> str:
    return QLocale.c().formattedDataSize(count, 1, QLocale.DataSizeFormat.DataSizeSIFormat)


def place(server: str) -> str:
    return f"on {QUrl(server).authority() or server}" if server else "on this computer"


def state(folder: Folder) -> str:
    share = f" ({folder.share:.0%})" if folder.state == "syncing" and folder.share is not None else ""
    left_out = folder.left_out and f", {counted(len(folder.left_out), 'file')} left out"
    return f"{STATES[folder.state][1]}{share}{left_out or ''}"


def standing(project: Project) -> tuple[str, str]:
    """An icon and a few words, for the folder that is worst off."""
    if project.gone:
        return "failed", "No longer synced"
    if not project.folders:
        return ("unknown", "Not reachable just now") if project.problem else ("skipped", "No folder on this computer")
    worst = min(project.folders, key=lambda each: (list(STATES).index(each.state), not each.left_out))
    return "unknown" if worst.left_out and worst.state == "synced" else STATES[worst.state][0], state(worst)


def outcome(saved: Saved, done: str, nothing: str) -> str:
    files = counted(len(saved.change.files), "file") if saved.change else ""
    clashes, left_out = counted(len(saved.clashes), "file"), counted(len(saved.left_out), "file")
    parts = [
        f"{done}: {files}." if files else nothing,
        clashes and f"Someone else changed {clashes} too: choose under Clashes.",
        left_out and f"Left out: {left_out}. Syncing says why.",
    ]
    return " ".join(filter(None, parts))
