import os
import random
import shutil
import time

import pytest

from app.base.problem import Problem
from app.protocol.tasks import ListSteps
from tests.support.installation import tree
from tests.support.model import call


@pytest.fixture
def do(deskhand, model):
    def do(*replies, **options):
        model.script(*replies, "Done.")
        task = deskhand.ask(folder=str(deskhand.files), allow=["run_command"], **options)
        assert task.state == "done", task
        return task

    return do


def write(name, content):
    return call("write_file", path=name, content=content)


def test_undo_restores_bytes_names_places_and_rights(deskhand, do):
    deskhand.file("a.txt", b"caf\xe9\r\n").chmod(0o640)
    for name in ("b.txt", "old/c.txt", "junk/d.txt", "e.txt"):
        deskhand.file(name, name)
    before = tree(deskhand.files)
    task = do(
        write("a.txt", "one"),
        write("a.txt", "two"),
        write("new/deep/f.txt", "new"),
        call("move_file", path="a.txt", to="sorted/2027/"),
        call("move_file", path="b.txt", to="renamed.txt"),
        call("move_file", path="old", to="archive"),
        call("trash_file", path="junk"),
        call("trash_file", path="e.txt"),
    )
    assert sorted(name for name, facts in tree(deskhand.files).items() if facts != "folder") == [
        "archive/c.txt", "new/deep/f.txt", "renamed.txt", "sorted/2027/a.txt",
    ]  # fmt: skip
    assert deskhand.trashed() == {"junk": False, "e.txt": b"e.txt"}
    deskhand.kill_daemon()
    assert deskhand.json("task", "undo", task.id)["left"] == []
    assert tree(deskhand.files) == before
    assert deskhand.trashed() == {"f.txt": b"new"}
    assert "nothing to undo" in deskhand.run("task", "undo", task.id).stdout
    assert sum(line["tool"] == "undo" and line["approved_by"] == "own command" for line in deskhand.audit()) == 12


@pytest.mark.peer_fault(23)
def test_undo_stops_at_the_persons_later_edits_and_takes_back_the_rest(deskhand, do):
    files = {name: deskhand.file(name, "old") for name in ("edited.txt", "plain.txt", "moved.txt", "gone.txt")}
    task = do(
        *(write(name, "new") for name in ("edited.txt", "plain.txt", "made/made.txt")),
        call("move_file", path="moved.txt", to="there.txt"),
        call("trash_file", path="gone.txt"),
    )
    mine = {name: deskhand.file(name, "mine") for name in ("edited.txt", "made/made.txt", "moved.txt", "gone.txt")}
    done = deskhand.run("task", "undo", task.id, status=1)
    assert all(file.read_text() == "mine" and name in done.stdout.split("Not taken")[1] for name, file in mine.items())
    assert files["plain.txt"].read_text() == (deskhand.files / "there.txt").read_text() == "old"


def test_an_edit_between_two_of_the_tasks_writes_is_where_undo_ends(deskhand, do):
    file = deskhand.file("a.txt", "old")

    def after_an_edit(_):
        file.write_text("mine")
        return call("read_file", path="a.txt")

    task = do(write("a.txt", "first"), after_an_edit, write("a.txt", "second"))
    assert len(deskhand.undo(task).left) == 1 and file.read_text() == "mine"


def test_one_step_is_undone_alone_and_the_model_hears_of_it(deskhand, model, do):
    task = do(write("a.txt", "a"), write("b.txt", "b"), write("b.txt", "bb"))
    assert deskhand.undo(task, "round2/call1").left
    deskhand.run("task", "undo", task.id, "--step", "round1/call1")
    assert [file.name for file in deskhand.files.iterdir()] == ["b.txt"]
    assert [step.undo for step in deskhand.call(ListSteps(id=task.id)) if step.title] == [
        "done",
        "possible",
        "possible",
    ]
    do(write("a.txt", "again"), conversation=task.conversation)
    assert "Undone: Created" in model.shown() and (deskhand.files / "a.txt").read_text() == "again"
    with pytest.raises(Problem, match="no step"):
        deskhand.undo(task, "round9")


@pytest.mark.peer_fault(2)
def test_a_trashed_file_comes_back_after_the_trash_was_emptied(deskhand, do):
    deskhand.file("a.txt", "old")
    deskhand.file("folder/b.txt", "old")
    task = do(call("trash_file", path="a.txt"), call("trash_file", path="folder"))
    shutil.rmtree(deskhand.person / ".local/share/Trash")
    (left,) = deskhand.undo(task).left
    assert "folder" in left and (deskhand.files / "a.txt").read_text() == "old"


def test_what_cannot_be_taken_back_is_listed_and_a_task_at_work_is_not_undone(deskhand, model):
    model.script(write("a.txt", "a"), call("run_command", command="true", network=True))
    task = deskhand.ask(folder=str(deskhand.files))
    with pytest.raises(Problem, match="Stop it first"):
        deskhand.undo(task)
    undone = deskhand.undo(deskhand.answer(task, "once"))
    assert undone.left == ["Run “true”: this cannot be undone."] and len(undone.restored) == 1


