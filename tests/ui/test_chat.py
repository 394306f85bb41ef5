from unittest.mock import patch

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QAbstractButton, QFileDialog

from app.protocol.conversations import Attachment
from app.protocol.health import GetStatus
from app.protocol.tasks import ListTasks
from tests.support.model import Reply, call


def test_an_answer_streams_as_markdown_and_is_copied_as_it_was_written(seat, model):
    reply = model.held("It is **nearly** done")
    seat.send("How is it going?")
    seat.see("It is nearly done")
    assert seat.tray.toolTip() == "Deskhand is working"
    reply.hold.set()
    seat.click("Copy the answer")
    assert QGuiApplication.clipboard().text() == "It is **nearly** done"
    seat.until(lambda: seat.tray.toolTip() == "Deskhand")
    assert seat.text.count("It is nearly done") == 1


def test_stop_keeps_what_was_written(seat, model):
    model.held("The first half")
    seat.send("Write.")
    seat.see("The first half")
    seat.click("Stop")
    seat.see("Stopped.")
    seat.see("cut short")
    assert "The first half" in seat.text and seat.control("Send")


def test_a_card_shows_the_change_and_the_keyboard_answers_it(seat, model, deskhand):
    file = deskhand.file("plan.txt", "Monday\n")
    model.script(call("write_file", path=str(file), content="Friday\n"))
    seat.send("Move it.")
    seat.see("+  Friday")
    card = seat.control("Deskhand needs your answer")
    assert "-  Monday" in seat.text and seat.tray.toolTip() == "Deskhand needs your answer"
    assert [each.text() for each in card.findChildren(QAbstractButton)] == [
        "Allow once",
        "For this task",
        "Always",
        "No",
    ]
    seat.window.chat.focus_card()
    seat.qtbot.keyClick(seat.window.focusWidget(), Qt.Key_Return)
    seat.see("Done.")
    assert file.read_text() == "Friday\n" and not seat.named("Allow once")


def test_a_question_about_a_folder_asks_which_and_shows_its_steps(seat, model, deskhand):
    deskhand.file("notes.txt", "The budget is 48,000 euros.")
    model.script(call("search_files", query="budget"), lambda request: request["messages"][-1]["content"])
    seat.send("What does this folder say about the budget?")
    seat.click("Choose a folder…")
    dialog = seat.window.findChild(QFileDialog)
    dialog.selectFile(str(deskhand.files))
    dialog.accept()
    seat.see("The budget is 48,000 euros.")
    assert seat.named("Search files for “budget”")


def test_a_dropped_file_that_cannot_be_read_says_why_once(seat, deskhand):
    seat.window.chat.writing.drop([Attachment.of(deskhand.file("empty.pdf", ""))], attach=False)
    seat.see("It is empty.")
    seat.control("Send")
    assert seat.text.count("It is empty.") == 1


def test_a_failure_of_the_model_says_what_to_do(seat, model):
    model.script(Reply("bad key", status=401))
    seat.send("Hello")
    seat.see("Enter it on the Models page")


def test_a_message_that_is_refused_is_given_back(seat, deskhand):
    seat.window.chat.composer.attach([Attachment(kind="folder", name="gone", path=str(deskhand.files / "gone"))])
    seat.send("A long question")
    seat.see("is not a folder")
    assert seat.control("Message").toPlainText() == "A long question"


def test_the_window_catches_up_after_the_daemon_was_killed(seat, model, deskhand):
    model.held("Before the crash")
    model.script("After the crash")
    seat.send("Hello")
    seat.see("Before the crash")
    deskhand.kill_daemon()
    seat.see("After the crash")
    assert "Before the crash" not in seat.text


def test_a_stopped_service_is_said_and_can_be_started(seat, deskhand):
    deskhand.run("stop")
    seat.see("background service is stopped")
    replies = []
    with patch("app.protocol.launch.start"):  # as on a busy computer, where it is slow to come up
        seat.daemon.call(GetStatus(), replies.append, replies.append)
        seat.qtbot.wait(1200)
    seat.click("Start")
    seat.until(lambda: replies and not seat.named("Problem"))
    assert replies[0].pid == deskhand.daemon.pid


def test_damaged_data_is_said_and_not_shown_as_an_empty_history(sit_down, deskhand):
    deskhand.ask("Hello")
    deskhand.disconnect()
    deskhand.run("stop")
    deskhand.paths.database.write_bytes(b"damaged" * 1000)
    seat = sit_down()
    seat.see("damaged")
    seat.click("Conversations")
    seat.control("Search conversations")
    assert "it shows up here" not in seat.text


def test_a_short_answer_takes_no_more_room_than_it_needs(seat):
    seat.send("Hello")
    copy, answer = seat.control("Copy the answer"), seat.control("Deskhand's answer")
    seat.qtbot.waitUntil(lambda: copy.y() - answer.y() < 2 * answer.fontMetrics().lineSpacing())


@pytest.mark.peer_fault(24)
def test_closing_the_window_and_quitting_stop_no_work(seat, deskhand, model):
    reply = model.held("Here it comes")
    seat.send("Write the report")
    seat.see("Here it comes")
    seat.window.close()
    seat.daemon.blockSignals(True)
    seat.daemon.close()
    (task,) = deskhand.call(ListTasks())
    reply.hold.set()
    assert deskhand.wait(task).answer == "Here it comes"
