"""With the real provider, the real keyring and a document server on the SDK."""

import json
import subprocess
import time

import httpx
import jwt
import psutil
import pytest

from app.base.problem import Problem
from app.protocol.account import AwaitSignIn, CancelSignIn, SignIn, SignOut, WhoAmI
from app.protocol.audit import ListAudit
from app.protocol.connectors import Authorize, ListConnectors, SetSecrets, TrustConnector
from app.protocol.conversations import Ask, GetTranscript, ListConversations
from app.protocol.grants import GrantFolder, ListGrants
from app.protocol.schedules import ListSchedules
from app.protocol.tasks import GetTask, ListQuestions, ListTasks
from app.protocol.views import Subscribe
from tests.support.company import Browser
from tests.support.documents_server import DocumentServer
from tests.support.installation import Installation
from tests.support.model import call, calls
from tests.support.plain_server import tool
from tests.support.waiting import until
from tests.support.x11 import virtual_desktop

READ = call("docs__read_document", name="budget")


@pytest.fixture
def deskhand(with_keyring, company, documents, model):
    with_keyring.configure(company.settings + documents.settings(), model)
    return with_keyring


def arrive(company, deskhand, employee):
    company.sign_in(deskhand, employee)
    deskhand.call(TrustConnector(name="docs"))


def listening(deskhand):
    return [each for each in deskhand.daemon.net_connections("tcp") if each.status == psutil.CONN_LISTEN]


def expiry(documents):
    ends = jwt.decode(documents.tokens[-1], options={"verify_signature": False})["exp"]
    until(lambda: time.time() > ends)


def test_two_employees_ask_for_one_document_and_its_server_decides(deskhand, company, documents, model):
    arrive(company, deskhand, "alice")
    deskhand.call(Subscribe())
    model.script(call("find_tools", query="read a document"), READ, lambda _: f"In short: {model.results[-1]}")
    assert "240,000" in deskhand.json("ask", "Summarise the budget")["answer"]
    seen = [deskhand.call(ListConnectors()), deskhand.call(WhoAmI()), *deskhand._client._events]
    assert deskhand.json("logout")["not_revoked"] == [] and company.state()["alive"] == 0

    arrive(company, deskhand, "bob")
    assert company.browser.asked_for_a_password == 2
    model.script(READ, READ, "Here is your summary.")
    answer = deskhand.json("ask", "Summarise the budget")["answer"]
    assert "you do not have access to this" in answer and "240,000" not in model.shown()
    assert documents.reads == [("alice", "budget"), ("bob", "budget")] and all(documents.tokens)
    records = [each for each in deskhand.audit() if each["tool"] == "docs__read_document"][:2]
    assert [(each["user"], each["person"], each["outcome"], each["arguments"]) for each in records] == [
        (f"alice@{company.issuer}", "alice@example.com", "allowed", {"name": "budget"}),
        (f"bob@{company.issuer}", "bob@example.com", "denied", {"name": "budget"}),
    ]
    assert not deskhand.json("audit", "verify")["faults"]
    everywhere = deskhand.stored_bytes() + f"{model.requests} {seen}".encode()
    assert not [token for token in company.state()["issued"] if token.encode() in everywhere]


@pytest.mark.peer_fault(14)
def test_a_token_that_expires_in_mid_task_is_renewed_once_for_all_calls(deskhand, company, documents, model):
    company.state(seconds=2)
    arrive(company, deskhand, "alice")

    def later(_):
        expiry(documents)
        company.state(seconds=600, refreshes=0)
        return calls(*(call("docs__read_document", name=f"menu{number}") for number in range(7)), READ)

    model.script(READ, later, "Done.")
    assert deskhand.ask().state == "done" and "240,000" in model.results[-1]
    assert len(documents.reads) == 9 and company.state()["refreshes"] == 1
    deskhand.kill_daemon()
    model.script(READ, "Done.")
    assert deskhand.json("ask", "Again")["state"] == "done" and "240,000" in model.results[-1]


@pytest.mark.peer_fault(14)
def test_when_the_sign_in_expires_tasks_wait_and_then_go_on(deskhand, company, documents, model):
    company.state(seconds=2)
    arrive(company, deskhand, "alice")
    model.script(READ, lambda _: (company.end_all_sign_ins(), expiry(documents), READ)[2])
    task = deskhand.ask()
    assert task.question.kind == "signin" and task.question.lack.kind == "login" and deskhand.call(WhoAmI()).expired
    assert not listening(deskhand), "no browser is waited for"
    assert "deskhand login" in deskhand.run("task", "wait", task.id, status=3).stderr
    deskhand.disconnect()
    deskhand.run("stop")
    company.state(seconds=600)
    company.sign_in(deskhand, "alice")
    assert deskhand.wait(task).state == "done" and len(documents.reads) == 2
    assert len(model.requests) == 3 and not deskhand.call(WhoAmI()).expired


