"""The Projects and Memory pages, as a person uses them."""

import re
import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QDialog,
    QFileDialog,
    QLabel,
    QLineEdit,
    QToolButton,
    QTreeWidgetItemIterator,
    QWidget,
)

from app.protocol.conversations import ListConversations
from app.protocol.memory import ListPages, PageHistory, WritePage
from app.protocol.projects import CreateProject, GetNews, ListProjects, SyncProject
from app.protocol.schedules import ListSchedules
from app.ui.pages import PAGES
from app.ui.projects.changes import ChangeCard
from tests.support.model import call

NAME = "<b>R&D"
JARGON = re.compile(r"\b(commit|push|head|branch|repository|hash|forge|git|[0-9a-f]{12,})\b", re.IGNORECASE)


def turn_to(seat, tab):
    bar = seat.control("Parts of the project")
    at = next(at for at in range(bar.count()) if bar.tabText(at).startswith(tab))
    seat.qtbot.mouseClick(bar, Qt.LeftButton, pos=bar.tabRect(at).center())


def check(seat):
    """What holds on every tab."""
    assert not JARGON.search(re.sub(r"\S*/\S*", "", seat.text.replace("\u200b", "")))
    assert all(each.textFormat() == Qt.PlainText for each in seat.shown(QLabel) if each.text())
    for each in [*seat.shown(QAbstractButton), *seat.shown(QComboBox), *seat.shown(QLineEdit)]:
        assert QAccessible.queryAccessibleInterface(each).text(QAccessible.Name) and each.focusPolicy() & Qt.TabFocus
        assert each.mapTo(each.window(), each.rect().topRight()).x() < each.window().width(), each.accessibleName()
    if not seat.shown(QDialog):
        start, stops = seat.control("Chat"), []
        start.setFocus()
        while len(stops) < 200 and start not in stops:
            seat.qtbot.keyClick(seat.window.focusWidget(), Qt.Key_Tab)
            stops.append(seat.window.focusWidget())
        assert {each for each in seat.shown(QAbstractButton) if each.isEnabled()} <= set(stops)


def rows(seat):
    return [each.value().text(0) for each in QTreeWidgetItemIterator(seat.control("Files"))]


def titles(seat):
    cards = sorted(seat.shown(ChangeCard), key=lambda card: card.parentWidget().layout().indexOf(card))
    return [card.findChild(QLabel).text() for card in cards]


def reads(seat, path, text):
    seat.until(lambda: path.exists() and path.read_text() == text)


@pytest.fixture
def seat(sit_down, deskhand, model, theme):
    """With the theme, since sizes depend on it."""
    deskhand.configure("[memory]\nlearn = false\n", model=model)
    seat = sit_down()
    seat.window.resize(seat.window.minimumSize())
    return seat