def test_copies_go_at_their_size_limit_oldest_first_and_at_their_age(deskhand, model, do):
    deskhand.configure("[limits]\nundo_mb = 2.5", model)
    tasks = []
    for name in "abc":
        deskhand.file(f"{name}.txt", name * 2**20)
        tasks.append(do(write(f"{name}.txt", "short")))
    assert "No copy of it is kept" in deskhand.undo(tasks[0]).left[0] and not deskhand.undo(tasks[2]).left
    (copy,) = (deskhand.paths.kept / tasks[1].conversation).iterdir()
    os.utime(copy, (time.time() - 31 * 86400,) * 2)
    deskhand.configure(model=model)
    deskhand.kill_daemon()
    do(write("a.txt", "shorter"))
    assert not copy.exists() and deskhand.undo(tasks[1]).left


def test_a_commands_rename_stays_if_the_old_file_cannot_come_back(deskhand, do):
    deskhand.file("thesis.txt", "years of work")
    task = do(call("run_command", command="mv thesis.txt final.txt"))
    shutil.rmtree(deskhand.paths.kept)
    assert len(deskhand.undo(task).left) == 2 and (deskhand.files / "final.txt").exists()


def test_a_step_is_not_called_undone_while_its_file_lies_in_a_folder_that_was_moved(deskhand, do):
    task = do(write("d/new.txt", "x"), call("move_file", path="d", to="e"))
    assert not deskhand.undo(task, "round1/call1").restored
    assert not deskhand.undo(task).left and not tree(deskhand.files)


def test_the_rights_of_folders_and_installed_packages_are_undone_too(deskhand, do):
    for name in ("kept", "removed"):
        deskhand.file(f"{name}/a.txt", "x").parent.chmod(0o2775)
    before = tree(deskhand.files)
    task = do(call("run_command", command="chmod 777 kept; rm -r removed; mkdir node_modules; touch node_modules/a"))
    assert not deskhand.undo(task).left and tree(deskhand.files) == before
    assert {folder.stat().st_mode & 0o7777 for folder in deskhand.files.iterdir()} == {0o2775}


def test_a_move_overwrites_nothing_and_a_repeat_of_it_is_no_error(deskhand, model, do):
    deskhand.file("a.txt", "a")
    deskhand.file("there/a.txt", "other")
    rename = call("move_file", path="a.txt", to="b.txt")
    do(call("move_file", path="a.txt", to="there"), rename, rename, call("move_file", path="there", to="there/in/"))
    assert "exists already" in model.results[0] and model.results[1] == model.results[2]
    assert "into itself" in model.results[3] and (deskhand.files / "there/a.txt").read_text() == "other"


def test_a_link_is_moved_and_trashed_as_a_link(deskhand, do):
    target = deskhand.file("target.txt", "stays")
    (deskhand.files / "link.txt").symlink_to(target)
    before = tree(deskhand.files)
    task = do(call("move_file", path="link.txt", to="other.txt"), call("trash_file", path="other.txt"))
    assert list(deskhand.files.iterdir()) == [target]
    assert not deskhand.undo(task).left and tree(deskhand.files) == before


@pytest.mark.parametrize(
    ("asked", "state"),
    [
        (call("trash_file", path="backup"), "done"),
        (call("move_file", path="backup", to="other"), "done"),
        (call("trash_file", path="."), "done"),
        (call("move_file", path="a.txt", to=".bashrc"), "waiting"),
        (call("move_file", path="bin", to=".local/"), "waiting"),
        (call("move_file", path="a.txt", to="../out.txt"), "waiting"),
    ],
)
def test_moving_neither_reaches_keys_nor_plants_a_hook_nor_leaves_the_folder(deskhand, model, asked, state):
    for name in ("a.txt", "backup/.ssh/key", "bin/ls"):
        deskhand.file(name, "x")
    before = tree(deskhand.files)
    model.script(asked)
    assert deskhand.ask(folder=str(deskhand.files)).state == state and tree(deskhand.files) == before


@pytest.mark.peer_fault(2)
def test_across_disks_the_source_goes_only_after_a_whole_copy(deskhand, model, do, small_disk):
    deskhand.file("large.txt", "x" * 2**21)
    deskhand.file("folder/small.txt", "small")
    before = tree(deskhand.files)
    task = do(call("move_file", path="large.txt", to="disk/"), call("move_file", path="folder", to="disk/"))
    assert "No space" in model.results[0] and (deskhand.files / "large.txt").stat().st_size == 2**21
    assert list(tree(small_disk)) == ["folder", "folder/small.txt"] and not (deskhand.files / "folder").exists()
    assert not deskhand.undo(task).left and tree(deskhand.files) == before


@pytest.mark.parametrize("seed", range(6))
def test_any_run_of_changes_is_undone_to_the_last_bit(deskhand, do, seed):
    chance = random.Random(seed)
    names = ["a.txt", "b.txt", "x/c.txt", "x/y/d.txt", "x", "z", "z/a.txt"]
    for name in names[:4]:
        deskhand.file(name, name)
    before = tree(deskhand.files)

    def step(number):
        one, other = chance.sample(names, 2)
        shell = [
            f"echo {number} >> {one}",
            f"mv {one} {other}",
            f"rm -r {one}",
            f"chmod 700 {one}",
            f"ln -s a.txt {one}",
        ]
        tools = [write(one, str(number)), call("move_file", path=one, to=other), call("trash_file", path=one)]
        tools += [call("copy_files", paths=one, to=other), call("zip_files", paths=[one, other], to="all")]
        tools += [call("unzip_file", path="all.zip", to=one)]
        return chance.choice([*tools, call("run_command", command=f"{chance.choice(shell)} # {number}")])

    task = do(*map(step, range(16)))
    assert tree(deskhand.files) != before
    assert deskhand.undo(task).left == [] and tree(deskhand.files) == before
