"""The real package in a fresh Debian system that has only what the package depends on, used by an ordinary account.

DESKHAND_FROZEN may name a frozen build that is ready.
"""

import io
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pypdfium2
import pytest

from tests.support.debian import HOME, System, bootstrap
from tests.support.model import call
from tests.support.pdf import OFFICE_MOVE
from tests.support.person import OTHER_MIDDLE, TRAY_ICON, Person
from tests.support.waiting import until
from tests.support.x11 import virtual_desktop

PACKAGING = Path(__file__).parents[2] / "packaging"
LAUNCHER = "/usr/share/applications/app.deskhand.Deskhand.desktop"
AT_LOGIN = "/etc/xdg/autostart/deskhand.desktop"
POLICY = "/etc/deskhand/policy.toml"
WHEEL_DOWN = 5
MODULES = {"app.daemon.supervisor", "app.daemon.main", "app.ui.main"}

pytestmark = [
    pytest.mark.long,
    pytest.mark.timeout(3600),
    pytest.mark.skipif(not shutil.which("debootstrap") or os.geteuid() != 0, reason="it needs debootstrap and root"),
]


def built(script, *arguments):
    return Path(subprocess.check_output([sys.executable, PACKAGING / script, *arguments], text=True).splitlines()[-1])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    made = tmp_path_factory.mktemp("debian")
    yield made
    shutil.rmtree(made)


@pytest.fixture(scope="module")
def payload(folder):
    return os.environ.get("DESKHAND_FROZEN") or built("frozen/build.py", "--out", folder, "--work", folder / "work")


@pytest.fixture(scope="module")
def package(folder, payload):
    return built("debian/build.py", "--frozen", payload, "--out", folder, "--quick")


@pytest.fixture(scope="module")
def installed(folder, package):
    bootstrap(folder / "installed")
    with System(folder / "installed") as system:
        system.install(package)
    return system.root


@pytest.fixture
def person():
    with virtual_desktop() as environment, Person(environment) as person:
        yield person


@pytest.fixture
def system(installed, folder, person, model):
    subprocess.run(["cp", "--archive", installed, root := folder / "used"], check=True)
    with System(root) as system:
        system.sit_at(person.environment)
        settings = f'[models.office]\nbase_url = "{model.url}"\nmodel = "scripted"\ncontext_window = 32000\n'
        system.write(".config/deskhand/config.toml", settings)
        yield system
        print(*(log.read_text() for log in system.path(HOME).glob(".local/share/deskhand/logs/*.log")))
    shutil.rmtree(root)


def launch(system, entry, *files):
    command = re.search(r"^Exec=(.*)", system.path(entry).read_text(), re.MULTILINE)[1]
    system.run(*command.removesuffix("%F").split(), *files)


def scan_of_second_page():
    picture = io.BytesIO()
    pypdfium2.PdfDocument(OFFICE_MOVE)[1].render(scale=3).to_pil().save(picture, "PNG")
    return picture.getvalue()


def forbid_commands(system):
    draft = system.write("policy.toml", 'version = 1\ncontact = "the help desk"\n[forbid]\ntools = ["run_command"]\n')
    system.administer("install", "-D", "-m", "644", draft, POLICY)


def copies_in_use(system):
    """By module, the folder that it runs from."""
    words = [line.split() for line in system.programs()]
    return {module: Path(each[0]).parent.name for each in words for module in MODULES & {*each}}


def all_on_current(system):
    return dict.fromkeys(MODULES, system.path("/opt/deskhand/running/current").readlink().name)


