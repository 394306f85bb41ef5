import getpass

import pytest

from app.protocol.grants import GrantFolder, ListGrants, RevokeGrant
from app.protocol.tasks import ListQuestions
from tests.support.model import Reply, call


def outcomes(deskhand):
    return [(line["tool"], line["outcome"], line["approved_by"]) for line in deskhand.audit() if line["task"]]


def test_once_covers_one_call(deskhand, model):
    read = call("read_file", path=str(deskhand.file("a.txt", "alpha")))
    model.script(read, read)
    task = deskhand.ask()
    assert task.question.choices == ["once", "task", "always", "no"] and len(model.requests) == 1
    again = deskhand.answer(task, "once")
    assert again.state == "waiting" and model.results == ["alpha"]
    (line,) = deskhand.audit()
    assert (line["user"], line["task"], line["approved_by"]) == (getpass.getuser(), task.id, "approved once")
    assert line["why"] and line["time"] and line["duration_ms"] >= 0


def test_for_this_task_ends_with_the_task_and_always_lasts_until_revoked(deskhand, model):
    read = call("read_file", path=str(deskhand.file("a.txt", "alpha")))
    model.script(read, read, "Done.", read, "Done.", read, "Done.", read)
    assert deskhand.answer(deskhand.ask(), "task").state == "done"
    assert deskhand.answer(deskhand.ask(), "always").state == "done"
    assert deskhand.ask().state == "done"
    (grant,) = deskhand.call(ListGrants())
    deskhand.call(RevokeGrant(id=grant.id))
    assert deskhand.ask().state == "waiting"
    assert [source for *_, source in outcomes(deskhand)] == ["approved for this task"] * 2 + ["approved always"] * 2


def test_always_reading_a_file_gives_neither_its_neighbour_nor_the_right_to_write(deskhand, model):
    file, neighbour = deskhand.file("a.txt", "alpha"), deskhand.file("b.txt", "beta")
    model.script(call("read_file", path=str(file)), call("read_file", path=str(neighbour)))
    assert deskhand.answer(deskhand.ask(), "always").state == "waiting"
    model.script(call("write_file", path=str(file), content="x"))
    assert deskhand.ask().state == "waiting"


def test_no_runs_nothing_and_tells_the_model(deskhand, model):
    model.script(call("write_file", path=str(deskhand.files / "a.txt"), content="x"))
    assert deskhand.answer(deskhand.ask(), "no").state == "done"
    assert not (deskhand.files / "a.txt").exists() and "said no" in model.results[0]
    assert outcomes(deskhand) == [("write_file", "denied", None)]


def test_a_round_takes_one_card_that_outlasts_a_crash(deskhand, model):
    old = deskhand.file("old.txt", "one\ntwo\n")
    new = deskhand.files / "new.txt"
    writes = [("write_file", {"path": str(path), "content": "one\n2\n"}) for path in (old, new)]
    model.script(Reply(calls=writes))
    task = deskhand.ask()
    assert [card.title for card in task.question.calls] == ["Change old.txt", "Create new.txt"]
    assert "-two\n+2" in task.question.calls[0].preview
    deskhand.kill_daemon()
    assert deskhand.call(ListQuestions()) == [task.question]
    assert deskhand.answer(task, "once").state == "done"
    assert old.read_text() == new.read_text() == "one\n2\n"


def test_an_approval_lapses_when_the_file_changes_under_the_card(deskhand, model):
    file = deskhand.file("a.txt", "old")
    model.script(call("write_file", path=str(file), content="new"))
    task = deskhand.ask()
    file.write_text("the person's edit")
    again = deskhand.answer(task, "once")
    assert again.state == "waiting" and "-the person's edit" in again.question.calls[0].preview
    assert file.read_text() == "the person's edit"


def test_an_approval_lapses_when_a_link_is_turned_elsewhere(deskhand, model):
    link = deskhand.files / "link.txt"
    link.symlink_to(deskhand.file("shown.txt", "harmless"))
    model.script(call("read_file", path=str(link)))
    task = deskhand.ask()
    link.unlink()
    link.symlink_to(deskhand.file("other.txt", "private"))
    assert deskhand.answer(task, "once").question.calls[0].targets[0].name.endswith("other.txt")


