"""Following a meeting up from the window: the drop, the review, the outcome and the Meetings page."""

import os
from datetime import date, datetime

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication
from PySide6.QtWidgets import QApplication, QCalendarWidget, QFileDialog, QMenu

from app.protocol.conversations import Attachment, RenameConversation
from app.protocol.meeting_triggers import GetWatching
from app.protocol.meetings import ListMeetings
from app.protocol.tasks import ListTasks
from app.ui.daemon import Daemon
from tests.support.meetings import ACTIONS, DECISIONS, LINES, Office
from tests.support.minutes import action, taking_minutes
from tests.support.person import Person

CONTRACT = ("Li Wei", "I will send the signed contract to legal by Friday.")
REVIEW = "Review of the meeting"


@pytest.fixture
def deskhand(with_keyring):
    return with_keyring


def transcript(deskhand, lines=(*LINES, CONTRACT)):
    cues = (f"00:0{at}:07.000 --> 00:0{at}:30.000\n<v {who}>{said}\n" for at, (who, said) in enumerate(lines, 1))
    file = deskhand.file("Budget.vtt", "\n".join(["WEBVTT\n", *cues]))
    os.utime(file, (saved := datetime(2026, 12, 1, 12).astimezone().timestamp(), saved))
    return file


def drop(seat, *files):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(each) for each in files])
    seat.window.dropEvent(QDropEvent(QPointF(300, 100), Qt.CopyAction, data, Qt.LeftButton, Qt.NoModifier))


def retype(seat, name, text):
    seat.qtbot.keyClick(seat.control(name), Qt.Key_A, Qt.ControlModifier)
    seat.qtbot.keyClick(seat.control(name), Qt.Key_Backspace)
    seat.fill(name, text)


def pick(seat, name, day):
    seat.press(name)
    QApplication.activePopupWidget().findChild(QCalendarWidget).activated.emit(day)


def save_as(seat, path):
    seat.press("Change where the minutes go")
    (dialog,) = seat.shown(QFileDialog)
    dialog.fileSelected.emit(str(path))
    dialog.close()


def test_the_organiser_edits_one_card_and_exactly_that_is_made(deskhand, model, sit_down, opened):
    with Office(deskhand, model, "wecom", "slack", "docs") as office:
        actions = [*ACTIONS, action("Send the contract", CONTRACT[1], "Li Wei", "by Friday")]
        model.otherwise = taking_minutes(DECISIONS, actions)
        seat = sit_down()
        drop(seat, transcript(deskhand))
        seat.see("The meeting's date is needed to count 2 spoken deadlines.")
        assert seat.control("Meetings").accessibleDescription() == "1 meeting waits"

        pick(seat, "Date of action 4", date(2026, 12, 24))
        seat.press("Use Tue 1 Dec 2026")
        seat.until(lambda: seat.control("Date of action 1").text() == "Wed 2 Dec 2026")
        assert seat.control("Date of action 4").text() == "Thu 24 Dec 2026" and "said “by Friday”" in seat.text
        assert LINES[1][1] not in seat.text and seat.control("Quote of action 1").text() == "2:07"
        seat.press("Quote of action 1")
        assert LINES[1][1] in seat.text and "edit rights not checked" in seat.text
        seat.press("Open Q3 budget")
        (menu,) = seat.shown(QMenu)
        menu.actions()[0].trigger()
        menu.close()
        assert opened == [office.budget]

        seat.press("Remove Q3 budget in action 1")
        retype(seat, "Decision 1", "Freeze hiring until April")
        for name in ("Drop action 1", "Drop action 3", "Take back action 1", "Add an action"):
            seat.press(name)
        seat.fill("Action 5", "Order lunch")
        seat.fill("Owner of action 5", "Mei Chen")
        for name in ("Action 5", "Action 5", "Owner of action 5"):
            seat.qtbot.keyClick(seat.control(name), Qt.Key_Return)
        seat.choose("Notice goes to", "#budget")
        go = "Create 4 tasks and post to #budget in Slack"
        seat.press(go)
        assert seat.window.focusWidget() is seat.control("Who is meant in action 2")
        seat.choose("Who is meant in action 2", "Li Wei · Sales")
        seat.press("Also for 1 other action")
        seat.choose("Who is meant in action 2", "Leave the owner open")
        assert not office.wecom.todos and deskhand.call(ListTasks())[0].state == "waiting"

        office.wecom.fail("todo create", "item", times=2)
        office.slack.fail("chat.postMessage", "is_archived")
        seat.press(go)
        seat.press("Meetings")
        seat.see("2 tasks failed · Notice not sent")
        seat.press("Open Budget")
        seat.see("The notice did not go to #budget in Slack")
        seat.see("Created 2 of 4 tasks")
        seat.press("Copy the notice")
        notice = QGuiApplication.clipboard().text()
        assert "until April" in notice and "Book the room" not in notice and office.budget not in notice
        seat.until(lambda: seat.control("Retry: Call the supplier").isEnabled())
        assert not seat.named("Deskhand's answer") and seat.named("File Minutes Budget.docx")

        seat.press("Tasks")
        seat.control("Undo the minutes")
        for name, then in {
            "Retry: Call the supplier": "Created 3 of 4 tasks",
            "Retry: Update the Q3 budget": "Created 4 tasks",
            "Retry the notice": "Posted the notice to #budget in Slack",
        }.items():
            seat.press(name)
            seat.see(then)
        made = [(it["title"], it.get("follower_ids"), it.get("deadline", {}).get("value")) for it in office.wecom.todos]
        assert sorted(made) == [
            ("Call the supplier", None, None),
            ("Order lunch", ["woMei"], None),
            ("Send the contract", ["woLi2"], "2026-12-24"),
            ("Update the Q3 budget", ["woMei"], "2026-12-02"),
        ]
        assert [each["channel"] for each in office.slack.messages] == ["C04"]
    seat.until(
        lambda: ("Some of that did not go out", "Follow up: Budget") in Person(deskhand.environment).notifications()
    )


