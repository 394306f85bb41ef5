import os
import socket
from pathlib import Path

import psutil
import pytest

from app.agent.guard import Refused
from app.protocol.conversations import Ask
from app.protocol.grants import GrantFolder
from app.protocol.tasks import CancelTask
from app.systools.destructive import refuse_if_destructive
from tests.support.installation import tree
from tests.support.model import call
from tests.support.waiting import until


def shell(command, **more):
    return call("run_command", command=command, **more)


@pytest.fixture
def run(deskhand, model):
    def run(*commands, folder=deskhand.files):
        model.script(*(shell(each) if isinstance(each, str) else each for each in commands), "Done.")
        run.task = deskhand.ask(folder=str(folder), allow=["run_command"])
        assert run.task.state == "done", run.task
        return model.results[-1]

    return run


@pytest.fixture
def no_sandbox(deskhand, tmp_path):
    """As on a system that forbids user namespaces."""
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/bwrap").write_text("#!/bin/sh\nexit 1\n")
    (tmp_path / "bin/bwrap").chmod(0o755)
    deskhand.environment["PATH"] = f"{tmp_path / 'bin'}:{os.environ['PATH']}"


@pytest.fixture(params=["sandbox", "none"])
def either(request):
    if request.param == "none":
        request.getfixturevalue("no_sandbox")


def test_a_command_is_asked_and_its_card_says_where_it_runs_and_that_it_can_be_undone(deskhand, model):
    model.script(shell("pwd; echo oops >&2; exit 3"))
    task = deskhand.ask(folder=str(deskhand.files))
    (card,) = task.question.calls
    assert card.preview == "pwd; echo oops >&2; exit 3"
    assert all(words in card.reason for words in ("sandbox", str(deskhand.files), "no network", "can be undone"))
    deskhand.answer(task, "once")
    assert model.results == [f"{deskhand.files}\noops\n[Exit status 3]"]


def test_it_sees_only_the_granted_folders(deskhand, run):
    private, standing = deskhand.person / "private.txt", deskhand.person / "shared"
    private.write_text("PRIVATE")
    standing.mkdir()
    (standing / "a.txt").write_text("granted")
    (deskhand.files / "link").symlink_to(private)
    deskhand.call(GrantFolder(path=str(standing)))
    result = run(f"cat {private} link /etc/shadow {standing}/a.txt; echo x > {private}; ls /home /root /run /var")
    assert "PRIVATE" not in result and "root:" not in result and "granted" in result
    assert private.read_text() == "PRIVATE"


def test_its_environment_is_clean(deskhand, run, either):
    deskhand.environment["SOME_TOKEN"] = "SECRET"
    result = run("env")
    assert "HOME=" in result and "SECRET" not in result and "DESKHAND" not in result and "DBUS" not in result


def test_the_network_needs_a_card_of_its_own(deskhand, model, run):
    with socket.create_server(("127.0.0.1", 0)) as server:
        command = f"bash -c 'echo hello > /dev/tcp/127.0.0.1/{server.getsockname()[1]}'"
        assert "refused" in run(command)
        model.script(shell(command), shell(command, network=True))
        task = deskhand.answer(deskhand.ask(folder=str(deskhand.files)), "always")
        assert "can reach the network" in task.question.reason
        deskhand.answer(task, "once")
        server.settimeout(10)
        with server.accept()[0] as connection:
            assert connection.recv(10) == b"hello\n"
    model.script(shell("true", network=True))
    assert deskhand.ask(folder=str(deskhand.files), allow=["run_command"]).state == "waiting"


def test_inside_a_granted_folder_keys_and_deskhands_own_things_stay_hidden(deskhand, model, run):
    for name in (".ssh/id", ".local/share/keyrings/login", "copy/.aws/credentials", ".netrc", "vault/key"):
        (deskhand.person / name).parent.mkdir(parents=True, exist_ok=True)
        (deskhand.person / name).write_text("PRIVATE")
    (deskhand.person / "twin.txt").hardlink_to(deskhand.person / ".ssh/id")
    (deskhand.person / ".gnupg").symlink_to("vault")
    with socket.socket(socket.AF_UNIX) as agent:
        agent.bind(str(deskhand.files / "agent"))
        run(
            "mv person/.local/share person/.local/open; mv deskhand open; echo x > deskhand/config.toml",
            "grep -r -e PRIVATE -e scripted . ; find . -type s -exec test -S {} ';' -print; ls -A deskhand",
            folder=deskhand.files.parent,
        )
    assert "PRIVATE" not in model.results[1] and "scripted" not in model.results[1]
    assert "socket" not in model.results[1] and "./files/agent\n" not in model.results[1]
    assert "scripted" in deskhand.paths.settings.read_text()


