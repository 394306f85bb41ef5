"""Two people's Deskhands and their team's server, with the company's real sign-in and stock Git."""

import os
import shutil
import subprocess
from functools import partial

import pytest

from app.base.problem import Problem
from app.protocol import projects as wire
from app.protocol.account import SignOut
from tests.support.installation import Installation
from tests.support.projects import Folder
from tests.support.waiting import until

QUICK = "[projects]\nquiet_seconds = 0.2\ncheck_seconds = 0.5\n"
PLAN = b"PK\0plan" * 1000


@pytest.fixture
def people(tmp_path, keyring_environment):
    homes = (Installation(tmp_path / name, keyring_environment, quick=True) for name in ("alice", "bob"))
    with next(homes) as alice, next(homes) as bob:
        yield alice, bob


def test_a_team_works_together_through_outages_and_changes_of_membership(people, team_forge, company):
    (alice, bob), url = people, team_forge.url
    alice.configure(QUICK)
    bob.configure(company.settings + QUICK)
    company.sign_in(bob, "bob")
    for address, words in (("http://files.example.com", "https://"), (company.issuer, "")):
        with pytest.raises(Problem, match=words or None):
            alice.call(wire.AddForge(forge=address))
    assert company.issuer in alice.run("project", "create", "Plans", "plans", "--forge", url, status=3).stderr
    assert bob.call(wire.AddForge(forge=url)) and alice.call(wire.ListForges()) == [url]
    for deskhand, name in ((alice, "alice"), (bob, "bob")):
        company.browser.__init__()
        company.sign_in(deskhand, name)

    hers = Folder.create(alice, "Plans", {"plan.docx": PLAN, "list.txt": "1\n2\n3\n"}, url)
    with pytest.raises(Problem, match="ask them to add you"):
        Folder.clone(bob, "Plans", "plans", url)
    role = partial(hers.call, wire.SetMember, login="bob@example.com")
    role(role="reader")
    bob.file("documents/.pay slip.txt", "private")
    bob.file("documents/.deskhand/folder", "of another project")
    assert "Share them all" in bob.run("project", "clone", "Plans", "documents", "--forge", url, status=3).stderr
    his = Folder.clone(bob, "Plans", "plans", url).write({"list.txt": "1\n2\nbob\n"})
    until(lambda: "may read" in his.state().words)
    hers.write({"new.txt": "new\n"})
    until(lambda: "new.txt" in his.read())
    role(role="writer")
    assert his.save("Mine").change.person == "bob@example.com"
    until(lambda: alice.call(wire.ListProjects())[0].news == 1)
    (news,) = hers.call(wire.GetNews)
    hers.call(wire.MarkSeen, number=news.number)
    assert news.message == "Mine" and not hers.call(wire.GetNews)

    team_forge.replicas[0].kill()
    his.write({"list.txt": "bob\n2\nbob\n"})
    with pytest.raises(Problem, match="Your changes stay in the folder"):
        his.save("On the train")
    hers.write({"list.txt": "1\nalice\nbob\n"})
    until(lambda: hers.state().state == "offline")
    team_forge.start()
    until(lambda: hers.read()["list.txt"] == his.read()["list.txt"] == b"bob\nalice\nbob\n")
    assert "On the train" in [each.message for each in hers.history()]

    if shutil.which("git-lfs"):
        with_stock_git(alice, hers)

    role(role=None)
    until(lambda: "no longer a member" in his.state().words)
    kept = his.write({"after.txt": "after\n"}).read()
    hers.write({"new.txt": None}).save()
    assert bob.call(wire.ListProjects(fresh=True))[0].gone and his.read() == kept
    role(role="writer")
    his.sync()
    assert "new.txt" not in his.read()
    until(lambda: "after.txt" in hers.read())

    bob.call(SignOut())
    with pytest.raises(Problem, match="another account"):
        his.write({"private.txt": "private\n"}).sync()
    assert bob.call(wire.ListProjects()) == [] and not hers.sync().received
    company.sign_in(bob, "bob")
    until(lambda: "private.txt" in hers.read())
    assert "Traceback" not in alice.logs() + bob.logs()


def with_stock_git(deskhand, folder):
    who = {f"GIT_{role}_{part}": "a@example.com" for role in ("AUTHOR", "COMMITTER") for part in ("NAME", "EMAIL")}
    environment = {**deskhand.environment, **who, "GIT_TERMINAL_PROMPT": "0", "GIT_CONFIG_SYSTEM": os.devnull}

    def run(*command, place=deskhand.files / "stock"):
        done = subprocess.run(command, cwd=place, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    run("git", "lfs", "install", "--skip-repo", place=deskhand.files)
    run(*deskhand.json("project", "git", folder)["command"], "stock", place=deskhand.files)
    stock = Folder(None, deskhand.files / "stock")
    assert stock.read().items() >= folder.read().items() and not run("git", "status", "--porcelain")
    stock.write({"by git.docx": PLAN + b"2"})
    for command in (["add", "."], ["commit", "-m", "By hand"], ["push"]):
        run("git", *command)
    until(lambda: folder.read().get("by git.docx") == PLAN + b"2")