def test_a_person_starts_a_project_works_in_it_with_deskhand_and_takes_a_change_back(
    seat, deskhand, model, monkeypatch
):
    plan = deskhand.file("Fair/plan.txt", "Hall 4\nBudget 900\n")
    deskhand.file("Fair/notes/week 10.txt", "Nothing.\fThe caterer brings walnuts.")
    deskhand.file("Fair/notes/week 2.txt", "Rain.")
    deskhand.file("Fair/broken.pdf", b"%PDF-1.7\n\0 and no more")
    seat.click("Projects")
    seat.see("A project is a folder")
    seat.click("New project")
    seat.click("Create")
    seat.see("Give the project a name")
    seat.fill("Name of the project", NAME)
    assert seat.control("Folder").text().endswith("b R&D")
    seat.control("Folder").setText(str(plan.parent))
    seat.click("Create")
    seat.see("Nothing has changed since")
    check(seat)

    turn_to(seat, "Files")
    seat.until(lambda: rows(seat) == ["notes", "broken.pdf", "plan.txt"])
    seat.qtbot.keyClick(seat.control("Files"), Qt.Key_Right)
    assert rows(seat)[1:3] == ["week 2.txt", "week 10.txt"]
    seat.click("1 unreadable")
    seat.see("Deskhand could not read it")
    assert rows(seat) == ["broken.pdf"]
    seat.click("Show all")
    seat.fill("Search the project", "walnut\r")
    seat.see("The caterer brings walnuts")
    check(seat)
    seat.click("notes/week 10.txt · page 2")
    seat.see("There is no display")
    assert deskhand.audit()[-1]["tool"] == "open_file"

    model.script(
        call("read_file", path="plan.txt"), call("write_file", path="plan.txt", content="Hall 4\nBudget 1200\n")
    )
    seat.click("Chat in this project")
    seat.see("save there without asking")
    seat.send("Raise the budget")
    seat.control(f"In {NAME}")
    reads(seat, plan, "Hall 4\nBudget 1200\n")
    seat.until(lambda: seat.control("Projects").accessibleDescription() == "1 new change")
    seat.click("Conversations")
    seat.until(
        lambda: seat.named("Conversations")[-1].count() and NAME in seat.named("Conversations")[-1].item(0).text()
    )
    seat.click("New conversation (Ctrl+N)")
    assert seat.control("Project of this chat").currentText() == "In no project"

    seat.window.activateWindow()
    seat.click("Projects")
    seat.see("Since you were last here: 1 change to 1 file, by Deskhand")
    seat.until(lambda: not seat.control("Projects").accessibleDescription())
    assert not deskhand.call(GetNews(project=NAME))
    deskhand.kill_daemon()
    deskhand.call(ListProjects())
    seat.until(lambda: seat.daemon.present)
    seat.click("Changed plan.txt")
    seat.see("-  Budget 900\n+  Budget 1200")
    check(seat)
    seat.click("Close")
    (title,) = titles(seat)
    seat.click(f"Take back: {title}")
    seat.agree("Take it back")
    reads(seat, plan, "Hall 4\nBudget 900\n")

    seat.click("Save now…")
    seat.fill("Note", "<i>A larger hall")
    plan.write_text("Hall 9\nBudget 900\n")
    seat.click("Save")
    monkeypatch.setattr("app.ui.projects.history.AT_A_TIME", 3)
    turn_to(seat, "History")
    seat.until(lambda: titles(seat)[::2] == ["<i>A larger hall", title])
    seat.click("Earlier changes")
    seat.until(lambda: len(titles(seat)) == 1 and seat.named("Added broken.pdf"))
    assert not seat.named("Earlier changes")
    check(seat)
    seat.choose("Agent", "By Deskhand")
    seat.until(lambda: titles(seat) == [title])
    seat.click("Changed plan.txt")
    seat.choose("What to compare", "From this version to now")
    seat.see("+  Hall 9")
    seat.click("Restore this version")
    reads(seat, plan, "Hall 4\nBudget 1200\n")
    seat.click("Close")
    seat.choose("Agent", "By hand or")
    seat.click("Restore the project to here: <i>A larger hall")
    seat.agree("Restore the project")
    reads(seat, plan, "Hall 9\nBudget 900\n")

    seat.click("Schedule in this project")
    seat.see("save there without asking")
    seat.fill("What to do", "Sum up the week")
    seat.click("Save")
    seat.see(f"In {NAME}")
    assert deskhand.call(ListSchedules())[0].project == deskhand.call(ListConversations())[-1].project is not None


def test_a_clash_is_shown_compared_and_settled_and_each_project_keeps_to_its_own(seat, deskhand, monkeypatch):
    first, second = deskhand.file("one/menu.txt", "Soup\n"), deskhand.files / "Dinner/menu.txt"
    deskhand.call(CreateProject(name="Dinner", folder=str(first.parent)))
    deskhand.call(CreateProject(name="Audit", folder=str(deskhand.file("audit/ledger.txt", "1").parent)))
    seat.click("Projects")
    seat.click("Open Dinner")
    turn_to(seat, "Syncing")
    seat.click("Add a folder…")
    seat.control("Folder").setText(str(deskhand.file("private/diary.txt", "Mine").parent))
    seat.click("Start syncing")
    seat.see("every member gets them")
    seat.agree("Cancel")
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(deskhand.files))
    seat.click("Choose…")
    seat.click("Start syncing")
    reads(seat, second, "Soup\n")
    seat.until(lambda: not seat.shown(QDialog))

    second.write_text("Fish\n")
    first.write_text("Salad\n")
    deskhand.file("one/what?.txt", "No such name on Windows.")
    for each in (first, second):
        deskhand.call(SyncProject(project=str(each.parent)))
    seat.see("1 file has two versions that clash")
    seat.click("Choose")
    seat.click("Compare the versions of menu.txt")
    other = re.search(r"\+  (Fish|Salad)", seat.until(lambda: "+  " in seat.text and seat.text))[1]
    seat.click("Close")
    check(seat)
    seat.click("Keep the second version of menu.txt")
    seat.see("No clashes are left")
    reads(seat, first, f"{other}\n")

    turn_to(seat, "Syncing")
    seat.see("what?.txt: ")
    check(seat)
    seat.click(f"Stop syncing {second.parent}")
    seat.agree("Stop syncing")
    seat.until(lambda: not seat.named(f"Open {second.parent}"))
    assert second.exists()
    deskhand.file("one/what?.txt", "").unlink()
    first.unlink()
    seat.click(f"Sync now {first.parent}")
    seat.click(f"Bring them back {first.parent}")
    reads(seat, first, f"{other}\n")

    turn_to(seat, "Files")  # its reply is still on its way
    seat.click("All projects")
    seat.click("Open Audit")
    turn_to(seat, "Files")
    assert seat.until(lambda: rows(seat)) == ["ledger.txt"]
    turn_to(seat, "Members")
    seat.see("Sharing needs a team's server")
    assert not seat.named("Company login")
    seat.click("Delete the project…")
    seat.agree("Delete the project")
    seat.see("That project was deleted")
    assert seat.named("Open Dinner") and not seat.named("Open Audit")


