from urllib.parse import unquote

import pytest
from PySide6.QtWidgets import QApplication, QDialog

from tests.support.slack import PERSON, Slack
from tests.support.wecom import WeCom


@pytest.fixture
def deskhand(with_keyring):
    return with_keyring


def test_a_person_sets_up_slack_and_wecom_on_the_page(sit_down, deskhand, model, opened):
    with Slack() as slack, WeCom() as wecom:
        variables = ", ".join(f'{name} = "{value}"' for name, value in slack.environment.items())
        deskhand.configure(f'[connectors.slack]\npreset = "slack"\nenv = {{ {variables} }}\n', model)
        deskhand.environment["PATH"] = f"{wecom.program.parent}:{deskhand.environment['PATH']}"
        seat = sit_down()
        seat.click("Connectors")
        seat.click("Enter the token")
        seat.fill("token", PERSON)
        assert seat.control("Get a token").x() < seat.control("Cancel").x() < seat.control("Save").x()
        seat.click("Save")
        seat.see("Posts in Example as mei.")

        seat.click("Add a connector")
        seat.choose("Connect to", "Slack")
        seat.click("Create the app")
        assert '"chat:write"' in unquote(opened.pop())
        seat.choose("Connect to", "WeCom")
        seat.click("Add")
        seat.click("Add a group")
        seat.fill("Group name", "Budget team")
        seat.click("Save")
        seat.see("That is no webhook address")
        seat.fill("Webhook address", wecom.address("Budget team"))
        seat.click("Save")
        seat.control("Remove Budget team")
        seat.click("Sign in")
        seat.see("You are signed in")
        assert opened == [f"{wecom.url}/qr?scode=1"]
        seat.until(lambda: not seat.shown(QDialog))
        seat.click("Remove Budget team")
        seat.agree("Remove")
        seat.see("None yet")

        wecom.program.unlink()
        seat.click("Try it")
        seat.click("Copy a note for IT")
        assert "npm install -g @wecom/cli" in QApplication.clipboard().text()
