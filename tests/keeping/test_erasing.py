"""Two people use one installation. One exports and erases their data."""

import os
import shutil
import signal
import subprocess
import sys
from functools import partial
from itertools import count

import pytest

from app.base.problem import Problem
from app.protocol import launch
from app.protocol.account import SignOut, WhoAmI
from app.protocol.audit import VerifyAudit
from app.protocol.client import Disconnected
from app.protocol.conversations import ListConversations
from app.protocol.keeping import DescribeData, EraseData, ExportData
from app.protocol.memory import WritePage
from app.protocol.models import SetModelKey
from app.protocol.projects import ListProjects, SetMember
from tests.keeping.everything import Life
from tests.support import nursery
from tests.support.company import Browser
from tests.support.directives import Directed
from tests.support.plain_server import tool
from tests.support.projects import Folder
from tests.support.traces import traces, words_in
from tests.support.waiting import until

ALICE, BOB, KEY = "zqali", "zqbob", "zqkeyofaprovider"
FOLDERS = {"config.toml", "audit", "backups", "forge", "kept", "logs", "projects", "run", "vaults"}


def keyring(deskhand):
    search = ["secret-tool", "search", "--all", "service", f"deskhand-{deskhand.paths.scope}"]
    return subprocess.run(search, env=deskhand.environment, capture_output=True, text=True).stdout


def left_of(deskhand, mark):
    """Anywhere but in the person's own files."""
    return traces(deskhand.home.parent, mark, [deskhand.files, deskhand.person / "Documents"])


def order_erasing(deskhand):
    stays = deskhand.call(EraseData(confirmation="erase"))
    deskhand.disconnect()
    until(lambda: not launch.supervision(deskhand.paths).active())
    return " ".join(stays)


def die_at(boundary):
    """Before that change to a file, or that statement that writes."""
    from app.base.database import Database

    passed, run = count(), Database.run

    def reach():
        if next(passed) == boundary:
            os.kill(os.getpid(), signal.SIGKILL)

    changes = ("os.remove", "os.rmdir", "os.rename", "os.truncate")
    sys.addaudithook(lambda event, _: event in changes and reach())
    Database.run = lambda *arguments: (reach(), run(*arguments))[1]


def kill_until_erased(deskhand, boundaries):
    for kills, boundary in enumerate(boundaries):
        daemon = nursery.start(deskhand.environment, partial(die_at, boundary))
        until(lambda daemon=daemon: daemon.exitcode is not None or not deskhand.paths.erasing.exists())
        daemon.kill(), daemon.join()
        if not deskhand.paths.erasing.exists():
            return kills
    raise AssertionError


@pytest.fixture
def team(with_keyring, model, company, serve):
    program = '[connectors.own]\ncommand = ["own", "--token", "zqkeyasoption"]\nenv = { A = "zqkeyinenv" }\n'
    notes = serve(tool("add")).settings("notes", auth="token")
    settings = f"{company.settings}{notes}{program}[memory]\nlearn = false\n[projects]\nquiet_seconds = 3600\n"
    return Directed(with_keyring, model, settings=settings)


@pytest.mark.timeout(400)
@pytest.mark.parametrize("growth", [2, pytest.param(1, marks=pytest.mark.long)])
def test_an_export_holds_all_and_erasing_leaves_no_byte_however_often_it_is_killed(team, company, export, growth):
    deskhand = team.deskhand
    company.sign_in(deskhand, "bob")
    (bob := Life(team, BOB)).works()
    bobs = export(deskhand)
    deskhand.call(SignOut())
    company.sign_in(deskhand, "alice")
    deskhand.call(SetModelKey(name="office", key=KEY))
    (alice := Life(team, ALICE)).works()
    alice.does_all_else()

    files = export(deskhand)
    whole = b"\n".join([*files.values(), *map(str.encode, files)])
    assert not alice.words - words_in(whole, ALICE) and not words_in(whole, f"{ALICE}(?:token|forgotten)")
    assert not words_in(whole, BOB) and not words_in(whole, "zqkey") and b"bob@" not in whole
    assert alice.picture.data in files.values()
    talk = next(text for name, text in files.items() if name.endswith(".txt") and b"zqalianswer" in text).decode()
    assert talk.index("--- You") < talk.index("zqaliattached") < talk.index("zqalianswer")
    assert [text for name, text in files.items() if name.endswith(" old.txt")] == [b"zqalioverwritten"]

    deskhand.paths.backups.mkdir()
    for name in ("deskhand.db", "deskhand.db-wal"):
        shutil.copy(deskhand.home / name, deskhand.paths.backups / name.replace("deskhand", "version-7"))
    with (deskhand.paths.logs / "daemon.log").open("a") as log:
        log.write(f"A traceback about {ALICE}\n")
    (deskhand.home.parent / f"deskhand-{deskhand.paths.scope}-left").write_text(ALICE)
    before = left_of(deskhand, ALICE)
    assert alice.words <= set().union(*before.values()), "the search sees into every store"
    assert {each.name for each in deskhand.home.iterdir() if ".db" not in each.name} == FOLDERS
    assert "vault/" in keyring(deskhand)

    assert "other sign-ins" in order_erasing(deskhand)
    assert kill_until_erased(deskhand, (each**growth for each in count())) > 5
    assert not left_of(deskhand, ALICE) and not (alice.project / ".deskhand").exists()
    assert {name.partition("/")[0] for name in traces(deskhand.home, "alice")} <= {"audit", "deskhand.db-wal"}
    assert {each["tool"] for each in deskhand.audit() if "alice" in str(each)} == {"erase_data"}
    assert "vault/" not in keyring(deskhand) and KEY in keyring(deskhand)
    assert alice.project.read()["plan.md"] == b"zqalisecondversion"
    assert not deskhand.call(WhoAmI()).signed_in and not deskhand.call(VerifyAudit()).faults

    company.browser = Browser()
    company.sign_in(deskhand, "bob")
    now = export(deskhand)
    assert now.pop("audit.jsonl").startswith(bobs.pop("audit.jsonl"))
    assert {name for name in {*now, *bobs} if now.get(name) != bobs.get(name)} <= {"export.json", "records/login.jsonl"}
    assert bob.project.write({"plan.md": "More"}).save().change
    deskhand.call(SignOut())
    company.sign_in(deskhand, "alice")
    assert not deskhand.call(ListConversations()) and not deskhand.call(ListProjects())