def test_a_page_of_memory_is_written_beside_another_writer_reverted_and_erased(seat, deskhand, model):
    def text():
        return "".join(each.text for each in deskhand.call(ListPages()))

    seat.click("Memory")
    seat.see("Nothing is remembered yet")
    seat.click("New page")
    seat.fill("Name of the page", "Travel")
    seat.fill("Text of the page", "- Aisle seats")
    seat.click("Save the page")
    seat.click("Edit: Travel")
    seat.fill("Text of the page", "- Never before seven")
    (page,) = deskhand.call(ListPages())
    deskhand.call(WritePage(path="Desk", text="- Quinces in the drawer"))
    seat.until(lambda: any(each.accessibleName() == "Page Desk" for each in seat.window.findChildren(QWidget)))
    seat.click("Save the page")
    seat.control("Page Desk")
    seat.see("Never before seven")
    check(seat)

    seat.click("History: Travel")
    seat.until(lambda: seat.control("Versions").count() == 2)
    seat.control("Versions").setCurrentRow(1)
    seat.click("Revert to this version")
    seat.see("The page is as it was then")
    assert "Aisle seats" in text() and "seven" not in text()
    seat.click("Close")
    seat.click("Erase: Travel")
    seat.see("Erasing does not reach")
    seat.agree("Erase for good")
    seat.see("The page is erased")
    seat.until(lambda: not seat.named("Page Travel"))
    assert "Aisle" not in text() and not deskhand.call(PageHistory(path=page.path))

    for fact, answer in (("Invoices go to Lisbon.", "Drop"), ("The depot closes at four.", "Keep")):
        model.script(call("remember", fact=fact))
        deskhand.ask("Update your memory from this", [deskhand.file("letter.txt", fact)])
        seat.until(lambda: seat.control("Memory").accessibleDescription() == "1 suggestion")
        seat.click("Show the chat")
        seat.see("Update your memory from this")
        seat.click("Memory")
        seat.see("Source: ")
        check(seat)
        seat.click(f"{answer}: {fact}")
        seat.until(lambda: not seat.control("Memory").accessibleDescription())
    seat.see("at four. (Source: ")
    check(seat)
    assert "depot" in text() and "Lisbon" not in text()


def test_the_smallest_window_reaches_every_page_and_a_start_imports_no_project_page(seat, deskhand):
    seat.until(lambda: seat.named("More pages"))
    rail = [each for each in seat.shown(QToolButton) if each.parent().objectName() == "rail"]
    assert all(each.height() >= each.sizeHint().height() and each.geometry().bottom() < 480 for each in rail)
    menu = seat.control("More pages").menu()
    menu.aboutToShow.emit()
    hidden = {each.text().split("\t")[0]: each for each in menu.actions()}
    assert {each.accessibleName() for each in rail} | hidden.keys() >= PAGES.keys()
    hidden["Folders"].trigger()
    seat.see("Nothing is granted yet")

    code = "import sys, app.ui.shell; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "app.ui.window" in loaded and not {"app.ui.projects", "app.protocol.projects"} & set(loaded)
    assert [each for each in sorted(loaded) if ".meeting" in each] == ["app.ui.meetings", "app.ui.meetings.desk"]
