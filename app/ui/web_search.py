"""The card on which the person picks a search provider."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QLineEdit

from app.base.language import tr, tr_as
from app.base.sections.web import ENGINES
from app.protocol.web import ChooseSearch, GetSearch, Searching
from app.ui.daemon import Daemon
from app.ui.locks import Locked
from app.ui.widgets import Choice, button, column, frame, label, row, say, styled

ABOUT = tr("Searches go to the provider that you pick, once you have said yes. Without one, Deskhand only opens links.")


class WebSearchCard(QFrame):
    def __init__(self, daemon: Daemon) -> None:
        super().__init__()
        self._daemon = daemon
        self._saved = Searching()
        self._provider = styled(Choice(), "", tr("Search provider"))
        self._provider.addItem(tr_as("no search provider", "None"), None)
        for engine, provider in ENGINES.items():
            self._provider.addItem(provider.name, engine)
        self._provider.currentIndexChanged.connect(self._fit)
        self._key, self._url = styled(QLineEdit(), "", tr("Search key")), styled(QLineEdit(), "", tr("Search server"))
        self._key.setEchoMode(QLineEdit.EchoMode.Password)
        self._url.setPlaceholderText("https://search.example.com")
        for field in (self._key, self._url):
            field.returnPressed.connect(self._choose)
        self._save = styled(button(tr("Save"), self._choose), "", tr("Save the search provider"))
        self._note, self._problem = label(role="muted"), label(role="error", selectable=True)
        fields = row(self._provider, self._key, self._url, self._save, None)
        for at in (1, 2):
            fields.setStretch(at, 1)
        locked = Locked(daemon, "search_web", controls := frame(fields))
        lines = (label(tr("Web search"), "strong"), label(ABOUT, "muted"), locked, controls, self._note, self._problem)
        styled(self, "card").setLayout(column(*lines, margins=(16, 14, 16, 14)))
        self._fit()

    def showEvent(self, event: QShowEvent) -> None:
        self._daemon.fetch(GetSearch(), self._show)

    def _show(self, saved: Searching, note: str = "") -> None:
        self._saved = saved
        self._provider.setCurrentIndex(max(0, self._provider.findData(saved.provider)))
        self._fit()
        say(self._note, note)

    def _fit(self) -> None:
        engine = self._provider.currentData()
        same, keyed = engine == self._saved.provider, bool(engine and ENGINES[engine].url)
        self._key.clear()  # one provider's key never goes to another
        self._key.setVisible(keyed)
        self._key.setPlaceholderText(tr("Its key is stored") if same else tr("Paste its key"))
        self._url.setVisible(bool(engine) and not keyed)
        self._url.setText((same and self._saved.url) or "")
        self._save.setVisible(bool(engine) or not same)
        self._end("")

    def _choose(self) -> None:
        self._save.setEnabled(False)
        say(self._note, tr("Trying it…"))
        request = ChooseSearch(provider=self._provider.currentData(), url=self._url.text(), key=self._key.text())
        self._daemon.call(request, lambda saved: self._show(saved, tr("Saved.")), self._end)

    def _end(self, problem: str) -> None:
        self._save.setEnabled(True)
        say(self._note, "")
        say(self._problem, problem)
