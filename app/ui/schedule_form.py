"""The form in which a schedule is made or changed. It shows the next runs before anything is saved."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QFileDialog, QLineEdit, QPlainTextEdit, QWidget

from app.base.language import tr, tr_as
from app.base.phrases import time_in_words
from app.protocol.schedules import (
    ON_A_FILE,
    ON_MAIL,
    AddSchedule,
    EditSchedule,
    Job,
    Preview,
    PreviewSchedule,
    Schedule,
    Timing,
)
from app.protocol.tasks import SIGNALS
from app.ui.daemon import Daemon
from app.ui.project_choice import ProjectChoice
from app.ui.roster import Roster
from app.ui.timing import TimingEditor
from app.ui.widgets import Scroll, button, card, column, label, row, say, styled

TIMES_SHOWN = 3
FOR_FILES = tr("It runs once a new file in the folder has finished arriving.")
FOR_MAIL = tr("It runs once for each such mail in your inbox, within a minute.")
TRIAL = tr("Saving starts a trial run. It changes nothing, and asks for whatever else the real runs will need.")


class ScheduleForm(QWidget):
    closed = Signal(str)
    """With the id of the schedule, if it was saved."""

    def __init__(self, daemon: Daemon, roster: Roster) -> None:
        super().__init__()
        self._daemon = daemon
        self._editing: Schedule | None = None
        self._as_opened: Timing | None = None
        self._title = label(role="title")
        self._text = styled(QPlainTextEdit(), "", tr("What to do"))
        self._text.setPlaceholderText(tr("Summarise what is new in this folder"))
        self._text.setTabChangesFocus(True)
        self._text.setFixedHeight(72)
        self._name = styled(QLineEdit(), "", tr("Name"))
        self._name.setPlaceholderText(tr("A name, if you like"))
        self._timing = TimingEditor()
        self._timing.changed.connect(self._fetch_preview)
        self._coming = label(role="muted")
        self._folder = styled(QLineEdit(), "", tr("Folder"))
        self._folder.setPlaceholderText(tr("No folder. Its runs may work in one that you choose"))
        self._new_files = styled(QCheckBox(tr("Give each run the files that are new there")), "", tr("Only new files"))
        self._project = ProjectChoice(roster, tr("Project of this schedule"), tr("the schedule's name"))
        self._problem = label(role="error", selectable=True)
        self._note = label(TRIAL, "small")
        self._save = button(tr("Save"), self._submit, "primary")
        folder = row(self._folder, button(tr("Choose…"), self._choose_folder))
        self._where = card(label(tr_as("a schedule works", "Where"), "strong"), self._project, folder, self._new_files)
        lines = column(
            self._title,
            card(label(tr("What"), "strong"), self._text, self._name),
            card(label(tr("When"), "strong"), self._timing, self._coming),
            self._where,
            self._problem,
            row(self._save, button(tr("Cancel"), lambda: self.closed.emit("")), self._note),
            None,
            spacing=10,
        )
        self._note.setSizePolicy(self._text.sizePolicy().horizontalPolicy(), self._note.sizePolicy().verticalPolicy())
        self.setLayout(column(Scroll(lines)))

    def edit(self, schedule: Schedule | None, project: str | None = None) -> None:
        self._editing, job = schedule, schedule or Job(text="", project=project)
        self._title.setText(tr("Change the schedule") if schedule else tr("New schedule"))
        self._text.setPlainText(job.text)
        self._text.setReadOnly(job.recipe == SIGNALS)  # no words change what that does
        self._name.setText("" if job.name == job.text else job.name)
        self._folder.setText(job.folder or "")
        self._project.choose(job.project)
        self._new_files.setChecked(job.new_files)
        self._where.setHidden(bool(job.recipe))  # the Team page says where a recipe works
        self._timing.offer(events=not job.recipe)
        self._timing.show_when(schedule.when if schedule else None)
        self._as_opened = self._timing.timing
        self._note.setText("" if schedule else TRIAL)
        say(self._problem, "")
        self._text.setFocus()

    def _fetch_preview(self) -> None:
        timing = self._timing.timing
        self._new_files.setVisible(not timing.when.startswith((ON_A_FILE, ON_MAIL)))

        def show(words: str) -> None:
            if timing == self._timing.timing:
                self._coming.setText(words)

        def coming(preview: Preview) -> None:
            times = tr_as("between clauses", "; ").join(map(time_in_words, preview.times))
            show(tr("Next: {times}", times=times) if times else FOR_MAIL if preview.kind == "mail" else FOR_FILES)

        self._daemon.call(PreviewSchedule(**dict(timing), count=TIMES_SHOWN), coming, show)

    def _choose_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(
            self, tr("Choose a folder"), self._folder.text() or str(Path.home())
        ):
            self._folder.setText(folder)

    def _submit(self) -> None:
        def saved(schedule: Schedule) -> None:
            self._save.setEnabled(True)
            self.closed.emit(schedule.id)

        def failed(problem: str) -> None:
            self._save.setEnabled(True)
            say(self._problem, problem)

        old, timing = self._editing, self._timing.timing
        job = Job(text=self._text.toPlainText(), name=self._name.text(), folder=self._folder.text().strip() or None)
        job.new_files = self._new_files.isChecked() and timing.when != ON_A_FILE
        job.project = self._project.project
        self._save.setEnabled(False)
        if old:
            job.allow, job.model, job.recipe = old.allow, old.model, old.recipe
            request = EditSchedule(id=old.id, job=job, timing=None if timing == self._as_opened else timing)
            self._daemon.call(request, saved, failed)
        else:
            self._daemon.call(AddSchedule(timing=timing, job=job), saved, failed)
