"""The card of the Settings page that sums up the company's policy."""

from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from app.base.language import tr
from app.base.phrases import sentences
from app.protocol.connectors import RemoveConnector
from app.protocol.models import RemoveModel
from app.protocol.policy import PolicyView, SetAside
from app.ui.daemon import Daemon
from app.ui.locks import PolicyFollower
from app.ui.widgets import button, clear, column, confirm, frame, label, picture, row, styled, wrappable

ABOUT = tr("These rules hold for everybody on this computer. Your own settings can only be stricter.")
REMOVALS: dict[str, type[RemoveModel | RemoveConnector]] = {"models": RemoveModel, "connectors": RemoveConnector}


class PolicyCard(QFrame):
    def __init__(self, daemon: Daemon) -> None:
        super().__init__()
        self._daemon = daemon
        self._about, self._rules = label(role="muted", selectable=True), column(spacing=12)
        title = label(tr("Company policy"), "strong")
        heading = row(picture("lock"), title, spacing=6)
        heading.setStretch(1, 1)
        styled(self, "card").setLayout(column(heading, self._about, self._rules, spacing=12, margins=(16, 14, 16, 14)))
        self.hide()
        PolicyFollower(daemon, self, self._show)

    def _show(self, view: PolicyView) -> None:
        self.setVisible(bool(view.path))
        self._about.setText(view.problem or sentences(ABOUT, view.whom_to_ask))
        clear(self._rules)
        if view.problem:
            return
        for rule in view.rules:
            self._rules.addWidget(frame(column(label(rule.topic), label(rule.words, "muted", True), spacing=0)))
        if view.set_aside:
            self._rules.addWidget(label(tr("Of your own settings, these are not used:")))
        for each in view.set_aside:
            self._rules.addWidget(self._aside(each))
        self._rules.addWidget(label(wrappable(view.path or ""), "small", selectable=True))

    def _aside(self, aside: SetAside) -> QWidget:
        line = row(label(aside.words, "muted", selectable=True))
        line.setStretch(0, 1)
        if aside.whole and (removal := REMOVALS.get(aside.key[0])):
            name = aside.key[1]
            question, remove = tr("Remove your own {name}?", name=name), partial(self._daemon.call, removal(name=name))
            action = partial(confirm, self, question, tr("Remove"), remove)
            line.addWidget(styled(button(tr("Remove"), action), "", tr("Remove {name}", name=name)))
        return frame(line)
