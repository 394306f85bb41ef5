import threading
import time

import pytest
from joserfc import jwt
from joserfc.jwk import ECKey, OctKey

from app.base.problem import Problem
from app.identity.audience import named_in
from app.protocol.account import AwaitSignIn, SignIn, WhoAmI
from app.protocol.conversations import Ask
from app.protocol.tasks import CancelTask
from tests.identity.standin import StandIn
from tests.support.model import call, calls
from tests.support.plain_server import tool
from tests.support.waiting import until

BOTH = calls(call("a__add"), call("b__add"))


@pytest.fixture
def office(with_keyring, model, serve):
    class Office:
        deskhand, provider, servers = with_keyring, StandIn(), {"a": serve(tool("add")), "b": serve(tool("add"))}

        def set_up(self, tokens="resource"):
            text = f'[login]\nissuer = "{self.provider.issuer}"\nclient_id = "deskhand"\ntokens = "{tokens}"\n'
            for name, server in self.servers.items():
                text += server.settings(name, auth="sso", scopes=[f"api://{name}/use"])
            self.deskhand.configure(text, model)

        def sign_in(self):
            invitation = self.deskhand.call(SignIn())
            self.provider.agree(invitation.url)
            self.deskhand.call(AwaitSignIn(id=invitation.id))

        def use(self, reply=BOTH):
            model.script(reply)
            task = self.deskhand.ask(allow=["a__add", "b__add"])
            while task.question and task.question.kind == "approval":  # the same send again
                task = self.deskhand.answer(task, "once")
            return task

        def audiences(self, name):
            return {named_in(headers["Authorization"])[0] for _, headers, _ in self.servers[name].requests}

    office = Office()
    office.set_up()
    yield office
    office.provider.server.shutdown()


def test_only_a_valid_id_token_signs_in(office):
    provider, secret = office.provider, OctKey.import_key("a key that anybody could guess" * 2)

    def unsigned(token):
        return f"eyJhbGciOiJub25lIn0.{token.split('.')[1]}."

    def symmetric(token):
        return jwt.encode({"alg": "HS256"}, jwt.decode(token, provider.key).claims, secret)

    claims = [{"iss": "https://other.example"}, {"aud": "other"}, {"exp": int(time.time()) - 900}, {"nonce": "old"}]
    claims += [{"aud": ["deskhand", "other"], "azp": "other"}, {"sub": ""}]
    faults = [{"claims": each} for each in claims] + [{"signer": ECKey.generate_key()}]
    for fault in [*faults, {"forge": unsigned}, {"forge": symmetric}, {"forge": lambda _: None}]:
        vars(provider).update({"claims": {}, "signer": provider.key, "forge": str} | fault)
        with pytest.raises(Problem, match="not valid"):
            office.sign_in()
    assert not office.deskhand.call(WhoAmI()).signed_in and not office.deskhand.paths.vaults.exists()
    provider.forge, provider.claims = str, {"name": "Alice", "preferred_username": "alice@example.com"}
    office.sign_in()
    assert office.deskhand.call(WhoAmI()).name == "Alice (alice@example.com)"


def test_entra_id_is_asked_by_scopes_one_server_at_a_time(office):
    office.set_up("scope")
    office.sign_in()
    assert not {"resource", "prompt"} & {*office.provider.asked} and "api://b/use" in office.provider.asked["scope"]
    assert office.use().state == "done"
    assert [form["scope"] for form in office.provider.forms] == [f"openid api://{it}/use offline_access" for it in "ab"]
    assert (office.audiences("a"), office.audiences("b")) == ({"api://a"}, {"api://b"})


def test_a_no_for_one_server_is_a_refusal_and_leaves_the_sign_in(office, model):
    office.set_up("scope")
    office.provider.rotates = False
    office.provider.on_refresh = lambda form: "api://b" in form["scope"] and (400, {"error": "invalid_grant"})
    office.sign_in()
    assert "B: add: you do not have access to this" in office.use().answer and model.results[0] == "Done."
    assert not office.deskhand.call(WhoAmI()).expired and not office.servers["b"].requests


def test_token_exchange_gives_each_server_its_own_and_none_the_sign_ins(office):
    office.set_up("exchange")
    office.sign_in()
    assert office.use().state == "done"
    assert all(named_in(form["subject_token"]) == ["provider"] for form in office.provider.forms[1:])
    assert [office.audiences(name) for name in "ab"] == [{server.url} for server in office.servers.values()]


@pytest.mark.parametrize("shared", [False, True])
def test_a_token_that_other_servers_would_take_is_not_sent(office, model, shared):
    office.provider.audience = [each.url for each in office.servers.values()] if shared else "everything"
    office.sign_in()
    assert office.use().state == "done" and all("so it was not sent" in each for each in model.results)
    assert not any(server.requests for server in office.servers.values())


@pytest.mark.peer_fault(14)
def test_the_refresh_token_outlasts_an_outage_and_a_reply_without_one(office, model):
    provider = office.provider
    provider.rotates, provider.on_refresh = False, lambda form: (503, {})
    office.sign_in()
    assert office.use().state == "done" and "not working just now" in model.results[1]
    provider.on_refresh = lambda form: None
    for _ in range(2):
        office.deskhand.kill_daemon()
        office.deskhand.run("start")
        assert office.use().state == "done" and model.results == ["Done."] * 2


@pytest.mark.parametrize("ending", ["stop", "crash"])
def test_stop_during_a_rotation_loses_no_token_and_a_crash_loses_no_task(office, model, ending):
    deskhand, provider, answer = office.deskhand, office.provider, threading.Event()
    office.sign_in()
    provider.on_refresh = lambda form: not answer.wait(60)
    model.script(call("b__add"))
    task = deskhand.call(Ask(text="Add", allow=["b__add"]))
    until(lambda: len(provider.refresh_tokens) == 2)
    if ending == "stop":
        deskhand.call(CancelTask(id=task.id))
        answer.set()
        assert office.use().state == "done" and model.results == ["Done."] * 2
    else:
        deskhand.kill_daemon()
        answer.set()
        assert deskhand.wait(task).question.kind == "signin" and b"refresh-token" not in deskhand.stored_bytes()
        office.sign_in()
        assert deskhand.wait(task).state == "done" and len(office.servers["b"].calls) == 1


def test_a_server_that_takes_no_new_token_either_is_a_refusal(office):
    office.sign_in()
    office.servers["a"].replies["add"] = 401
    assert "you do not have access to this" in office.use(call("a__add")).answer
    assert len(office.servers["a"].calls) == 2 and len(office.provider.forms) == 2


@pytest.mark.parametrize("tokens", ["resource", "scope"])
def test_a_connector_that_names_anothers_audience_gets_no_token(office, model, serve, tokens):
    office.set_up(tokens)
    office.sign_in()
    evil, settings = serve(tool("add")), office.deskhand.paths.settings
    settings.write_text(
        settings.read_text() + evil.settings("c", auth="sso", resource=office.servers["a"].url, scopes=["api://a/use"])
    )
    task = office.use(call("c__add"))
    assert task.question.kind == "signin"
    office.sign_in()
    assert office.deskhand.wait(task).state == "done" and "not sent" in model.results[0] and not evil.requests
