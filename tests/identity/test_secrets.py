import asyncio
import subprocess
import threading
from contextlib import closing
from types import SimpleNamespace

import pytest

from app.base.database import Database, migrations
from app.base.problem import Problem
from app.identity import keyring
from app.identity.secrets import Secrets
from tests.support.installation import Installation
from tests.support.model import Reply, call
from tests.support.waiting import until
from tests.support.x11 import virtual_desktop

KEY = "plain0words0as0a0key"


def test_a_key_rests_in_the_keyring_alone_and_belongs_to_one_installation(on_desktop, model, tmp_path):
    on_desktop.run("model", "key", "office", input=f" {KEY}\n")
    on_desktop.run("stop")
    on_desktop.run("ask", "Hello")
    assert model.keys == [f"Bearer {KEY}"] and KEY.encode() not in on_desktop.stored_bytes()
    assert KEY not in on_desktop.run("model", "list", "--json").stdout
    search = ["secret-tool", "search", "service", f"deskhand-{on_desktop.paths.scope}"]
    assert KEY in subprocess.run(search, env=on_desktop.environment, capture_output=True, text=True).stdout

    model.script(call("write_file", path="a.txt", content=f"It is {KEY}."))
    on_desktop.run("ask", "Hello")
    assert on_desktop.audit()[-1]["arguments"]["content"] == "It is ***."

    with Installation(tmp_path / "second", on_desktop.environment, quick=True) as second:
        second.configure(model=model)
        second.run("ask", "Hello")
    assert model.keys[-1] is None


def test_a_provider_is_saved_only_if_it_answers_and_its_key_follows_no_new_address(on_desktop, model):
    on_desktop.configure()
    add = ["model", "add", "work", f"{model.url}/chat/completions/", "m"]
    model.script(Reply("wrong key", status=401))
    on_desktop.run(*add, "--key", input="wrong", status=1)
    assert [each["name"] for each in on_desktop.json("model", "list")] == ["builtin"]
    on_desktop.run(*add, "--key", input=KEY)
    on_desktop.run(*add)
    on_desktop.run("model", "add", "work", f"{model.url}/elsewhere", "m")
    assert model.keys[1:] == [f"Bearer {KEY}"] * 6 + [None] * 3
    on_desktop.run("model", "remove", "work")
    assert [each["name"] for each in on_desktop.json("model", "list")] == ["builtin"]


@pytest.mark.peer_fault(8)
def test_without_a_keyring_no_key_is_stored_and_a_model_without_one_works(tmp_path, model):
    with virtual_desktop(VD_KEYRING="none") as environment, Installation(tmp_path, environment, quick=True) as deskhand:
        deskhand.configure(model=model)
        assert "No keyring" in deskhand.run("model", "key", "office", input=KEY, status=1).stderr
        assert KEY.encode() not in deskhand.stored_bytes()
        assert deskhand.run("ask", "Hello").stdout == "Done.\n"
        assert {each["topic"] for each in deskhand.json("doctor") if not each["ok"]} - {"microphone"} == {"keyring"}


@pytest.mark.anyio
@pytest.mark.peer_fault(8)
async def test_a_keyring_that_waits_at_its_dialog_is_asked_once_and_holds_nothing_else_up(tmp_path, monkeypatch):
    asked, unlocked = [], threading.Event()
    dialog = SimpleNamespace(get_password=lambda *entry: (asked.append(entry), unlocked.wait(60), KEY)[2])
    monkeypatch.setattr(keyring, "_backend", lambda: dialog)
    with closing(Database(tmp_path / "deskhand.db", migrations())) as database:
        database.run("INSERT INTO secrets VALUES ('me', 'office')")
        secrets = Secrets(database, "scope", lambda: "me")
        reads = asyncio.gather(*(secrets.get("office") for _ in range(5)))
        await asyncio.to_thread(until, lambda: asked)
        assert await secrets.get("never stored") is None
        with pytest.raises(Problem, match="locked"):
            await keyring.in_keyring(lambda _: unlocked.wait(60), seconds=0.01)
        unlocked.set()
        assert [*await reads, await secrets.get("office")] == [KEY] * 6 and len(asked) == 1