def test_the_only_person_erases_by_the_command_and_begins_anew(with_keyring, model):
    deskhand = with_keyring
    deskhand.call(SetModelKey(name="office", key=KEY))
    deskhand.run("ask", ALICE)
    deskhand.run("memory", "list")
    assert "--confirm erase" in deskhand.run("data", "erase", status=3).stderr
    assert "Nothing was erased" in deskhand.run("data", "erase", "--confirm", "yes", status=1).stderr
    model.held(ALICE)
    deskhand.run("ask", ALICE, "--detach")
    until(lambda: len(model.requests) == 2)
    assert "Your data is erased." in deskhand.run("data", "erase", "--confirm", "erase").stdout
    assert not left_of(deskhand, ALICE) and not keyring(deskhand) and not deskhand.paths.forge.exists()
    with pytest.raises((Disconnected, OSError)):
        deskhand.call(DescribeData())
    deskhand.disconnect()
    assert deskhand.ask().state == "done" and model.keys[-1] is None and deskhand.json("audit", "verify")["ok"]


@pytest.mark.long
def test_a_project_with_another_member_stays_theirs_and_each_exports_only_their_own(team, company, export):
    deskhand = team.deskhand
    company.sign_in(deskhand, "bob")
    Folder.create(deskhand, "Own", {"own.md": "Own"})
    deskhand.call(SignOut())
    company.browser = Browser()
    company.sign_in(deskhand, "alice")
    shared = Folder.create(deskhand, "Shared", {"plan.md": f"{ALICE}shared"})
    shared.call(SetMember, login="bob@example.com", role="writer")
    Folder.create(deskhand, "Private", {"diary.md": f"{ALICE}private"})
    deskhand.call(SignOut())
    company.sign_in(deskhand, "bob")
    (bobs := Folder.clone(deskhand, "Shared", "bobs")).write({"plan.md": BOB}).save()
    deskhand.call(SignOut())
    company.sign_in(deskhand, "alice")
    whole = b"\n".join(export(deskhand).values())
    assert words_in(whole, "zq") == {f"{ALICE}shared", f"{ALICE}private"}
    with pytest.raises(Problem, match="all its members would get it"):
        deskhand.call(ExportData(path=str(shared / "mine.zip")))

    order_erasing(deskhand)
    deskhand.call(DescribeData())
    assert set().union(*left_of(deskhand, ALICE).values()) == {f"{ALICE}shared"}
    company.browser = Browser()
    company.sign_in(deskhand, "bob")
    assert {each.name: each.role for each in deskhand.call(ListProjects(fresh=True))} == {
        "Own": "owner",
        "Shared": "owner",
    }
    bobs.write({"plan.md": "More"}).save()
    assert len(bobs.history()) >= 3


@pytest.mark.long
def test_of_a_teams_server_the_memory_is_exported_and_only_the_copies_are_erased(
    with_keyring, model, company, team_forge, export
):
    deskhand, url = with_keyring, team_forge.url
    deskhand.configure(f'{company.settings}[projects]\nforges = ["{url}"]\n[memory]\nforge = "{url}"\n', model)
    company.sign_in(deskhand, "alice")
    Folder.create(deskhand, "Fair", {"plan.md": f"{ALICE}team"}, url)
    deskhand.call(WritePage(path="me.md", text=f"{ALICE}first"))
    deskhand.run("memory", "write", "me.md", input=f"{ALICE}second")
    assert words_in(b"\n".join(export(deskhand).values()), ALICE) >= {f"{ALICE}first", f"{ALICE}second"}
    team_forge.replicas[-1].kill()
    assert ALICE.encode() in export(deskhand)["memory/pages/me.md"]
    assert "memory on the team's server stays" in order_erasing(deskhand)
    deskhand.call(DescribeData())
    assert not left_of(deskhand, ALICE) and traces(team_forge.folder, ALICE)


def test_under_a_broken_policy_data_is_exported_but_not_erased(deskhand, export):
    deskhand.environment["DESKHAND_POLICY"] = str(
        policy := deskhand.file("p.toml", "version = 1\n[keep]\nruns_days = 9")
    )
    deskhand.ask(ALICE)
    deskhand.call(WritePage(path="me.md", text=f"{ALICE}page"))
    policy.write_text("[keep")
    with pytest.raises(Problem, match="policy"):
        deskhand.call(EraseData(confirmation="erase"))
    assert words_in(b"\n".join(export(deskhand).values()), ALICE) == {ALICE, f"{ALICE}page"}
    for name, words in (("mine.txt", "ends in .zip"), ("p.toml/mine.zip", "p.toml"), (deskhand.home / "mine.zip", "")):
        assert words in deskhand.run("data", "export", name, status=1).stderr
    assert [each.name for each in deskhand.files.iterdir()] == ["p.toml"]
