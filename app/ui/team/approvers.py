"""The Slack channel in which proposals are posted, and the people whose reactions decide them."""

import re
from functools import partial

from PySide6.QtWidgets import QFrame

from app.base.language import tr
from app.base.phrases import in_a_row
from app.protocol.proposals import Approver, PostProposals, Proposing
from app.ui.errand import Doing
from app.ui.team.fields import line, titled
from app.ui.team.team import Team
from app.ui.team.words import channel
from app.ui.widgets import button, card, column, frame, label, row

POSTING = tr("Each proposal is posted once. An approver's green tick approves it, and a red cross rejects it.")
NO_SLACK = tr("Once Slack is connected, proposals can be posted there and decided with a reaction.")
SEPARATORS = re.compile(r"[,;，、；\n]")


class ApproversCard(QFrame):
    def __init__(self, team: Team) -> None:
        super().__init__()
        self._listed: list[Approver] = []
        self._channel = line(tr("Slack channel"), tr("#proposals, or empty to post nothing"), enter=self._save)
        self._names = line(tr("Approvers"), tr("Their names in Slack, with commas between"), enter=self._save)
        saving = row(button(tr("Save the channel and approvers"), self._save), None)
        self._form = frame(column(titled(tr("Channel"), self._channel), titled(tr("Approvers"), self._names), saving))
        self._connect = button(tr("Connect Slack…"), partial(team.page_wanted.emit, "Connectors"))
        self._about, self._doing = label(role="muted"), Doing(team.daemon)
        parts = self._about, self._form, row(self._connect, None), self._doing
        self.setLayout(column(card(label(tr("Deciding in Slack"), "strong"), *parts)))
        self._form.hide()
        self._connect.hide()

    @property
    def begun(self) -> bool:
        return self._channel.isModified() or self._names.isModified()

    def follow(self, set_up: Proposing) -> None:
        self._listed = set_up.approvers
        self._about.setText(POSTING if set_up.connector else NO_SLACK)
        self._form.setVisible(bool(set_up.connector or set_up.channel))
        self._connect.setHidden(bool(set_up.connector))
        names = in_a_row(each.name for each in set_up.approvers)
        for field, text in ((self._channel, channel(set_up.channel)), (self._names, names)):
            if not field.isModified() and field.text() != text:
                field.setText(text)

    def _save(self) -> None:
        def saved(set_up: Proposing) -> str:
            for field in (self._channel, self._names):
                field.setModified(False)
            self.follow(set_up)
            return tr("Saved.") if set_up.channel else tr("Saved. Proposals are decided in this window alone.")

        # Someone who is listed already goes by their id, since another person may have taken the same name.
        names = filter(None, map(str.strip, SEPARATORS.split(self._names.text())))
        approvers = [id for name in names for id in [each.id for each in self._listed if each.name == name] or [name]]
        if not self._names.isModified():
            approvers = [each.id for each in self._listed]
        request = PostProposals(channel=self._channel.text().strip(), approvers=list(dict.fromkeys(approvers)))
        self._doing.do(request, tr("Looking them up in Slack"), saved)