def test_each_server_gets_its_own_token_and_a_later_one_asks_for_a_new_sign_in(deskhand, company, documents, model):
    arrive(company, deskhand, "alice")
    with DocumentServer(company.issuer) as other:
        deskhand.configure(company.settings + documents.settings() + other.settings("wiki"), model)
        model.script(READ, call("wiki__read_document", name="menu"))
        task = deskhand.ask(allow=["wiki__read_document"])
        assert "newer than your sign-in" in task.question.reason and not other.requests
        company.browser = Browser()
        company.sign_in(deskhand, "alice")
        assert deskhand.answer(deskhand.wait(task), "once").state == "done" and model.results[-1] == "Soup."
        for server in (documents, other):
            assert {jwt.decode(each, options={"verify_signature": False})["aud"] for each in server.tokens} == {
                server.url
            }

    assert company.state()["alive"] == 2 and deskhand.call(SignOut()) == [] and company.state()["alive"] == 0


def test_signed_out_no_request_goes_out(deskhand, company, documents, model, serve):
    notes = serve(tool("add"))
    deskhand.configure(company.settings + documents.settings() + notes.settings("notes", auth="none"), model)
    for _ in ("before the first sign-in", "after a logout"):
        documents.requests.clear()
        notes.requests.clear()
        model.script(calls(READ, call("notes__add"), call("find_tools", query="notes")))
        assert deskhand.ask(allow=["notes__add"]).state == "done"
        assert all("Nobody is signed in" in each for each in model.results) and len(model.results) == 3
        assert {each["state"] for each in deskhand.json("connector", "list")} == {"signed out"}
        deskhand.json("tool", "list")
        assert not documents.requests and not notes.requests
        company.sign_in(deskhand, "alice")
        assert "notes__add" in deskhand.run("tool", "list").stdout
        deskhand.call(SignOut())


def test_the_next_person_gets_nothing_of_the_first_ones(deskhand, company, documents, model, serve):
    notes = serve(tool("add"))
    deskhand.configure(company.settings + documents.settings() + notes.settings("notes", auth="token"), model)
    arrive(company, deskhand, "alice")
    deskhand.call(SetSecrets(name="notes", secrets={"token": "alices-own-token"}))
    deskhand.call(GrantFolder(path=str(deskhand.files)))
    model.script(READ, "Done.", call("docs__print_document", name="budget"))
    done, waiting = deskhand.ask(), deskhand.ask()
    result = next(each.result for each in deskhand.call(GetTranscript(id=done.conversation)).entries if each.result)
    deskhand.run("schedule", "add", "Read the budget", "--when", "every day at 8", "--no-trial")
    held = model.held()
    running = deskhand.call(Ask(text="Slowly"))
    until(lambda: len(model.requests) == 4)
    deskhand.call(SignOut())
    held.hold.set()
    search = ["secret-tool", "search", "--all", "service", f"deskhand-{deskhand.paths.scope}"]
    assert not subprocess.run(search, env=deskhand.environment, capture_output=True).stdout
    assert not list(deskhand.paths.vaults.iterdir())

    deskhand.alter("UPDATE schedules SET due = '2020-01-01T00:00:00.000000+00:00'")
    company.sign_in(deskhand, "bob")
    for request in (ListConversations(), ListTasks(), ListGrants(), ListSchedules(), ListQuestions()):
        assert deskhand.call(request) == []
    assert [each.tool for each in deskhand.call(ListAudit())] == ["login"]
    assert [(each.trusted, each.tools) for each in deskhand.call(ListConnectors())] == [(False, [])] * 2
    for request in (
        GetTask(id=waiting.id),
        GetTranscript(id=done.conversation),
        Ask(text="?", conversation=done.conversation),
    ):
        with pytest.raises(Problem, match="There is no"):
            deskhand.call(request)
    model.script(call("read_result", id=result), call("notes__add"))
    assert deskhand.ask().question.lack.kind == "token" and "has no result" in model.results[0]
    assert len(model.requests) == 6 and documents.reads == [("alice", "budget")] and not notes.requests

    company.sign_in(deskhand, "alice", SignIn())  # the browser still knows Bob
    assert deskhand.call(WhoAmI()).name == "bob@example.com"
    deskhand.call(SignOut())
    company.sign_in(deskhand, "alice")
    assert deskhand.wait(running).state == "done" and deskhand.call(GetTask(id=waiting.id)).state == "waiting"
    until(lambda: any(each.schedule for each in deskhand.call(ListTasks())))