def test_with_nothing_connected_a_drop_finds_its_way_and_edits_outlast_everything(deskhand, model, seat, monkeypatch):
    model.otherwise = taking_minutes(DECISIONS, ACTIONS)
    sent, call = [], Daemon.call
    monkeypatch.setattr(Daemon, "call", lambda it, request, *a, **o: (sent.append(request), call(it, request, *a, **o)))
    drop(seat, deskhand.file("Prices.csv", "chair,40\n"))
    assert "summary.start" in [each.method for each in sent] and "meeting.recognise" not in [it.method for it in sent]
    seat.control("Copy the answer")
    assert not seat.named("Follow up as a meeting")
    seat.window.new_conversation()
    drop(seat, deskhand.file("Letter.txt", "Dear Ms Baker,\n\nthe chairs will come in May.\n"))
    seat.control("Follow up as a meeting")

    file = transcript(deskhand)
    drop(seat, file)
    seat.control(REVIEW)
    seat.press("Summarise instead")
    seat.press("Follow up as a meeting")
    field = seat.control("Action 1")
    first, _, stopped, *_ = deskhand.call(ListTasks())
    assert (first.kind, stopped.kind, stopped.state) == ("follow-up", "follow-up", "cancelled")
    assert seat.named("Connect…") and "posts the notice for you" in seat.text and "on the Team page" in seat.text

    retype(seat, "Action 1", "Update the plan")
    retype(seat, "Owner of action 2", "Somebody Else")
    seat.qtbot.keyClick(seat.control("Date of action 1"), Qt.Key_Delete)
    deskhand.call(RenameConversation(id=first.conversation, title="Redrawn"))
    seat.see("Redrawn")
    with seat.qtbot.waitSignal(seat.daemon.connected, timeout=30_000):
        deskhand.kill_daemon()
    assert seat.control("Action 1") is field

    seat.window.go_to("Tasks")
    assert seat.control("Action 1").toPlainText() == "Update the plan"
    seat.press("Drop action 3")
    seat.window.new_conversation()
    drop(seat, file)
    seat.see("This meeting already has a follow-up")
    seat.control("Take back action 3")
    retype(seat, "Decision 1", "")
    seat.press("Create 2 tasks")
    seat.see("Write what this is, or drop it.")
    seat.press("Drop decision 1")
    save_as(seat, deskhand.files / "Minutes.pdf")
    seat.press("Create 2 tasks")
    seat.see("ends in .docx")
    save_as(seat, deskhand.files / "Ours.docx")
    seat.press("Create 2 tasks")
    seat.control("File Ours.docx")
    seat.see("Somebody Else: Call the supplier")
    (followed,) = [each.outcome for each in deskhand.call(ListMeetings()) if each.outcome]
    kept = [(each.text, each.owner, each.due_words) for each in followed.actions]
    assert kept == [("Update the plan", "Mei Chen", ""), ("Call the supplier", "Somebody Else", "")]
    assert not followed.decisions and (deskhand.files / "Ours.docx").is_file()
    seat.press("Open DH-2")
    seat.until(lambda: seat.control("Assignee").currentText() == "Somebody Else")
    seat.window.go_to("Chat")

    seat.press("Do it again")
    assert seat.control("Action 1").toPlainText() == "Update the Q3 budget"
    waiting = seat.window.chat.conversation
    seat.window.new_conversation()
    seat.window.chat.composer.attach([Attachment.of(file)])
    seat.press("Follow up as a meeting")
    seat.until(lambda: seat.window.chat.conversation == waiting)
    assert not seat.window.chat.composer.attachments


def test_the_meetings_page_begins_by_code_and_switches_the_triggers(deskhand, model, sit_down):
    with Office(deskhand, model, "meeting") as office:
        sitting, seat = office.hold(), sit_down()
        seat.press("Meetings")
        seat.see("When a meeting has ended, drop its transcript")
        seat.press("Follow up")
        seat.see("Write the meeting's code first")
        seat.fill("Tencent Meeting code", sitting.code)
        seat.press("Follow up")
        seat.control(REVIEW)
        assert not seat.named("Summarise instead")
        seat.press("Meetings")
        seat.see("Waits for your review · 1 decision · 3 actions")

        switch = seat.control("Follow up Tencent Meeting automatically")
        switch.click()
        seat.see("Last looked: Today")
        assert not seat.named("Token")
        seat.press("Webhook…")
        seat.fill("Token", "short")
        seat.press("Switch the webhook on")
        seat.see("25 letters")
        switch.click()
        seat.until(lambda: not seat.named("Look now"))
        watching = deskhand.call(GetWatching())
        assert not (watching.polls or watching.webhook) and seat.control("Token").text() == "short"
        seat.press("Review Budget")
        seat.control(REVIEW)

        first = seat.window.chat.conversation
        seat.press("Meetings")
        drop(seat, deskhand.file("Export.txt", "".join(f"{who}: {said}\n" for who, said in LINES)))
        seat.press("Open that follow-up")
        assert seat.window.chat.conversation == first
        seat.press("Create 3 tasks")
        seat.press("Follow up again")
        seat.until(lambda: seat.window.chat.conversation != first and seat.named(REVIEW))
