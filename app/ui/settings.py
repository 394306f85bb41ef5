"""The settings page: account, hotkeys, voice, appearance, and what this desktop lacks."""

from functools import partial

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QKeySequence, QShowEvent
from PySide6.QtWidgets import QCheckBox, QFormLayout, QFrame, QKeySequenceEdit

from app.base.language import tr, tr_as
from app.base.phrases import sentences
from app.protocol.events import Changed, Event
from app.protocol.health import Diagnose, Finding
from app.protocol.views import ChangeSetting, GetPreferences, Preferences
from app.ui.about import AboutCard
from app.ui.account import AccountCard
from app.ui.daemon import Daemon
from app.ui.hotkeys import GlobalKeys
from app.ui.locks import Locked
from app.ui.login import LoginSwitch
from app.ui.page import Page
from app.ui.policy import PolicyCard
from app.ui.web_search import WebSearchCard
from app.ui.widgets import Choice, Scroll, card, clear, column, label, say, styled
from app.ui.your_data import YourDataCard

HOTKEYS = {"show": tr("Show Deskhand"), "capture": tr("Capture the screen"), "dictate": tr("Dictate (hold)")}
SPEECH_MODELS = {
    "small": tr("Most accurate (1 GB download)"),
    "base": tr("Quicker (0.3 GB download)"),
    "tiny": tr("Quickest (0.2 GB download)"),
}
THEMES = {"system": tr("Like the system"), "light": tr_as("theme", "Light"), "dark": tr_as("theme", "Dark")}
LEAVING = QKeyCombination(Qt.Key.Key_Escape), QKeyCombination(Qt.KeyboardModifier.ShiftModifier, Qt.Key.Key_Backtab)


class SettingsPage(Page):
    def __init__(self, daemon: Daemon, keys: GlobalKeys) -> None:
        super().__init__(daemon)
        self._keys = keys
        self._lacks = column()
        self._account = AccountCard(daemon)
        cards = [
            self._account,
            PolicyCard(daemon),
            self._hotkey_card(),
            self._look_card(),
            self._voice_card(),
            WebSearchCard(daemon),
            YourDataCard(daemon),
            card(label(tr("This desktop"), "strong"), LoginSwitch(daemon), self._lacks),
            AboutCard(),
        ]
        self.setLayout(column(Scroll(column(label(tr("Settings"), "title"), *cards, None, spacing=12))))
        self.setFocusProxy(self._theme)
        keys.changed.connect(self.refresh)

    def refresh(self) -> None:
        self._account.refresh()
        self.daemon.fetch(GetPreferences(), self._show_preferences)

    def outdated_by(self, event: Event) -> bool:
        return isinstance(event, Changed) and event.what in ("settings", "account")

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.daemon.fetch(Diagnose(), self._show_findings)

    def _hotkey_card(self) -> QFrame:
        form = QFormLayout()
        self._editors: dict[str, QKeySequenceEdit] = {}
        self._key_problem = label(role="error", selectable=True)
        for name, words in HOTKEYS.items():
            editor = self._editors[name] = styled(QKeySequenceEdit(), "", tr("Hotkey: {words}", words=words))
            editor.setMaximumSequenceLength(1)
            editor.setMaximumWidth(240)
            editor.setFinishingKeyCombinations([*editor.finishingKeyCombinations(), *LEAVING])
            editor.editingFinished.connect(partial(self._change_key, name))
            form.addRow(words, editor)
        return card(
            label(tr("Hotkeys"), "strong"),
            label(tr("Click one, then press the new keys."), "muted"),
            form,
            self._key_problem,
        )

    def _look_card(self) -> QFrame:
        self._theme = styled(Choice(), "", tr("Theme"))
        self._theme.setMaximumWidth(240)
        for value, words in THEMES.items():
            self._theme.addItem(words, value)
        self._theme.activated.connect(
            lambda: self.daemon.call(ChangeSetting(key="window.theme", value=self._theme.currentData()))
        )
        words = tr("Show a small floating target to drop files on")
        self._target = styled(QCheckBox(words), "", words)
        self._target.clicked.connect(
            lambda shown: self.daemon.call(ChangeSetting(key="window.drop_target", value=shown))
        )
        return card(label(tr("Appearance"), "strong"), self._theme, self._target)

    def _voice_card(self) -> QFrame:
        self._speech = styled(Choice(), "", tr("Speech model"))
        self._speech.setMaximumWidth(300)
        for value, words in SPEECH_MODELS.items():
            self._speech.addItem(words, value)
        self._speech.activated.connect(
            lambda: self.daemon.call(ChangeSetting(key="voice.model", value=self._speech.currentData()))
        )
        words = tr("Read the answer aloud when I have dictated the question")
        self._read_answers = styled(QCheckBox(words), "", words)
        self._read_answers.clicked.connect(
            lambda read: self.daemon.call(ChangeSetting(key="voice.read_answers", value=read))
        )
        about = label(tr("Speech is recognised on this computer, by a model that is downloaded on first use."), "muted")
        locked = Locked(self.daemon, "dictate", self._read_answers)
        return card(label(tr("Voice"), "strong"), about, locked, self._speech, self._read_answers)

    def _change_key(self, name: str) -> None:
        if keys := self._editors[name].keySequence().toString(QKeySequence.SequenceFormat.PortableText):
            self._keys.change(name, keys)
        else:
            self.refresh()

    def _show_preferences(self, preferences: Preferences) -> None:
        self._theme.setCurrentIndex(self._theme.findData(preferences.theme))
        self._target.setChecked(preferences.drop_target)
        self._speech.setCurrentIndex(self._speech.findData(preferences.speech_model))
        self._read_answers.setChecked(preferences.read_answers)
        for name, editor in self._editors.items():
            editor.setKeySequence(QKeySequence(preferences.hotkeys[name]))
        say(
            self._key_problem,
            "\n".join(dict.fromkeys(filter(None, [self._keys.refusal, *self._keys.problems.values()]))),
        )

    def _show_findings(self, findings: list[Finding]) -> None:
        clear(self._lacks)
        others = [each for each in findings if each.topic != "hotkey"]  # those have their own card
        lacks = [sentences(each.detail, each.fix) for each in others if not each.ok]
        for words in lacks or [tr("It has all that Deskhand needs.")]:
            self._lacks.addWidget(label(words, "muted", selectable=True))
