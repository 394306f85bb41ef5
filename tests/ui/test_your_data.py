from zipfile import ZipFile

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from app.protocol import launch
from tests.support.traces import traces


def test_the_times_are_set_and_the_data_is_exported_and_erased(deskhand, sit_down):
    rules = "version = 1\n[keep]\nconversations_days = 90\n"
    deskhand.environment["DESKHAND_POLICY"] = str(deskhand.file("policy.toml", rules))
    seat = sit_down()
    seat.send("zqsent")
    seat.see("Done.")
    seat.fill("Message", "zqhalfwritten")
    seat.window.go_to("Settings")
    seat.see("Your company sets at most 90 days.")
    seat.choose("Conversations and tasks", "30 days")
    seat.agree("Remove")
    seat.until(lambda: seat.control("Runs of schedules and agents").currentText() == "30 days")
    assert "conversations_days = 30" in deskhand.paths.settings.read_text()

    seat.press("Export my data…")
    (dialog,) = seat.until(lambda: seat.shown(QFileDialog))
    dialog.selectFile(str(deskhand.files / "mine"))
    dialog.accept()
    seat.see("It is not encrypted.")
    with ZipFile(deskhand.files / "mine.zip") as archive:
        assert any("zqsent" in name for name in archive.namelist())

    seat.press("Erase my data…")
    assert not seat.control("Erase for good").isEnabled()
    seat.fill("Type “erase” to confirm:", "erase")
    seat.qtbot.keyClick(seat.control("Type “erase” to confirm:"), Qt.Key_Return)
    seat.until(lambda: not launch.supervision(deskhand.paths).active())
    deskhand.start()
    seat.see("Your data is erased.")
    seat.window.go_to("Chat")
    assert "zq" not in seat.text and not traces(deskhand.home, "zqsent")
