import httpx
import pytest
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QDialog, QLineEdit

from app.protocol.accounts import ListAccounts
from app.protocol.schedules import ListSchedules
from tests.support.accounts import ME, trust
from tests.support.mail_graph import GraphMail
from tests.support.mail_servers import PASSWORD, MailServers
from tests.support.model import call
from tests.support.office.mail import fill_inbox


@pytest.fixture
def deskhand(with_keyring):
    trust(with_keyring)
    return with_keyring


def test_accounts_are_added_used_and_mended_in_the_window(seat, deskhand, model, monkeypatch):
    refusals = [{"error": "access_denied", "error_description": "You declined.\r\nTrace ID: 1"}]

    def browse(url):
        page = httpx.URL(bytes(url.toEncoded()).decode())
        if refusals:
            page = httpx.URL(page.params["redirect_uri"], params={"state": page.params["state"], **refusals.pop()})
        httpx.get(page, follow_redirects=True, trust_env=False)

    monkeypatch.setattr(QDesktopServices, "openUrl", browse)
    with MailServers() as servers, GraphMail() as microsoft:
        fill_inbox(servers)
        seat.click("Accounts")
        seat.see("No account is connected yet.")
        seat.click("Add an account")
        seat.control("Service").setCurrentText("Tencent Exmail")
        seat.control("Service").setCurrentText("Other mail (IMAP)")
        typed = {
            "Mail address": ME,
            "Incoming server": servers.fields["imap"],
            "Outgoing server": servers.fields["smtp"],
        }
        for name, text in {**typed, "Password": PASSWORD[:-1]}.items():
            seat.fill(name, text)
        seat.click("Connect")
        seat.see("did not accept the user name and password")
        seat.fill("Password", PASSWORD[-1])
        seat.click("Connect")
        seat.see("Mail at localhost")
        assert not any(each.text() for each in seat.window.findChildren(QLineEdit))

        servers.set_password("another one")
        seat.click("Chat")
        model.script(call("forward_mail", mail="budget", to=["Jonas", "j@example.net"], text="For you."), "Left it.")
        seat.send("Forward the budget mail to Jonas")
        seat.see("needs its password again")
        seat.click("Sign in")
        seat.fill("password", "another one")
        seat.click("Save")
        seat.see("To: Jonas Berg <jonas.berg@example.com>")
        seat.see("j@example.net is in neither your directory nor your past mail")
        seat.click("No")
        seat.see("Left it.")

        seat.click("Schedules")
        seat.click("New schedule")
        seat.fill("What to do", "Summarise it")
        seat.control("How often").setCurrentText("When mail arrives")
        seat.fill("Mail from", "Maria")
        seat.see("once for each such mail")
        seat.click("Save")
        seat.see("When mail arrives from “Maria”")
        assert deskhand.call(ListSchedules())[0].when.sender == "Maria"

        seat.click("Accounts")
        seat.click("Add an account")
        seat.control("Service").setCurrentText("Microsoft 365")
        seat.control("More settings").setChecked(True)
        for name, text in {"Client ID": "company-app", "Sign-in service": microsoft.url, "API": microsoft.url}.items():
            seat.fill(name, text)
        seat.click("Connect")
        seat.see("Microsoft 365 said no: You declined (access_denied).")
        seat.shown(QDialog)[0].focusWidget().click()  # Try again
        seat.see("Mail and calendar at Microsoft 365")
        assert [each.name for each in deskhand.call(ListAccounts())] == [ME, f"{ME} (2)"] and not seat.shown(QDialog)
