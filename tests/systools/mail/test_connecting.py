import socket
import threading

import pytest

from app.base.problem import Problem
from app.protocol.accounts import AddAccount, ListAccounts, RenewAccount
from app.systools.accounts import typed
from tests.support.accounts import ME, Refusal, add_account, follow, trust
from tests.support.calendar_server import Radicale
from tests.support.mail_gmail import GmailMail
from tests.support.mail_graph import GraphMail
from tests.support.mail_servers import PASSWORD, MailServers, letter
from tests.support.model import call, calls
from tests.support.office.mail import JONAS, MARIA


def refusal(deskhand, kind="imap", **fields):
    with pytest.raises(Problem) as caught:
        add_account(deskhand, kind, **fields)
    assert not deskhand.call(ListAccounts())
    return str(caught.value)


def plain_server(greeting, reply):
    """Offers no STARTTLS. Gives its port, and what it is sent."""
    listener, heard = socket.create_server(("127.0.0.1", 0)), []

    def serve():
        with listener, listener.accept()[0] as connection, connection.makefile("rb") as lines:
            connection.sendall(greeting)
            for line in lines:
                heard.append(line)
                connection.sendall(reply.replace(b"TAG", line.split()[0]))

    threading.Thread(target=serve, daemon=True).start()
    return listener.getsockname()[1], heard


def test_an_account_is_saved_only_once_it_works_over_verified_tls(desk):
    deskhand = desk.deskhand
    with MailServers(settings="imap_capability = IMAP4rev1 AUTH=PLAIN") as servers:  # one without MOVE and SORT
        fields = servers.fields
        assert "on the Accounts page" in desk("search_mail")
        assert "does not trust the certificate" in refusal(deskhand, **fields)
        trust(deskhand)
        assert "did not accept the user name and password" in refusal(deskhand, **fields | {"password": "wrong"})
        assert "starttls://" in refusal(deskhand, **fields | {"imap": f"localhost:{servers.ports['starttls']}"})
        assert "is not a server" in refusal(deskhand, **fields | {"smtp": ME})
        assert "https://" in refusal(deskhand, "caldav", address=ME, password="x", caldav="http://example.com")
        assert refusal(deskhand, "ics", source=str(deskhand.file("notes.ics", "No calendar")))
        for name, greeting, reply in (
            ("imap", b"* OK\r\n", b"* CAPABILITY IMAP4rev1\r\nTAG OK done\r\n"),
            ("smtp", b"220 plain\r\n", b"250-plain\r\n250 AUTH PLAIN\r\n"),
        ):
            port, heard = plain_server(greeting, reply)
            assert "offers no encryption" in refusal(deskhand, **fields | {name: f"starttls://localhost:{port}"})
            assert not any(word in b"".join(heard).upper() for word in (b"LOGIN", b"AUTH"))

        options = [part for name in ("address", "imap", "smtp") for part in (f"--{name}", fields[name])]
        (account,) = deskhand.json("account", "add", "imap", *options, input=f"{PASSWORD}\n")
        assert account["name"] == ME and servers.connect(deskhand).id == account["id"]
        servers.deliver(letter(MARIA, "Stays"), letter(JONAS, "合同"))
        desk("file_mail", mails="合同", folder="archive")
        filed = desk.task
        assert desk.subjects() == ["Stays"] and desk.subjects(folder="archive") == ["合同"]
        assert not deskhand.undo(filed).left and len(servers.messages()) == 2

        servers.set_password("neues Paßwort")
        waiting = desk.begin("search_mail")
        assert waiting.question.lack.secrets == ["password"] and deskhand.call(ListAccounts())[0].lapsed
        deskhand.run("account", "renew", ME, input="neues Paßwort\n")
        assert deskhand.wait(waiting).state == "done" and "Stays" in desk.model.results[-1]
        assert PASSWORD.encode() not in deskhand.stored_bytes() and "Paßwort".encode() not in deskhand.stored_bytes()
        deskhand.paths.settings.write_text(f"{deskhand.paths.settings.read_text()}local = true\n")
        assert "local only" in desk("send_mail", to="Maria", subject="a", text="b", options={"local_only": True})

        deskhand.run("account", "remove", ME)
        assert not deskhand.call(ListAccounts()) and not [*deskhand.paths.vaults.glob("*/*/*")]


def test_a_sign_in_is_refreshed_once_and_asked_for_when_it_has_ended(desk):
    deskhand = desk.deskhand
    with GraphMail() as microsoft, GmailMail() as google:
        google.address = "lena@example.org"
        work, home = microsoft.connect(deskhand), google.connect(deskhand)
        assert (work.address, work.full_name) == (ME, "Lena Vogel") and f"{microsoft.url}/Mail.Send" in microsoft.scopes
        microsoft.deliver(letter(MARIA, "At work"))
        google.deliver(letter(JONAS, "At home"))
        for rounds in (1, 2):
            desk.model.replies = [calls(*(call("search_mail", words=word) for word in ("at", "work", "home")))]
            assert deskhand.ask().state == "done" and microsoft.refreshes == google.refreshes == rounds
            assert "At work" in desk.model.results[0] and "At home" in desk.model.results[0]
            microsoft.access.clear()
            google.access.clear()
        assert not any(token.encode() in deskhand.stored_bytes() for token in {*microsoft.refresh, *google.refresh})

        microsoft.refresh.clear()
        assert desk.subjects() == ["At home"] and f"{ME} was not searched" in desk.model.results[-1]
        deskhand.run("account", "remove", home.name)
        assert not google.refresh
        waiting = desk.begin("search_mail")
        assert waiting.question.lack == work.lack
        microsoft.address = "other@example.com"
        with pytest.raises(Problem, match="You signed in as other@"):
            follow(deskhand, deskhand.call(RenewAccount(name=ME)))
        microsoft.address = ME
        follow(deskhand, deskhand.call(RenewAccount(name=ME)))
        assert deskhand.wait(waiting).state == "done" and "At work" in desk.model.results[-1]

        listing = "/v1.0/me/mailFolders/[^/]+/messages"
        microsoft.route("GET", listing, lambda _: {"value": [], "@odata.nextLink": f"{google.url}/next"})
        assert "another server" in desk("search_mail") and google.requests[-1].path != "/next"
        microsoft.route("GET", listing, lambda _: Refusal(403, "Not yours").reply)
        assert "do not have access" in desk("search_mail")


def test_mail_and_a_calendar_with_its_own_password_are_saved_together_or_not_at_all(with_keyring):
    trust(with_keyring)
    with MailServers() as servers, Radicale() as radicale:
        fields = servers.fields | {"caldav": radicale.url}
        assert "calendar server did not accept" in refusal(with_keyring, "exmail", **fields, calendar_password="x")
        add_account(with_keyring, "exmail", **fields, calendar_password=PASSWORD)
    uses = [(each.has_mail, each.has_calendar) for each in with_keyring.call(ListAccounts())]
    assert uses == [(True, False), (False, True)]


def test_exmail_needs_only_an_address_and_its_passwords():
    request = AddAccount(kind="exmail", address=" wang@例子.cn ", password="one ", calendar_password="two")
    (mail, password), (calendar, own) = (typed.described(each, None) for each in typed.parted(request))
    assert (str(mail.imap), str(mail.smtp)) == ("imap.exmail.qq.com:993", "smtp.exmail.qq.com:465")
    assert (mail.address, password, own) == ("wang@xn--fsqu00a.cn", "one ", "two") and not mail.has_calendar
    assert calendar.caldav.startswith("https://caldav.wecom.work/")
