"""The Team page on the real daemon: the board, agents, stalls and the choice of tracker."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QLabel

from app.protocol.items import Assignee, GetBoard
from app.protocol.staff import ListAgents, SaveAgent
from app.protocol.stalls import GetStalls, SetRules
from app.ui.team.fields import Pick
from tests.support.paperclip import Paperclip
from tests.support.team import Team

MARKUP = "<b>Spring</b> & <img src=x>"


def rows(seat):
    """What the board shows, by the heading of each status."""
    tree = seat.control("Items")
    groups = [tree.topLevelItem(at) for at in range(tree.topLevelItemCount())]
    return {each.text(0): [each.child(at) for at in range(each.childCount())] for each in groups}


def take(seat, row):
    seat.control("Items").setCurrentItem(row)
    seat.qtbot.keyClick(seat.control("Items"), Qt.Key_Return)


def test_an_agent_is_made_and_given_an_item_and_nothing_typed_is_lost(deskhand, model, sit_down):
    team = Team(deskhand, model)
    seat = sit_down()
    seat.window.go_to("Team")
    seat.see("Nothing is on the board yet.")

    seat.turn_to("Agents")
    seat.press("New agent")
    seat.press("Save")
    seat.see("Give the agent a name first.")
    seat.fill("Name", "Ada")
    seat.fill("Role", MARKUP)
    seat.choose("Lead", "Another person")
    seat.fill("Lead, by name", "Mei Chen")
    seat.press("Grant a folder…")
    seat.shown(QFileDialog)[0].fileSelected.emit(str(deskhand.files))
    seat.shown(QFileDialog)[0].close()
    seat.fill("Budget for a month", "1,500")
    seat.press("Save")
    seat.see("1,500 can be read in two ways")
    seat.press("Back to the team")
    seat.press("New agent")
    seat.control("Budget for a month").setText("12,5")
    seat.press("Save")
    seat.see("No cost counted this month · Budget: 12.50 USD")
    (ada,) = deskhand.call(ListAgents())
    assert (ada.role, ada.lead.name, ada.folders) == (MARKUP, "Mei Chen", [str(deskhand.files)])
    seat.press("Edit Ada")
    seat.control("Role").setPlainText("Keeps prices")
    seat.press("Back to the team")
    deskhand.call(SaveAgent(id=ada.id, position=ada.model_copy(update={"folders": [], "paused": True})))
    seat.control("Resume Ada")
    seat.press("Edit Ada")
    seat.press("Save")  # the form still shows the folder, and no pause
    seat.press("Resume Ada")
    seat.control("Pause Ada")
    assert deskhand.call(ListAgents()) == [ada.model_copy(update={"role": "Keeps prices", "folders": []})]

    team.behave(ada, "finish")
    seat.turn_to("Board")
    seat.press("Add an item")
    seat.fill("Title", MARKUP)
    seat.choose("Assignee", "Ada")
    seat.press("Add")
    seat.see("Added DH-1 for Ada.")
    seat.until(lambda: seat.control("Team").accessibleDescription() == "1 agent asks")  # the model has no price
    seat.turn_to("Agents (1)")
    seat.press("Answer Ada")
    seat.press("Go on")
    seat.window.go_to("Team")
    seat.turn_to("Board")
    (done,) = seat.until(lambda: rows(seat).get("Done (1)"))
    assert done.text(1) == MARKUP and not done.parent().isExpanded()

    take(seat, done)
    seat.see("Ada ended a run")
    assert "Work started: Today" in seat.text and "It is done." in seat.text
    assert {each.textFormat() for each in seat.shown(QLabel) if each.text()} == {Qt.PlainText}
    seat.fill("Comment", "Half a thought")
    seat.press("Edit the text")
    seat.control("Title").setText("Spring prices")
    (item,) = (each for column in deskhand.call(GetBoard()).columns for each in column.items)
    team.change(item, description="From a colleague", comment="Meanwhile")
    seat.see("Meanwhile")
    seat.press("Back to the team")
    take(seat, rows(seat)["Done (1)"][0])
    assert (seat.control("Comment").toPlainText(), seat.control("Title").text()) == ("Half a thought", "Spring prices")
    seat.press("Save")
    seat.see("From a colleague")
    seat.qtbot.keyClick(seat.control("Status"), Qt.Key_Up)  # which opens the list, and moves nothing
    seat.control("Status").hidePopup()
    seat.qtbot.keyClick(seat.control("Status"), Qt.Key_C)
    assert seat.control("Status").view().currentIndex().data() == "Cancelled"
    seat.control("Status").hidePopup()
    seat.choose("Assignee", "Another person")
    seat.fill("Assignee, by name", "Li Wei")
    seat.qtbot.keyClick(seat.control("Assignee, by name"), Qt.Key_Return)
    seat.until(lambda: seat.control("Assignee").currentText() == "Li Wei")
    seat.press("Send")
    seat.until(lambda: not seat.control("Comment").toPlainText())
    full = team.full(item)
    assert (full.item.title, full.item.status, full.comments[-1].text) == ("Spring prices", "done", "Half a thought")

    seat.choose("Status", "In review")
    seat.press("Back to the team")
    seat.until(lambda: "In review (1)" in rows(seat))
    seat.turn_to("Agents")
    (ada,) = deskhand.call(ListAgents())
    seat.see(f"Spent this month: {ada.tokens:,} tokens on a model without a price")
    seat.press("Edit Ada")
    seat.press("Remove…")
    seat.agree("Remove")
    seat.see("There is no agent yet.")


def test_a_long_board_keeps_its_place_and_a_stall_leads_to_its_item(deskhand, model, sit_down):
    team = Team(deskhand, model, settings="[team.stalls]\nsweep_seconds = 0.2\n")
    for number in range(70):
        team.add(f"Invoice {number}", Assignee(kind="person", name="王芳"), status="backlog")
    seat = sit_down()
    seat.window.go_to("Team")
    *first, more = seat.until(lambda: rows(seat).get("Backlog (70)"))
    assert len(first) == 8 and more.text(0) == "Show more of the other 62"
    take(seat, more)
    tree = seat.control("Items")
    seat.until(lambda: tree.currentItem().text(1) == "Invoice 61")
    tree.verticalScrollBar().setValue(200)
    item = team.add("Write the report", team.agent("Lazy", "nothing"))
    seat.until(lambda: "In progress (1)" in rows(seat))
    assert (tree.currentItem().text(1), tree.verticalScrollBar().value()) == ("Invoice 61", 200)
    seat.control("Search items").setFocus()
    seat.fill("Search items", "invoice 69\r")
    seat.until(lambda: list(rows(seat)) == ["Backlog (1)"])
    assert tree.currentItem().text(1) == "Invoice 69"
    seat.fill("Search items", "x")
    seat.see("No item holds “invoice 69x”.")

    seat.turn_to("Stalls")
    seat.see("Nothing has stalled.")
    seat.press("Rules…")
    seat.control("Ask the agent again after … minutes without activity").setText("0,005")
    seat.control("Escalate after … calls in vain").setText("1.5")
    seat.press("Save")
    seat.see("write a whole number above 0")
    seat.control("Escalate after … calls in vain").setText("1")
    seat.press("Save")
    seat.see("Escalated · Lazy · 1 miss")
    seat.until(lambda: seat.control("Team").accessibleDescription() == "1 stalled item")
    (stall,) = deskhand.call(GetStalls()).stalls
    assert stall.history[0].words not in seat.text
    seat.press(f"Show the history ({len(stall.history)}) of {item.label}")
    assert all(each.words in seat.text for each in stall.history)
    seat.press(f"Open {item.label}")
    seat.see("A comment asks Lazy to go on.")

    seat.press("Back to the team")
    seat.press("Rules…")
    rules = deskhand.call(GetStalls()).rules.model_copy(update={"heartbeat_minutes": 30})
    deskhand.call(SetRules(rules=rules))
    seat.control("Then leave the item alone for … hours").setText("2")
    seat.press("Save")
    seat.see("The rules are saved.")
    assert deskhand.call(GetStalls()).rules == rules.model_copy(update={"cooldown_hours": 2})

    item = team.add("Check the addresses", shaky := team.agent("Shaky", "fail"))
    seat.turn_to("Agents")
    seat.press("See why: Shaky")
    team.behave(shaky, "finish")
    seat.press("Retry")
    team.reaches(item, "done")


def test_a_list_that_was_open_when_its_rows_came_has_them_the_next_time(qtbot):
    qtbot.addWidget(pick := Pick("Assignee"))
    pick.offer({None: "Nobody"}, None)
    pick.showPopup()
    pick.offer({"a": "Ada", None: "Nobody"}, "a")
    assert pick.count() == 1
    pick.hidePopup()
    pick.showPopup()
    assert (pick.count(), pick.currentText()) == (2, "Nobody")
    pick.hidePopup()


def test_paperclip_is_chosen_used_and_left_in_the_window(deskhand, paperclip, paperclip_server, sit_down):
    paperclip.agent("Coder", "finish")
    seat = sit_down()
    seat.window.go_to("Team")
    seat.press("Tracker: Deskhand's own")
    seat.window.resize(seat.window.minimumSize())
    seat.fill("Address of Paperclip", "not an address")
    seat.press("Use Paperclip")
    seat.see("That is no address.")
    (refusal,) = (each for each in seat.shown(QLabel) if "That is no address." in each.text())
    seat.until(lambda: not refusal.visibleRegion().isEmpty())
    seat.control("Address of Paperclip").setText(paperclip.url)
    seat.press("Use Paperclip")
    seat.until(lambda: seat.named("Company") or seat.named("Tracker: Paperclip"))
    if seat.named("Company"):  # other tests have made theirs
        seat.choose("Company", paperclip.name)
        seat.press("Use Paperclip")
    seat.control("Tracker: Paperclip")
    seat.turn_to("Agents")
    seat.see("Coder")
    assert not seat.named("New agent") and not seat.named("Edit Coder")

    seat.press("Tracker: Paperclip")
    seat.until(lambda: seat.control("Address of Paperclip").text() == paperclip.url)
    with Paperclip(*paperclip_server):
        seat.press("Connect again")
        assert seat.control("Company").currentText() == paperclip.name
    seat.press("Use Deskhand's own")
    seat.agree("Switch")
    seat.see("There is no agent yet.")