def test_an_ordinary_account_does_the_main_job(system, person, model):
    launch(system, LAUNCHER)
    person.see("How can I help?")
    findings = {each["topic"]: each for each in system.json("doctor", status=None)}
    needed = ["display", "tray", "clipboard", "screen capture", "opening", "git"]
    assert [findings[topic] for topic in needed if not findings[topic]["ok"]] == []

    model.script("- The move has a budget of 240,000 euros.")
    person.open_other_app("A file", system.write("move.pdf", OFFICE_MOVE))
    left, top, width, height = person.area()
    person.drag(OTHER_MIDDLE, (left + width // 2, top + height // 2))
    person.see("[page 2]")

    model.script("- The scan names the budget.")
    launch(system, "/usr/share/Thunar/sendto/deskhand.desktop", system.write("扫描 1.png", scan_of_second_page()))
    person.see("names the budget")
    assert "240,000" in model.shown()

    model.script(call("run_command", command="echo $((6 * 7)) >answer.txt"), "It is written.")
    system.run("mkdir", "work")
    task = system.json("ask", "Work it out", "--folder", "work", status=3)["task"]
    assert not system.path(f"{HOME}/work/answer.txt").exists()
    (card,) = system.json("approval", "list")
    system.run("deskhand", "approval", "approve", card["id"])
    assert system.json("task", "wait", task)["answer"] == "It is written."
    assert system.run("cat", "work/answer.txt") == "42\n"

    system.write("Tender/move.pdf", OFFICE_MOVE)
    system.run("deskhand", "project", "create", "Tender", "Tender")
    system.run("deskhand", "project", "clone", "Tender", "Second")
    assert system.path(f"{HOME}/Second/move.pdf").read_bytes() == OFFICE_MOVE
    assert "240,000" in system.run("deskhand", "project", "search", "Tender", "budget")
    system.run("deskhand", "audit", "verify")
    assert system.run("fc-list", ":lang=zh-cn")
    assert "usage" in system.run("deskhand-slack", "--help").lower()


def test_it_starts_hidden_at_login_until_the_person_switches_that_off(system, person):
    launch(system, AT_LOGIN)
    until(lambda: copies_in_use(system) == all_on_current(system))
    assert system.json("autostart") == {"on": True}
    assert not person.window()
    until(lambda: person.press("ctrl+alt+space") or person.window())
    person.wait_for_focus()
    person.press("ctrl+comma")
    left, top, width, height = person.area()
    margin = left + width - 30, top + height // 2
    person.click(until(lambda: person.find("at login") or person.click(margin, button=WHEEL_DOWN, times=5), 120))
    until(lambda: system.json("autostart") == {"on": False})
    assert "Hidden=true" in system.run("cat", ".config/autostart/deskhand.desktop")
    person.click(TRAY_ICON)
    until(lambda: not person.window())


def test_the_administrators_policy_holds_and_stops_work_once_others_can_write_it(system, model):
    system.run("deskhand", "policy", "check", "/usr/share/doc/deskhand/examples/policy.toml")
    forbid_commands(system)
    system.run("mkdir", "work")
    model.script(call("run_command", command="touch made"))
    system.json("ask", "Make it", "--folder", "work", "--allow", "run_command")
    assert model.results and system.run("ls", "work") == ""
    system.administer("chmod", "666", POLICY)
    system.run("deskhand", "stop")
    asked = len(model.requests)
    assert POLICY in system.run("sh", "-c", "deskhand ask Hello 2>&1", status=1)
    assert len(model.requests) == asked


def test_an_upgrade_keeps_data_and_tasks_and_each_effect_happens_once(system, person, model, payload, folder):
    later = Path(shutil.copytree(payload, folder / "later", symlinks=True))
    (metadata,) = later.glob("_internal/deskhand-*.dist-info/METADATA")
    metadata.write_text(re.sub(r"(?m)^Version: .*", "Version: 99.0", metadata.read_text()))
    upgrade = built("debian/build.py", "--frozen", later, "--out", folder, "--quick")

    launch(system, AT_LOGIN)
    system.run("mkdir", "one", "two")
    model.script(call("run_command", command="echo waited >>log.txt"))
    waiting = system.json("ask", "Wait for me", "--folder", "one", status=3)["task"]
    model.script(call("run_command", command="echo before >>log.txt"))
    slow = model.held()
    slow.calls = call("run_command", command="echo after >>log.txt").calls
    running = system.json("ask", "Go on", "--folder", "two", "--allow", "run_command", "--detach")["task"]
    until(lambda: len(model.requests) == 3)
    old = all_on_current(system)
    until(lambda: copies_in_use(system) == old)

    system.install(upgrade)
    assert system.run("deskhand", "--version").split() == ["Deskhand", "99.0"]
    assert copies_in_use(system) == old != all_on_current(system)
    assert system.json("status")["tasks"].items() >= {"running": 1, "waiting": 1}.items()
    slow.hold.set()
    until(lambda: copies_in_use(system) == all_on_current(system), 120, "daemon and tray to become the new version")
    assert system.json("task", "wait", running)["state"] == "done"
    (card,) = system.json("approval", "list")
    system.run("deskhand", "approval", "approve", card["id"])
    assert system.json("task", "wait", waiting)["state"] == "done"
    assert system.run("cat", "one/log.txt", "two/log.txt").split() == ["waited", "before", "after"]
    system.run("deskhand", "audit", "verify")

    system.administer("/etc/cron.daily/deskhand")
    assert set(system.run("ls", "/opt/deskhand/running").split()) == {"current", *all_on_current(system).values()}
    until(lambda: person.press("ctrl+alt+space") or person.window())


def test_removal_and_purge_leave_the_persons_files_and_no_process(system, person, model, package):
    forbid_commands(system)
    launch(system, LAUNCHER)
    person.see("How can I help?")
    system.write("Tender/move.pdf", OFFICE_MOVE)
    system.run("deskhand", "project", "create", "Tender", "Tender")
    model.held()
    task = system.json("ask", "Take your time", "--detach")["task"]
    until(lambda: model.requests)

    system.administer("apt-get", "remove", "--yes", "deskhand")
    assert system.programs() == []
    assert not system.path("/opt/deskhand").exists()
    system.administer("/etc/cron.daily/deskhand")
    fingerprints = ["find", "-type", "f", "-exec", "sha256sum", "{}", "+"]
    files = system.run(*fingerprints)
    system.administer("apt-get", "purge", "--yes", "deskhand")
    assert system.run(*fingerprints) == files
    left = system.administer("find", "/etc", "/run", "/usr", "/var/lib", "-ipath", "*deskhand*")
    assert left.split() == ["/etc/deskhand", POLICY]

    model.script("Here again.")
    system.install(package)
    assert system.json("task", "wait", task)["answer"] == "Here again."
    assert [each["name"] for each in system.json("project", "list")] == ["Tender"]
    assert system.path(f"{HOME}/Tender/move.pdf").read_bytes() == OFFICE_MOVE


@pytest.mark.skipif(not shutil.which("lintian"), reason="it needs lintian")
def test_lintian_finds_no_fault(package):
    subprocess.run(["lintian", "--fail-on", "error,warning", package], check=True)