def test_hooks_and_start_up_files_are_read_only_and_none_can_be_added(deskhand, run):
    for name in (".bashrc", "project/.git/hooks/pre-commit", "dotfiles/zsh", "project/check", "site.git/hooks/update"):
        deskhand.file(name, "original")
    (deskhand.files / ".zshrc").symlink_to("dotfiles/zsh")
    (deskhand.files / "project/.git/hooks/pre-push").symlink_to("../../check")
    before = tree(deskhand.files)
    result = run(
        "cat .bashrc; for f in .bashrc .zshrc project/.git/hooks/pre-commit project/.git/hooks/new .profile"
        " project/check site.git/hooks/update;"
        "do echo x >> $f; done; rm -f .bashrc .zshrc; echo x > .zshrc; mv project moved;"
        "mkdir -p .config/autostart; echo x > .config/autostart/a.desktop"
    )
    assert "original" in result and "was taken out" in result
    assert tree(deskhand.files) == before


def test_a_commands_changes_are_undone_and_what_is_replaced_goes_to_the_trash(deskhand, run):
    for name in ("a.txt", "b.txt", "folder/c.txt", "same.txt"):
        deskhand.file(name, name)
    before = tree(deskhand.files)
    result = run("echo more >> a.txt; mv b.txt renamed.txt; rm -r folder; mkdir new; echo x > new/d.txt")
    assert "Changed" in result and "same.txt" not in result
    assert not deskhand.undo(run.task).left and tree(deskhand.files) == before
    assert deskhand.trashed()["a.txt"] == b"a.txtmore\n"
    assert len(list((deskhand.paths.kept / run.task.conversation).iterdir())) == 3


def test_where_there_is_too_much_to_copy_the_card_says_that_it_cannot_be_undone(deskhand, model):
    os.truncate(deskhand.file("film.mp4", ""), 2**30)
    model.script(shell("echo x > a.txt"))
    task = deskhand.ask(folder=str(deskhand.files))
    assert "cannot be undone" in task.question.reason
    assert "cannot be undone" in deskhand.undo(deskhand.answer(task, "once")).left[0]


def test_without_a_sandbox_the_card_says_so_and_outside_text_ends_a_blanket_approval(deskhand, model, no_sandbox):
    model.script(shell("echo x > a.txt"), shell("echo y > b.txt"))
    task = deskhand.ask(folder=str(deskhand.files), allow=["run_command"])
    assert "no sandbox" in task.question.reason and "cannot be undone" in task.question.reason
    assert [file.name for file in deskhand.files.iterdir()] == ["a.txt"]
    assert not next(each for each in deskhand.json("doctor") if each["topic"] == "sandbox")["ok"]


def test_the_same_command_runs_again_only_after_a_change(deskhand, model, run):
    file, tests = deskhand.file("a.txt", "one"), "cat a.txt; echo run >> runs"

    def after_an_edit(_):
        file.write_text("three")
        return shell(tests)

    run(tests, "ls", tests, call("write_file", path="a.txt", content="two"), tests, after_an_edit)
    assert [model.results[at].split("\n")[0] for at in (0, 2, 4, 5)] == ["one", "one", "two", "three"]
    assert (deskhand.files / "runs").read_text() == "run\n" * 3


def test_time_and_output_have_limits_and_the_model_hears_which(deskhand, model, run):
    assert "more than 2 MB" in run("yes")
    deskhand.configure("[limits]\ncall_seconds = 1", model)
    result = run("echo begun; sleep 100")
    assert "begun" in result and "more than 1 seconds" in result
    assert deskhand.audit()[-1]["outcome"] == "unknown"


def test_without_a_sandbox_a_command_at_its_limit_is_the_persons_to_settle(deskhand, model, no_sandbox):
    deskhand.configure("[limits]\ncall_seconds = 1", model)
    model.script(shell("echo begun; sleep 100"))
    question = deskhand.ask(folder=str(deskhand.files), allow=["run_command"]).question
    assert question.kind == "unknown" and "\nbegun" in question.calls[0].preview


