"""What launchers, file managers and the login call, and the window while its package changes."""

from pathlib import Path

import pytest

from app.desktop.autostart import freedesktop
from tests.support.packaged import Packaged
from tests.support.waiting import until


def version_of_tray(deskhand):
    return [Path(word).parent.name for each in deskhand.processes("app.ui.main") for word in each.cmdline()[:1]]


def test_files_from_a_file_manager_are_summarised_in_the_window_whatever_their_names(on_desktop, person, model):
    on_desktop.quick = True
    on_desktop.file("-a $(b) 100%.txt", "The lease ends in May.")
    on_desktop.file("预算 'x'.txt", "The budget is small.")
    model.otherwise = "- Both were read."
    on_desktop.start()
    on_desktop.quick_commands = False
    on_desktop.run("open", "--", "-a $(b) 100%.txt", "预算 'x'.txt")
    person.see("Both were read")
    shown = "".join(model.shown(number) for number in range(len(model.requests)))
    assert "The lease ends in May." in shown
    assert "The budget is small." in shown


@pytest.mark.long
def test_the_tray_follows_an_upgrade_once_hidden_with_its_draft_and_ends_with_a_removal(
    on_desktop, person, model, tmp_path
):
    package = Packaged(tmp_path)
    on_desktop.command = package.command
    on_desktop.run("open", "--hidden")
    until(lambda: version_of_tray(on_desktop) == ["1"])
    on_desktop.run("open")
    person.wait_for_focus()
    model.script("Good morning to you.")
    person.type("Hello there\n")
    person.see("Good morning")
    person.type("Half a thought")

    package.upgrade()
    until(lambda: any("/2/" in " ".join(each.cmdline()) for each in on_desktop.processes("app.daemon.main")))
    on_desktop.run("status", status=None)
    assert version_of_tray(on_desktop) == ["1"]
    person.press("Escape")
    until(lambda: version_of_tray(on_desktop) == ["2"])
    assert not person.window()
    until(lambda: person.press("ctrl+alt+space") or person.window())
    person.see("Good morning")
    person.see("Half a thought")

    package.remove()
    until(lambda: not on_desktop.processes())


def test_the_persons_switch_overrides_the_systems_entry_for_starting_at_login(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "own"))
    monkeypatch.setenv("XDG_CONFIG_DIRS", f"{tmp_path}/vendor:{tmp_path}/system")
    own, system = (tmp_path / each / "autostart/deskhand.desktop" for each in ("own", "system"))
    assert not freedesktop.is_on("deskhand")
    system.parent.mkdir(parents=True)
    system.write_text("[Desktop Entry]\nExec=deskhand open --hidden\n")
    assert freedesktop.is_on("deskhand")
    freedesktop.remove("deskhand")
    assert not freedesktop.is_on("deskhand")
    assert "Hidden=true" in own.read_text()
    freedesktop.add("deskhand", ["/some where/deskhand", "now"])
    assert freedesktop.is_on("deskhand")
    assert 'TryExec=/some where/deskhand\nExec="/some where/deskhand" now' in own.read_text()
    system.unlink()
    freedesktop.remove("deskhand")
    assert not own.exists()