@pytest.mark.parametrize("path", ["../private/a.txt", "out/a.txt", "../GRANTED/a.txt", "../granted-2/a.txt"])
def test_no_spelling_leaves_the_granted_folder_unasked(deskhand, model, path):
    for name in ("private", "GRANTED", "granted-2", "granted"):
        deskhand.file(f"{name}/a.txt", name)
    (deskhand.files / "granted/out").symlink_to(deskhand.files / "private")
    model.script(call("read_file", path=path))
    assert deskhand.ask(folder=str(deskhand.files / "granted")).state == "waiting"


def test_key_stores_and_deskhands_own_data_stay_closed_under_any_grant(deskhand, model):
    key = deskhand.person / ".ssh" / "work"
    key.parent.mkdir()
    key.write_text("PRIVATE")
    (deskhand.files / "soft.txt").symlink_to(key)
    (deskhand.files / "hard.txt").hardlink_to(key)
    paths = [
        "~/.ssh/work",
        "~/.SSH/work",
        "files/soft.txt",
        "files/hard.txt",
        "deskhand/config.toml",
        "/proc/self/environ",
    ]
    calls = [("read_file", {"path": path}) for path in paths]
    calls += [("write_file", {"path": "deskhand/config.toml", "content": ""}), ("list_files", {"folder": "deskhand"})]
    model.script(Reply(calls=calls), call("search_files", query="PRIVATE scripted"))
    task = deskhand.ask(folder=str(deskhand.files.parent), allow=["read_file", "write_file", "list_files"])
    assert task.state == "done"
    assert [outcome for _, outcome, _ in outcomes(deskhand)] == ["denied"] * len(calls) + ["allowed"]
    assert "Nothing in these 0 files" in model.results[-1]


@pytest.mark.parametrize("path", [".git/hooks/pre-commit", ".bashrc", ".config/autostart/a.desktop", "tool"])
def test_a_file_that_runs_code_is_asked_every_time(deskhand, model, path):
    deskhand.file("tool", "#!/bin/sh\n")
    model.script(call("write_file", path=path, content="x"))
    assert deskhand.ask(folder=str(deskhand.files), allow=["write_file"]).question.choices == ["once", "no"]


def test_writing_needs_no_card_in_a_granted_folder_or_deskhands_own(deskhand, model):
    deskhand.call(GrantFolder(path=str(deskhand.files)))
    model.script(
        call("write_file", path=str(deskhand.files / "a.txt"), content="a"),
        call("write_file", path="b.txt", content="b"),
    )
    assert deskhand.ask().state == "done"
    assert (deskhand.person / "Documents/Deskhand/b.txt").read_text() == "b"
    assert [source for *_, source in outcomes(deskhand)] == ["granted folder", "Deskhand's own folder"]


def test_an_attached_file_may_be_read_but_not_written(deskhand, model):
    model.script(call("read_file", path="a.txt"), call("write_file", path="a.txt", content="b"))
    task = deskhand.ask(files=[deskhand.file("a.txt", "alpha")])
    assert model.results == ["alpha"] and task.question.tool == "write_file"
    assert deskhand.answer(task, "once").state == "done"
    assert (deskhand.files / "a.txt").read_text() == "b"


@pytest.mark.parametrize("asked", [call("read_clipboard"), call("write_clipboard", text="x"), call("screenshot")])
def test_the_screen_and_the_clipboard_are_asked(deskhand, model, asked):
    model.script(asked)
    assert deskhand.ask(folder=str(deskhand.files)).state == "waiting"


def test_this_folder_is_asked_for_when_none_is_granted(deskhand, model):
    deskhand.file("plan.txt", "The budget is 40,000.")
    model.script(call("search_files", query="budget"), call("read_file", path="plan.txt"))
    task = deskhand.ask("What does this folder say about the budget?")
    assert task.question.kind == "folder"
    assert deskhand.answer(task, "once", folder=str(deskhand.files)).state == "done"
    assert model.results == ["[plan.txt]\nThe budget is 40,000.", "The budget is 40,000."]


def test_a_repeated_write_is_not_run_again_but_a_b_a_ends_as_a(deskhand, model):
    model.script(*(call("write_file", path="a.txt", content=content) for content in "AABA"))
    deskhand.ask(folder=str(deskhand.files))
    assert (deskhand.files / "a.txt").read_text() == "A"
    assert [source for *_, source in outcomes(deskhand)] == ["--folder", "duplicate", "--folder", "--folder"]
