import os
from contextlib import closing
from unittest.mock import patch

import pytest
from jeepney import message_bus

from app.desktop.bus import Bus
from app.desktop.health import findings
from app.desktop.hotkeys import open_hotkeys
from tests.desktop.portal import desktop_portal

KEYS = {"show": "Ctrl+Alt+Space", "capture": "Ctrl+Alt+S"}
TOPICS = ["display", "tray", "notifications", "clipboard", "screen capture", "opening"]


def fixes(hotkeys=KEYS):
    return {finding.topic: finding.fix for finding in findings(hotkeys) if not finding.ok}


def test_a_complete_desktop_lacks_nothing_and_the_keys_are_free_afterwards(x11):
    assert [(finding.topic, finding.ok) for finding in findings(KEYS)] == [
        (topic, True) for topic in [*TOPICS, "hotkey"]
    ]
    assert fixes() == {}


def test_a_taken_key_is_named_unless_the_tray_holds_the_keys(x11):
    with closing(open_hotkeys(print)) as rival:
        rival.bind("show", "Ctrl+Alt+S")
        hotkey = findings(KEYS)[-1]
        assert not hotkey.ok
        assert hotkey.detail.startswith("Ctrl+Alt+S is taken")
        assert hotkey.fix.startswith("Choose other keys")
        assert [finding.topic for finding in findings(None)] == TOPICS


def test_a_missing_program_is_named_with_its_package(x11):
    with patch.dict(os.environ, PATH=""):
        assert fixes() == {"clipboard": "Run `sudo apt install xclip`.", "opening": "Run `sudo apt install xdg-utils`."}


@pytest.mark.peer_fault(9)
def test_a_bare_wayland_desktop_gets_a_fix_for_each_lack(sway):
    with patch.dict(os.environ, PATH=""):
        found = fixes()
    assert "gnome-shell-extension-appindicator" in found.pop("tray")
    assert "dunst" in found.pop("notifications")
    assert "`deskhand capture`" in found.pop("hotkey")
    assert found == {
        "clipboard": "Run `sudo apt install wl-clipboard`.",
        "screen capture": "Run `sudo apt install grim`.",
        "opening": "Run `sudo apt install xdg-utils`.",
    }


def test_portals_and_a_status_notifier_tray_are_found_without_any_dialog(sway, tmp_path):
    with desktop_portal(tmp_path) as portal, Bus() as tray, patch.dict(os.environ, PATH=""):
        tray.send(message_bus.RequestName("org.kde.StatusNotifierWatcher"))
        assert list(fixes()) == ["notifications", "clipboard", "opening"]
        assert portal.dialogs == 0


def test_an_empty_authority_file_puts_nothing_on_standard_output(x11, tmp_path, capsys):
    (tmp_path / "empty").touch()
    with patch.dict(os.environ, XAUTHORITY=str(tmp_path / "empty")):
        assert "display" in fixes()
    assert capsys.readouterr().out == ""


def test_without_a_display_every_topic_points_there():
    assert fixes(None) == dict.fromkeys(TOPICS, "Start Deskhand from your desktop by running `deskhand` there.")
