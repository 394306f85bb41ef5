"""Telling of what a folder does by itself: to the person, and to the audit log."""

from app.base.language import tr
from app.projects.ground import Ground
from app.projects.known import Link
from app.projects.sync import wording
from app.projects.sync.rules import PRIVATE
from app.protocol.forge import Change
from app.protocol.projects import Folder
from app.protocol.tasks import Effect


class Telling:
    def __init__(self, ground: Ground, link: Link, name: str) -> None:
        self._ground = ground
        self._link = link
        self._name = name
        self._announced: set[str] = set()

    def announce(self, state: Folder) -> None:
        """Once, for what the person would otherwise believe to be saved."""
        told = self._announced
        left = {each.path: each.words for each in state.left_out if each.rule not in (*PRIVATE, "in-use")}
        self._announced = {*left, *[state.words] * (state.state == "stopped")}
        if state.state == "stopped" and state.words not in told:
            self._ground.notify(tr("{name} is not being saved", name=self._name), state.words)
        elif new := [path for path in left if path not in told]:
            self._ground.notify(
                tr("{name}: {files} not synced", name=self._name, files=wording.named(new)), left[new[0]]
            )

    def record(self, change: Change) -> None:
        audit = self._ground.calls.audit
        arguments = {"project": self._name, "folder": str(self._link.path), "change": change.number}
        record = audit.draft(
            user=self._link.owner,
            tool="save_project",
            effect=Effect.SEND,
            arguments=audit.masked({**arguments, "message": change.message}),
            targets=[each.path for each in change.files[:100]],
            why=tr("The person keeps this folder synced with the project."),
        )
        record.approved_by, record.outcome = "synced folder", "allowed"
        audit.record(record)
