"""What an empty conversation shows: how to begin and, on the first run, the choice of a model."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLabel, QWidget

from app.base.language import tr
from app.protocol.events import Changed, Event, TaskChanged
from app.protocol.models import DownloadModel, ListModels, ModelList, UseModel
from app.protocol.tasks import ENDED, CancelTask, ListTasks, Task
from app.protocol.views import Preferences
from app.ui.daemon import Daemon
from app.ui.locks import Locked
from app.ui.skills import SkillOffers
from app.ui.theme import icon
from app.ui.turn import Progress
from app.ui.widgets import Scroll, button, card, column, frame, label, row, say

if TYPE_CHECKING:
    from app.ui.provider import ProviderForm

BUILTIN = tr(
    "Runs on this computer, so nothing leaves it. No account; one download of about {gigabytes:.0f} GB, or "
    "more from some mirrors.\n\nIt is a small model: slower, more often wrong, weaker outside English and at "
    "tasks of many steps. It reads only a selection of a long document."
)
PROVIDER = tr(
    "A large model from your company or a provider. Pick it and paste your key.\n\nFaster and more exact, and "
    "it reads long documents whole. What you ask and attach is sent to it."
)


class Welcome(Scroll):
    settled = Signal()
    """The person is done here, and may want to write."""

    def __init__(self, daemon: Daemon) -> None:
        lines = column(spacing=14)
        super().__init__(column(None, lines, None))
        self._daemon = daemon
        self._download: Task | None = None

        self.skills = SkillOffers(daemon)
        self._capture_hint = label(role="muted")
        self._hints = frame(
            column(
                _hint("file", tr("Drop a file"), label(tr("for a summary that cites its pages."), "muted")),
                _hint(
                    "meeting",
                    tr("Drop a meeting"),
                    label(tr("as a transcript or recording, for tasks and a notice."), "muted"),
                ),
                _hint("capture", tr("Capture the screen"), self._capture_hint),
                _hint(
                    "folder",
                    tr("Ask about a folder"),
                    label(tr("“What does this folder say about the budget?”"), "muted"),
                ),
                self.skills,
                spacing=10,
            )
        )
        self._builtin_words = label(role="muted")
        use, connect = (
            button(tr("Use the built-in model"), self._use_builtin, "primary"),
            button(tr("Connect a provider"), self._connect),
        )
        self._choice = frame(
            row(
                card(
                    label(tr("Built-in model"), "strong"),
                    self._builtin_words,
                    None,
                    Locked(daemon, "builtin", use),
                    row(use, None),
                ),
                card(
                    label(tr("Your provider"), "strong"),
                    label(PROVIDER, "muted"),
                    None,
                    Locked(daemon, "models", connect, off_by="new models"),
                    row(connect, None),
                ),
                spacing=12,
            )
        )
        self._form_place = column()
        self._form_card = card(label(tr("Connect a provider"), "strong"), self._form_place)
        self._progress = Progress()
        self._downloading = card(
            label(tr("Getting the built-in model"), "strong"), self._progress, row(button(tr("Stop"), self._stop), None)
        )
        self._note = label(role="muted", selectable=True)
        optional = (self._choice, self._form_card, self._downloading, self._note)
        for widget in (label(tr("How can I help?"), "title"), self._hints, *optional):
            lines.addWidget(widget)
        for widget in optional:
            widget.hide()
        self.set_preferences(Preferences())
        daemon.connected.connect(self._catch_up)
        daemon.happened.connect(self._on_event)

    def set_preferences(self, preferences: Preferences) -> None:
        keys = preferences.hotkeys.get("capture")
        self._capture_hint.setText(
            tr("with {keys}, to copy, translate or ask about any text.", keys=keys)
            if keys
            else tr("to copy, translate or ask about any text.")
        )

    def _catch_up(self) -> None:
        self._daemon.fetch(ListModels(), self._show_models)
        self._daemon.fetch(ListTasks(unfinished=True), lambda tasks: self._follow(*tasks))

    def _on_event(self, event: Event) -> None:
        if isinstance(event, TaskChanged):
            self._follow(event.task)
            if event.task.state == "done" and not self._choice.isHidden():  # it was downloaded on first use
                self._catch_up()
        elif isinstance(event, Changed) and event.what == "settings":
            self._catch_up()

    def _show_models(self, models: ModelList) -> None:
        self._builtin_words.setText(BUILTIN.format(gigabytes=models.builtin_bytes / 1e9))
        self._choice.setVisible(models.first_run and self._form_card.isHidden())

    def _follow(self, *tasks: Task) -> None:
        if task := next((each for each in tasks if each.kind == "download"), None):
            self._download = task
            self._progress.follow(task)
            self._downloading.setVisible(task.state not in ENDED)
            stopped = tr("The download goes on when the model is first needed.") if task.state == "cancelled" else ""
            say(self._note, task.error or task.answer or stopped)

    def _use_builtin(self) -> None:
        self._daemon.call(UseModel(name="builtin"))
        self._daemon.call(DownloadModel())
        self.settled.emit()

    def _stop(self) -> None:
        if self._download:
            self._daemon.call(CancelTask(id=self._download.id))

    def _connect(self) -> None:
        self._choice.hide()
        self._hints.hide()
        self._form_card.show()
        self._form.edit(None)

    @cached_property
    def _form(self) -> "ProviderForm":
        """Few starts need it."""
        from app.ui.provider import ProviderForm

        form = ProviderForm(self._daemon)
        form.closed.connect(self._close_form)
        self._form_place.addWidget(form)
        return form

    def _close_form(self) -> None:
        self._form_card.hide()
        self._hints.show()
        self.settled.emit()
        self._catch_up()


def _hint(picture: str, words: str, rest: QLabel) -> QWidget:
    mark, lead = QLabel(), label(words)
    mark.setPixmap(icon(picture).pixmap(18, 18))
    lead.setWordWrap(False)
    line = row(mark, lead, rest, spacing=6)
    line.setStretch(2, 1)
    return frame(line)
