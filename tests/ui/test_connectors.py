import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog

from app.protocol.connectors import ListConnectors
from tests.support import plain_server
from tests.support.model import call
from tests.support.plain_server import tool


@pytest.fixture
def deskhand(with_keyring):
    return with_keyring


def test_a_person_sets_up_the_sign_in_connects_a_system_and_leaves_nothing(
    seat, deskhand, company, documents, model, opened
):
    seat.click("Settings")
    seat.click("Set up company sign-in")
    seat.fill("Issuer", company.issuer)
    seat.fill("Client ID", "deskhand")
    seat.click("Save and sign in")
    company.browser.visit(seat.until(lambda: opened)[0], "bob")
    seat.control("Signed in as bob@example.com.")
    seat.until(lambda: not seat.shown(QDialog))

    seat.click("Connectors")
    seat.see("Nothing is connected yet")
    seat.click("Add a connector")
    seat.fill("Address", documents.url)
    seat.choose("Sign in", "With my company sign-in")
    seat.fill("Scopes", "tools")
    seat.fill("Name", "docs")
    seat.click("Add")
    seat.see("newer than your sign-in")
    seat.click("Sign in")
    company.browser.visit(seat.until(lambda: opened[1:])[0], "bob")
    seat.see("Tools (6)")
    seat.control("Trust this server").click()
    seat.until(lambda: seat.control("Tools").topLevelItem(0).text(1) == "Only reads")

    seat.click("Chat")
    model.script(call("docs__read_document", name="budget"), "All is well.")
    seat.send("Summarise the budget")
    seat.see("You do not have access to this.")
    seat.fill("Message", "Half a sentence")
    seat.click("Tasks")
    seat.see("Summarise the budget")
    seat.click("Settings")
    seat.click("Sign out")
    seat.agree("Sign out")
    seat.control("Nobody is signed in.")
    for page in ("Tasks", "Chat"):
        seat.click(page)
        assert "Summarise the budget" not in seat.text
    assert "Half a sentence" not in seat.text and "All is well" not in seat.text


def test_a_card_asks_for_the_token_and_the_task_goes_on(sit_down, deskhand, model, serve):
    notes = serve(tool("add"))
    deskhand.configure(notes.settings("notes", auth="token"), model)
    seat = sit_down()
    model.script(call("notes__add", text="Milk"), "Noted.")
    seat.send("Note it")
    seat.click("Enter it")
    seat.fill("token", "my-own-token")
    seat.click("Save")
    seat.see("text: Milk")
    seat.click("Allow once")
    seat.see("Noted.")
    assert notes.requests[-1][1]["Authorization"] == "Bearer my-own-token"


def test_a_servers_question_is_a_form_and_its_page_opens_only_on_a_click(sit_down, deskhand, model, tmp_path, opened):
    deskhand.run(
        "connector", "add", "it", deskhand.command.with_name("python"), plain_server.__file__, tmp_path / "log"
    )
    fields = {
        "room": {"type": "string", "title": "Room", "oneOf": [{"const": "r1", "title": "Attic"}]},
        "seats": {"type": "integer", "title": "Seats", "maximum": 8},
        "lunch": {"type": "boolean", "title": "Lunch", "default": True},
    }
    seat = sit_down()
    model.script(
        call("it__ask", message="<b>Which</b>?", requestedSchema={"type": "object", "properties": fields}), "Booked."
    )
    seat.send("Book")
    seat.click("Allow once")
    seat.see("<b>Which</b>?")
    seat.choose("Room", "Attic")
    seat.fill("Seats", "44")
    card = seat.control("Deskhand needs your answer")
    card.focusProxy().click()
    seat.see("Seats takes at most 8.")
    seat.qtbot.keyClick(seat.control("Seats"), Qt.Key_Backspace)
    card.focusProxy().click()
    seat.see("Booked.")
    assert json.loads(model.results[-1]) == {"action": "accept", "content": {"room": "r1", "seats": 4, "lunch": True}}

    model.script(call("it__ask", mode="url", message="Pay", url="https://pay.example/1", elicitationId="1"), "Paid.")
    seat.send("Pay")
    seat.click("Allow once")
    seat.see("The page is at pay.example")
    assert not opened
    seat.click("Open the page")
    seat.see("Paid.")
    assert opened == ["https://pay.example/1"]


def test_pasted_json_is_added_and_a_tool_is_switched_off_and_the_connector_removed(seat, deskhand, serve):
    notes = serve(tool("add", "Adds <i>one</i>."))
    seat.click("Connectors")
    seat.click("Add a connector")
    seat.choose("Connect to", "Tencent Docs")
    assert seat.named("Get a token") and seat.named("Token") and not seat.named("Address")
    seat.choose("Connect to", "JSON from another assistant")
    seat.control("JSON").setPlainText(
        json.dumps({"mcpServers": {"notes": {"url": notes.url, "headers": {"X-Key": "abc"}}}})
    )
    seat.click("Add")
    seat.see("Adds <i>one</i>.")
    seat.choose("What this tool may do", "Off")
    seat.until(lambda: deskhand.call(ListConnectors())[0].tools[0].mode == "off")
    seat.click("Remove")
    seat.agree("Remove")
    seat.see("Nothing is connected yet")
