from contextlib import closing
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from app.base.problem import Problem
from app.forge.control.control import BadCredential, Control
from app.forge.removal import clear_deleted
from app.forge.sqlite import Sqlite
from app.forge.terms import NotAllowed, Person, Unreachable

ADA, BO = Person("1", "Ada@example.com", "Ada"), Person("2", "bo@example.com", "Bo")


@pytest.fixture
def now():
    return [datetime(2027, 1, 1, tzinfo=UTC)]


@pytest.fixture
def control(tmp_path, now):
    with closing(Sqlite(tmp_path / "control.db")) as sql:
        yield Control(sql, ["east", "west"], lambda: now[0])


def test_a_credential_is_for_one_repository_a_short_time_and_a_present_member(control, now, tmp_path):
    project = control.create(ADA, "Budget")
    control.set_member(ADA, project.id, BO.login, "writer")
    credential = control.issue(BO, project.id, "Schedule:\nWeekly report")
    access = control.check(credential.secret, project.id)
    assert (access.person, access.agent, access.kind) == (BO, "Schedule: Weekly report", "files")
    assert control.check(control.issue(BO, project.memory).secret, project.memory).kind == "memory"
    assert credential.secret not in f"{credential} {access}"
    assert not any(credential.secret.encode() in path.read_bytes() for path in tmp_path.glob("control.db*"))
    for secret, repository in ((credential.secret, project.memory), ("", project.id)):
        with pytest.raises(BadCredential):
            control.check(secret, repository)

    control.set_member(ADA, project.id, BO.login, "reader")
    with pytest.raises(NotAllowed, match="not change"):
        access.to_write(afresh=True)
    control.set_member(BO, project.id, BO.login, None)
    with pytest.raises(NotAllowed, match="not one of its members"):
        control.check(credential.secret, project.id)

    own = control.issue(ADA, project.id)
    now[0] += timedelta(minutes=15)
    with pytest.raises(BadCredential):
        control.check(own.secret, project.id)


def test_a_place_stays_with_the_person_and_not_with_their_old_login(control):
    project = control.create(ADA, "Budget")
    control.set_member(ADA, project.id, BO.login, "writer")
    for alike in ("x <bo@example.com>", "b\u200bo@example.com", "\N{KELVIN SIGN}im@example.com", ""):
        with pytest.raises(NotAllowed, match="who you are"):
            control.projects(Person("4", alike))
    assert control.access(BO, project.id).role == "writer"
    assert control.projects(Person("3", BO.login, "Another Bo")) == []
    control.set_member(ADA, project.id, "bo.li@example.com", "reader")
    assert control.access(Person(BO.id, "bo.li@example.com", "Bo Li"), project.id).role == "writer"
    assert [(each.login, each.name) for each in control.members(ADA, project.id)] == [
        ("ada@example.com", "Ada"),
        ("bo.li@example.com", "Bo Li"),
    ]


def test_a_mistyped_login_neither_orphans_a_project_nor_passes_for_a_removal(control):
    project = control.create(ADA, "Budget")
    control.set_member(ADA, project.id, "ob@example.com", "owner")
    for login, role, words in (
        (ADA.login, None, "at least one owner"),
        ("nobody@example.com", None, "is not a member"),
        ("a@example.com, b@example.com", "reader", "one person's"),
        ("A <a@example.com>; B <b@example.com>", "reader", "one person's"),
        (" ", "reader", "one person's"),
    ):
        with pytest.raises(Problem, match=words):
            control.set_member(ADA, project.id, login, role)
    control.greet(BO)
    control.set_member(ADA, project.id, BO.login, "owner")
    control.set_member(ADA, project.id, ADA.login, None)
    assert [each.role for each in control.projects(BO)] == ["owner"]


def test_projects_spread_over_the_cells_that_answer_and_a_deleted_one_waits_for_its_cell(control):
    made = [control.create(ADA, "a"), control.create(ADA, "b"), control.create(ADA, "c", ["west"])]
    assert [each.cell for each in made] == ["east", "west", "west"]
    with pytest.raises(Unreachable):
        control.create(ADA, "d", [])

    def down(name):
        raise Unreachable(name)

    control.delete(ADA, made[0].id)
    dropped = []
    for cell in (down, lambda _: SimpleNamespace(drop=dropped.append), down):
        clear_deleted(control, cell)
    assert (set(dropped), control.deleted()) == ({made[0].id, made[0].memory}, [])
