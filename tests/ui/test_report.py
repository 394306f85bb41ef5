import csv
import tomllib
from datetime import date, timedelta

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from app.base.sections.value import Value
from app.protocol.report import Tally
from app.ui.report.bars import INKS, Bars, Chart, Series
from app.ui.report.page import ReportPage
from app.ui.report.view import ReportView
from app.value.report import Usage, report
from tests.support.model import Reply
from tests.support.usage import outcomes, price_the_model


def test_a_new_person_goes_from_an_empty_page_to_a_return_by_keyboard(sit_down, deskhand, model):
    price_the_model(deskhand)
    seat = sit_down()
    seat.click("Report")
    seat.see("Nothing was counted in these days.")
    model.script(Reply("Paris.", usage=(1000, 200)))
    deskhand.ask()
    seat.see("no time saved is claimed")
    seat.press("State your estimates")
    first = seat.control("Answering a question")
    seat.until(lambda: seat.window.focusWidget() is first)
    seat.qtbot.keyClicks(first, "2 h\r")
    seat.see("Answering a question: write only a number")
    first.clear()
    seat.qtbot.keyClicks(first, "120")
    for _ in range(10):  # the other sorts of work, and the currency
        seat.qtbot.keyClick(seat.window.focusWidget(), Qt.Key_Tab)
    assert seat.window.focusWidget().accessibleName() == "An hour of work"
    seat.qtbot.keyClicks(seat.window.focusWidget(), "0,5\r")
    seat.control("Time saved (estimate): 2 h")
    seat.control("Net return (estimate): 0.98 EUR")
    stored = tomllib.loads(deskhand.paths.settings.read_text())["value"]
    assert stored == {"currency": "EUR", "hour": 0.5, "minutes": {"answer": 120}}

    chart = seat.control("What became of the work")
    seat.qtbot.keyClick(chart, Qt.Key_Left)
    assert chart.accessibleDescription().endswith("Accepted 1, Corrected 0, Undone 0, Failed 0, Stopped 0")
    seat.window.findChild(ReportPage).export(str(deskhand.files / "report.csv"))
    assert next(csv.DictReader((deskhand.files / "report.csv").read_text().splitlines()))["Uses"] == "1"
    seat.choose("Period", "Last month")
    seat.see("Nothing was counted in these days.")


def test_what_the_company_states_is_locked_and_a_new_currency_takes_a_new_rate(sit_down, deskhand, model, tmp_path):
    (policy := tmp_path / "policy.toml").write_text("version = 1\n[value.minutes]\nsummary = 12\n")
    deskhand.environment["DESKHAND_POLICY"] = str(policy)
    deskhand.configure("[value]\nhour = 40\nrates.CNY = 0.14\n", model)
    seat = sit_down()
    seat.click("Report")
    seat.press("Estimates…")
    assert (seat.control("Summarising files").text(), seat.control("Summarising files").isEnabled()) == ("12", False)
    assert seat.control("One CNY in USD").text() == "0.14" and len(seat.named("Set by your company")) == 1
    seat.control("Currency").clear()
    seat.fill("Currency", "eur\r")
    seat.until(lambda: not seat.named("Currency"))
    stored = tomllib.loads(deskhand.paths.settings.read_text())["value"]
    assert Value(**stored) == Value(currency="EUR", hour=40)


def test_an_answer_is_marked_in_the_chat_and_the_mark_is_taken_back(seat, deskhand):
    seat.send("Hello")
    seat.see("Done.")
    seat.until(lambda: outcomes(deskhand))
    for was_checked, outcome in ((False, "corrected"), (True, "accepted")):
        seat.press("Say how good it was")
        (menu,) = seat.until(lambda: seat.shown(QMenu))
        action = next(each for each in menu.actions() if each.text() == "I had to correct it")
        assert action.isChecked() == was_checked
        action.trigger()
        menu.close()
        seat.until(lambda outcome=outcome: outcomes(deskhand) == {"answer": {outcome: 1}})


def test_bars_are_as_tall_as_their_values_and_a_loss_hangs_below_the_line(qtbot):
    bars = Bars("Chart")
    qtbot.addWidget(bars)
    bars.show_chart(Chart([(it, it) for it in "abc"], [Series("Net", "red", [20, 40, -20])], str, str))
    bars.resize(400, bars.sizeHint().height())
    image, inks = bars.grab().toImage(), [QColor(each) for each in INKS["red"]]
    columns = [[y for y in range(image.height()) if image.pixelColor(x, y) in inks] for x in range(30, image.width())]
    half, whole, loss = dict.fromkeys(
        (ys[0], ys[-1])
        for at, ys in enumerate(columns[:-9])
        if len(ys) > 20 and columns[at - 9] == columns[at + 9] == ys
    )
    assert whole[1] - whole[0] == pytest.approx(2 * (half[1] - half[0]), abs=4)
    assert half[1] == whole[1] < loss[0]
    bars.show()
    qtbot.mouseMove(bars, QPoint(380, 60))
    qtbot.waitUntil(lambda: bars.accessibleDescription() == "c: Net -20")


def test_a_company_is_shown_by_department_and_cohort_and_names_stay_text(qtbot):
    monday = date(2027, 3, 1)

    def person(name, department, *days):
        tallies = [Tally(day=monday + timedelta(it), sort="answer", accepted=1, by_person=1) for it in days]
        return Usage(name, tallies, monday, monday, department)

    def rows(name):
        table = next(each for each in view.findChildren(QWidget) if each.accessibleName() == name)
        items = map(table.topLevelItem, range(table.topLevelItemCount()))
        return [[item.text(at) for at in range(table.columnCount())] for item in items]

    view = ReportView()
    qtbot.addWidget(view)
    people = [person("a", "<b>Sales</b>", 0, 7), person("b", "", 0)]
    view.show_report(report(people, Value(hour=60, minutes={"answer": 5}), monday, monday + timedelta(13)))
    view.show()
    QApplication.processEvents()
    assert rows("By department") == [
        ["Everyone else", "5 min", "100%", "1", "5.00 USD"],
        ["<b>Sales</b>", "10 min", "100%", "1", "10.00 USD"],
    ]
    assert rows("Weekly retention") == [["2027-03-01", "2", "50%"]]