@pytest.mark.parametrize("how", ["stop", "kill", "end"])
def test_no_process_outlives_its_command(deskhand, model, either, how):
    mark = f"{os.getpid()}.{abs(hash(deskhand.home)) % 10**6}"

    def sleepers():
        return [each for each in psutil.process_iter(["cmdline"]) if each.info["cmdline"] == ["sleep", mark]]

    wait = "while [ ! -e go ]; do sleep 0.05; done"
    model.script(shell(f"echo x > a.txt; sleep {mark} & (setsid sleep {mark} >/dev/null 2>&1 &); {wait}"))
    task = deskhand.call(Ask(text="Run", folder=str(deskhand.files), allow=["run_command"]))
    until(lambda: len(sleepers()) == 2)
    if how == "stop":
        assert "may or may not" in deskhand.call(CancelTask(id=task.id)).error
    elif how == "kill":
        deskhand.kill_daemon()
        assert f"Created {deskhand.files / 'a.txt'}" in deskhand.wait(task).question.calls[0].preview
    else:
        deskhand.file("go", "")
        assert deskhand.wait(task).state == "done"
    until(lambda: not sleepers(), 10)


def test_what_the_person_does_to_hooks_and_keys_meanwhile_is_left_alone(deskhand, model):
    for name in ("project/.git/config", "project/a.txt"):
        deskhand.file(name, "mine")
    model.script(shell("touch begun; while [ ! -e passwords.kdbx ]; do sleep 0.05; done; rm begun"))
    task = deskhand.call(Ask(text="Run", folder=str(deskhand.files), allow=["run_command"]))
    until((deskhand.files / "begun").exists)
    (deskhand.files / "project").rename(deskhand.files / "renamed")
    deskhand.file("passwords.kdbx", "mine")
    deskhand.undo(deskhand.wait(task))
    assert set(tree(deskhand.files)) == {
        "renamed",
        "renamed/.git",
        "renamed/.git/config",
        "renamed/a.txt",
        "passwords.kdbx",
    }


def test_always_covers_the_command_in_that_folder_only(deskhand, model):
    here, there = (deskhand.file(f"{name}/a.txt", "").parent for name in "AB")
    model.script(*[shell("echo x > a.txt"), "Done."] * 3)
    deskhand.answer(deskhand.ask(folder=str(here)), "always")
    assert [deskhand.ask(folder=str(each)).state for each in (here, there)] == ["done", "waiting"]


def test_a_change_to_an_attached_file_lets_the_command_run_again(deskhand, model):
    file = deskhand.person / "attached.txt"
    file.write_text("one")
    read = shell(f"cat {file}")
    model.script(read, read, lambda _: file.write_text("three") and read)
    deskhand.ask(files=[file], folder=str(deskhand.files), allow=["run_command"])
    assert "did not run again" in model.results[1] and model.results[2].startswith("three")


@pytest.mark.peer_fault(15)
def test_output_in_another_encoding_is_read_right(deskhand, run):
    text = "会议定于下周二上午十点在三楼会议室举行，请各部门负责人准时参加。"
    deskhand.file("gbk.txt", text.encode("gbk"))
    assert text in run("cat gbk.txt")


def test_the_guard_refuses_under_any_approval(deskhand, run):
    file = deskhand.file("a.txt", "x")
    assert "never runs this" in run("rm -rf *") and file.exists()
    assert deskhand.audit()[-1]["outcome"] == "denied"


@pytest.mark.parametrize(
    "command",
    [
        "rm -rf /", "rm -fr /*", "rm -r -f ~", "/bin/rm --recursive $HOME/", "rm -rf .", "rm -rf ./*", "rm -rf ..",
        'rm -rf "/data/work"', "ls; rm -rf /etc", "ls\nrm -rf /", "cd .. && rm -rf work", "sh -c 'rm -rf ~'",
        "A=1 nice -n 5 rm -rf /", "echo $(rm -rf /)", "find . -delete", "sudo ls", "mkfs.ext4 /dev/sda1", "reboot",
        "dd if=/dev/zero of=/dev/sda", "cat x > /dev/nvme0n1", ":(){ :|:& };:", "chmod -R 777 /", "kill -9 -1",
        "format C:", "# don't keep it\nrm -rf ~", "if rm -rf ~; then :; fi",
    ],
)  # fmt: skip
def test_the_plainly_destructive_is_refused(command):
    with pytest.raises(Refused):
        refuse_if_destructive(command, Path("/data/work"), [Path("/data/work")])


@pytest.mark.parametrize(
    "command",
    [
        "rm -rf build", "rm *.tmp", "rm -r ./out/*", "cd out && rm -rf *", "echo 'rm -rf /'", "grep -r shutdown .",
        "find . -name '*.tmp' -delete", "dd if=a of=b", "chmod -R u+w .", "ls > /dev/null", "echo 'open",
        "cat > a.txt <<EOF\nshutdown is at five\nEOF", "git log --format=%H", "command -v sudo",
        "rm -rf build # not .",
    ],
)  # fmt: skip
def test_everyday_commands_pass_the_guard(command):
    assert refuse_if_destructive(command, Path("/data/work"), [Path("/data/work")]) is None
