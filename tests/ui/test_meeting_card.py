"""The review card by itself, on a review with all that can stand in one."""

from datetime import UTC, date, datetime

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QPlainTextEdit, QScrollBar, QWidget

from app.base.paths import Paths
from app.protocol.events import TaskChanged
from app.protocol.forms import Field, Form
from app.protocol.meetings import FOLLOW_UP
from app.protocol.review import Item, Link, Person, Place, Review
from app.protocol.tasks import CallCard, Question, Task
from app.ui import tabbing
from app.ui.daemon import Daemon
from app.ui.meetings.desk import Desk
from app.ui.roster import Roster
from app.ui.widgets import Scroll, column

MARKUP = "<img src=x><b>R&D</b>"
LONG = "整理华东区第三季度的销售数据，" * 8 + "and align the forecast with every office " * 5
PEOPLE = [Person(id=str(at), name="Li Wei", about=LONG[:90] + str(at)) for at in range(2)]
LINKS = [Link(title=MARKUP + LONG, url=f"https://example.com/{it}", source="Docs", editable=it) for it in ("yes", "no")]
REVIEW = Review(
    title=MARKUP,
    file_date=date(2026, 12, 1),
    participants=[MARKUP, LONG[:60], "Li Wei"],
    actions=[
        Item(number=1, text=LONG, quote=MARKUP, seconds=3725, owner="Mei", links=LINKS, due_words=MARKUP),
        Item(number=2, text="Call", quote="Call", owner="Li Wei", candidates=PEOPLE, doubt=MARKUP),
    ],
    task_places=[Place(id="a", title=MARKUP), Place(id="b", title="Issues")],
    tasks_to="a",
    notice_places=[Place(id="c", title="#sales", sender=MARKUP)],
    notice_to="c",
    minutes_to=f"/{LONG[:70]}/Minutes.docx",
    notes=[MARKUP],
)


@pytest.fixture
def show(qtbot, tmp_path):
    daemon = Daemon(Paths(tmp_path, tmp_path))
    desk = Desk(daemon, Roster(daemon, daemon), daemon)

    def call(request, _, refuse):
        show.sent.append(request.answer.review or request.answer)
        show.refuse = refuse

    def task(id, state, question=None):
        facts = dict.fromkeys(("conversation", "answer", "error"))
        return Task(id=id, kind=FOLLOW_UP, title="", state=state, created=datetime.now(UTC), question=question, **facts)

    def show(review=REVIEW, width=760, id="1", kind="review", **asked):
        question = Question(kind=kind, reason="", review=review, choices=["once", "no"], **asked)
        if not (card := desk.card(task(id, "waiting", question))):
            return None
        show.area = Scroll(column(card))
        qtbot.addWidget(show.area)
        show.area.resize(width, 600)
        show.area.show()
        return card

    daemon.call, show.sent = call, []
    show.stop = lambda id: daemon.happened.emit(TaskChanged(task=task(id, "cancelled")))
    return show


def controls(card):
    shown = [each for each in card.findChildren(QWidget) if each.isVisible()]
    return [each for each in shown if isinstance(each, QAbstractButton | QComboBox | QPlainTextEdit)]


def named(card, name):
    return next(each for each in controls(card) if each.accessibleName().startswith(name))


def words(card):
    return [each.text() for each in card.findChildren(QLabel) if each.isVisible()]


def test_long_outside_text_stays_text_and_fits_the_narrowest_column(qtbot, show):
    card = show(width=340)

    def fits():
        assert show.area.widget().width() <= show.area.viewport().width()
        assert all(it.mapTo(card, QPoint(it.width(), 0)).x() <= card.width() for it in controls(card))
        assert not any(each.isVisible() for each in card.findChildren(QScrollBar))
        assert all(not each.verticalScrollBar().maximum() for each in card.findChildren(QPlainTextEdit))

    qtbot.waitUntil(fits)
    assert all(each.textFormat() == Qt.PlainText for each in card.findChildren(QLabel) if each.text())
    assert not any("<img" in each.toolTip() for each in card.findChildren(QWidget))
    assert named(card, "Title").toPlainText() == MARKUP and named(card, "Quote of action 1").text() == "1:02:05"