def test_the_command_signs_in_with_a_code_where_there_is_no_browser(with_keyring, company):
    assert (
        not with_keyring.json("whoami")["signed_in"]
        and with_keyring.json("whoami")["user"] == psutil.Process().username()
    )
    assert "No company sign-in" in with_keyring.run("login", status=1).stderr
    assert "cannot be reached" in with_keyring.run("login", "--issuer", "http://127.0.0.1:1", status=1).stderr
    command = [
        with_keyring.command,
        "login",
        "--json",
        "--issuer",
        f"{company.issuer}/.well-known/openid-configuration",
    ]
    with subprocess.Popen(command, env=with_keyring.environment, stdout=-1, stderr=-1, text=True) as login:
        url, code = (login.stderr.readline().split()[-1] for _ in range(2))
        assert code in url
        company.browser.visit(url, "alice")
        assert json.load(login.stdout)["name"] == "alice@example.com"
    assert with_keyring.run("whoami").stdout == "Signed in as alice@example.com.\n"

    with_keyring.configure()
    assert not with_keyring.json("whoami")["signed_in"]
    with_keyring.configure(company.settings)
    assert with_keyring.json("whoami")["signed_in"]


@pytest.mark.peer_fault(12)
def test_the_port_takes_only_the_real_answer_and_closes(deskhand, company):
    invitation = deskhand.call(SignIn())
    asked = httpx.URL(invitation.url).params
    assert asked["code_challenge_method"] == "S256" and asked["nonce"]
    assert httpx.get(asked["redirect_uri"], params={"code": "x", "state": "guess"}, trust_env=False).status_code == 404
    httpx.get(
        asked["redirect_uri"],
        params={"code": "x", "state": asked["state"], "iss": "https://other.example"},
        trust_env=False,
    )
    with pytest.raises(Problem, match="another sign-in service"):
        deskhand.call(AwaitSignIn(id=invitation.id))
    assert deskhand.audit()[-1]["outcome"] == "failed" and not listening(deskhand)
    deskhand.call(CancelSignIn(id=deskhand.call(SignIn()).id))
    assert not listening(deskhand) and not deskhand.call(WhoAmI()).signed_in


def test_a_server_with_its_own_consent_waits_for_it_and_is_revoked_at_logout(deskhand, company, documents, model):
    deskhand.configure(company.settings + documents.settings(auth="oauth"), model)
    arrive(company, deskhand, "alice")
    model.script(READ)
    task = deskhand.ask()
    assert task.question.lack.kind == "consent" and not documents.requests and not listening(deskhand)
    company.sign_in(deskhand, "alice", Authorize(name="docs"))
    assert deskhand.wait(task).state == "done" and "240,000" in model.results[-1]
    assert not [token for token in company.state()["issued"] if token.encode() in deskhand.stored_bytes()]
    assert company.state()["alive"] == 2 and deskhand.call(SignOut()) == [] and company.state()["alive"] == 0


def test_without_a_keyring_nobody_is_sent_to_the_browser_and_the_chat_works(tmp_path, company, model):
    with virtual_desktop(VD_KEYRING="none") as environment, Installation(tmp_path, environment, quick=True) as deskhand:
        deskhand.configure(company.settings, model)
        assert "No keyring" in deskhand.run("login", status=1).stderr
        assert deskhand.ask().state == "done" and not deskhand.paths.vaults.exists()


@pytest.mark.peer_fault(8)
def test_a_locked_keyring_fails_only_the_call_and_keeps_nobody_signed_in(on_desktop, company, documents, model):
    on_desktop.configure(company.settings + documents.settings(), model)
    arrive(company, on_desktop, "alice")
    on_desktop.disconnect()
    on_desktop.run("stop")
    lock = "dbus-send --session --print-reply --dest=org.freedesktop.secrets /org/freedesktop/secrets"
    lock += " org.freedesktop.Secret.Service.Lock array:objpath:/org/freedesktop/secrets/collection/login"
    subprocess.run(lock.split(), env=on_desktop.environment, check=True, capture_output=True)
    model.script(READ)
    assert on_desktop.ask().state == "done" and "keyring is locked" in model.results[-1] and not documents.requests
    assert "did not confirm" in on_desktop.run("logout").stdout
    assert not on_desktop.call(WhoAmI()).signed_in and not list(on_desktop.paths.vaults.iterdir())


def test_spending_is_recorded_by_the_claim_that_the_settings_name(with_keyring, model, company):
    with_keyring.configure(f'{company.settings}department_claim = "team"', model)
    company.sign_in(with_keyring, "first")
    with_keyring.ask()
    assert [each["name"] for each in with_keyring.json("usage", "--by", "department")] == ["Team of first"]
