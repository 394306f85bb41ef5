"""A project on a team's server, with a colleague at another computer."""

import pytest
from PySide6.QtWidgets import QDialog

from app.protocol.projects import AddForge, ListMembers, SetMember
from tests.support.company import Browser
from tests.support.installation import Installation
from tests.support.projects import Folder
from tests.ui.test_projects import check, reads, titles, turn_to


@pytest.fixture
def deskhand(with_keyring):
    return with_keyring


@pytest.fixture
def alice(tmp_path, keyring_environment):
    with Installation(tmp_path / "alice", keyring_environment, quick=True) as installation:
        yield installation


def test_a_person_joins_as_a_reader_becomes_an_owner_chooses_members_and_leaves(
    sit_down, deskhand, alice, company, team_forge, opened
):
    seat, team = sit_down(), team_forge
    alice.call(AddForge(forge=team.url))
    company.sign_in(alice, "alice")
    alice.disconnect()
    hers = Folder.create(alice, "Fair", {"plan.txt": "Hall 4\n"}, team.url)
    hers.call(SetMember, login="bob@example.com", role="reader")

    seat.click("Projects")
    seat.click("Join a team's project")
    seat.fill("Address of the team's server", f"{team.url}/\r")
    seat.see("company login at 127.0.0.1")
    seat.named("Sign in")[-1].click()
    Browser().visit(seat.until(lambda: opened)[0], "bob")
    seat.click("Join Fair")
    seat.control("Folder").setText(str(deskhand.files / "Fair"))
    seat.click("Start syncing")
    reads(seat, deskhand.files / "Fair/plan.txt", "Hall 4\n")
    seat.until(lambda: not seat.shown(QDialog))

    hers.write({"plan.txt": "Hall 9\n"}).save("<h1>A larger hall")
    seat.click("All projects")
    seat.click("Open Fair")
    seat.until(lambda: titles(seat) == ["<h1>A larger hall"])
    check(seat)
    assert not seat.named("Take back: <h1>A larger hall") and not seat.named("Save now…")
    turn_to(seat, "History")
    seat.until(lambda: len(titles(seat)) == 2)
    seat.choose("Person", "bob")
    seat.see("No change matches")
    turn_to(seat, "Memory")
    seat.see("Nothing is remembered yet")
    assert not seat.named("New page")
    turn_to(seat, "Members")
    seat.see("(you)")
    assert seat.named("Leave") and not seat.named("Company login") and not seat.named("Remove alice@example.com")

    hers.call(SetMember, login="bob@example.com", role="owner")
    seat.click("All projects")
    seat.click("Open Fair")
    turn_to(seat, "Members")
    seat.fill("Company login", " Carol@Example.com\r")
    seat.choose("Role of carol@example.com", "Reader")
    seat.see("is now reader")
    check(seat)
    seat.click("Remove bob@example.com")
    seat.agree("Leave")
    seat.see("You are no longer a member")
    assert {each.login: each.role for each in hers.call(ListMembers)} == {
        "alice@example.com": "owner",
        "carol@example.com": "reader",
    }
    seat.until(lambda: not seat.named("Chat in this project"))
    seat.see("You are no longer a member")
    assert (deskhand.files / "Fair/plan.txt").exists()

    seat.click("All projects")
    seat.click("New project")
    seat.fill("Name of the project", "Stand")
    seat.control("Folder").setText(str(deskhand.file("Stand/size.txt", "3 by 4\n").parent))
    seat.until(lambda: seat.control("Where it is kept").count() == 3)
    seat.control("Where it is kept").setCurrentIndex(1)
    seat.click("Create")
    seat.until(lambda: not seat.shown(QDialog))
    Folder(deskhand, deskhand.files / "Stand").call(SetMember, login="alice@example.com", role="reader")
    assert Folder.clone(alice, "Stand", "stand", team.url).read() == {"size.txt": b"3 by 4\n"}