def test_the_keyboard_reaches_every_control_by_name_in_reading_order(show):
    card = show()
    card.enter()
    reached = [show.area.focusWidget()]
    while len(reached) < len(controls(card)) and tabbing.move_focus(show.area, True):
        reached.append(show.area.focusWidget())
    names = [each.accessibleName() for each in reached]
    assert {*reached} == {*controls(card)} and all(names)
    order = ["Action 1", "Owner of action 1", "Date of action 1", "Action 2", "Tasks go to", "Send nothing"]
    assert [each for each in names if each in order] == order


def test_what_was_looked_up_holds_for_that_owner_and_that_place_alone(show):
    card = show()
    assert {"Mei may edit", "Mei may not edit"} <= {*words(card)}
    named(card, "Owner of action 1").setEditText("Tom")
    assert words(card).count("edit rights not checked") == 2
    named(card, "Owner of action 1").setEditText("Mei")
    assert "Mei may not edit" in words(card)
    named(card, "Action 1").insertPlainText("x" * 200)
    named(card, "Create 2 tasks and post to #sales").click()
    assert any(each.startswith("Shorten this to 500") for each in words(card))
    named(card, "Drop action 1").click()
    named(card, "Create 1 task and").click()
    assert not show.sent and "Choose who is meant in 1 action first." in words(card)

    named(card, "Tasks go to").setCurrentIndex(1)
    named(card, "Tasks go to").activated.emit(1)
    card = show(REVIEW.model_copy(update={"notice_places": [], "notice_to": None}))  # asked anew, with other places
    named(card, "Create 1 task").click()
    (sent,) = show.sent
    assert ([each.number for each in sent.actions], sent.tasks_to, sent.notice_to) == ([2], "b", None)


def choose(card, name, at):
    named(card, name).setCurrentIndex(at)
    named(card, name).activated.emit(at)


def test_edits_outlast_cards_that_are_made_anew_and_a_stop(show):
    card = show()
    choose(card, "Who is meant in action 2", 1)
    choose(card, "Notice goes to", 1)
    named(card, "Remove ").click()
    show(REVIEW.model_copy(update={"notice_to": None}))  # for once it proposes what was chosen
    first, second = REVIEW.actions
    new = Link(title="New", source="Docs")
    actions = [first.model_copy(update={"links": [new, *LINKS]}), second.model_copy(update={"links": [new]})]
    anew = REVIEW.model_copy(update={"actions": actions})
    show(anew)
    show.stop("1")
    assert named(show(anew.model_copy(update={"title": "Another meeting"}), id="2"), "Create 2 tasks and post")

    card = show(anew, id="3")
    named(card, "Create 2 tasks").click()
    (sent,) = show.sent
    assert (sent.notice_to, sent.actions[0].links, sent.actions[1].assignee) == (None, [new, LINKS[1]], PEOPLE[1])
    assert not named(card, "Action 1").isEnabled()
    show.refuse("Not now.")
    assert named(card, "Action 1").isEnabled() and "Not now." in words(card)

    named(card, "Create 2 tasks").click()
    show.stop("3")
    assert named(show(anew, id="4"), "Create 2 tasks and post")


def test_the_questions_after_a_review_say_what_their_buttons_do(qtbot, show):
    field = Field(name="owner1", title="“Li Wei” is", options={"-": "None of these", "7": MARKUP}, default="-")
    card = show(None, kind="form", form=Form(connector="Deskhand", fields=[field]))
    assert not any("password" in each for each in words(card))
    choose(card, "“Li Wei” is", 1)
    named(card, "Create the tasks").click()
    assert not show(None, kind="form", form=Form(connector="tracker", fields=[field]))

    call = CallCard(step="", tool="", arguments={}, title="post", preview="Look in the group.", reason="")
    card = show(None, kind="unknown", calls=[call])
    card.enter()
    qtbot.keyClick(show.area.focusWidget(), Qt.Key_Return)
    named(card, "It is not there: send it again").click()
    assert "Look in the group." in words(card)
    assert [(it.choice, it.values) for it in show.sent] == [("once", {"owner1": "7"}), ("no", {}), ("once", {})]
