from PySide6.QtCore import QObject
from PySide6.QtGui import QFileOpenEvent

from app.base import about
from app.ui.finder import Finder


def test_the_settings_show_the_licences_or_say_why_there_are_none(seat, tmp_path, monkeypatch):
    seat.window.summon("Settings")
    seat.see(f"Deskhand {about.version()} is free software")
    seat.press("Third-party licences")
    seat.see("did not come from an installer")
    monkeypatch.setattr(about, "LICENCES", tmp_path / "list.txt")
    about.LICENCES.write_text("Qt 6: <b>LGPL</b>")
    seat.press("Third-party licences")
    seat.see("Qt 6: <b>LGPL</b>")


def test_the_files_that_finder_sends_one_by_one_are_taken_together(qapp, qtbot, tmp_path):
    files, owner = [tmp_path / "a.txt", tmp_path / "预算 b.txt"], QObject()
    finder = Finder(qapp, owner)
    with qtbot.waitSignal(finder.opened) as sent:
        for file in files:
            file.write_text("Words")
            qapp.sendEvent(qapp, QFileOpenEvent(str(file)))
    qapp.removeEventFilter(finder)
    assert [each.path for each in sent.args[0]] == [str(file) for file in files]
