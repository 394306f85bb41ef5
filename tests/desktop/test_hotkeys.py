import os
import queue
import subprocess
import threading
from contextlib import closing
from unittest.mock import patch

import pytest
from Xlib import XK

from app.base.problem import Problem
from app.desktop.hotkeys import open_hotkeys
from app.desktop.hotkeys.chord import KEYS, parse
from tests.desktop.portal import desktop_portal
from tests.desktop.scene import program, xdotool
from tests.support.waiting import until


@pytest.fixture
def presses():
    return queue.SimpleQueue()


@pytest.fixture
def hotkeys(presses):
    with closing(open_hotkeys(presses.put)) as hotkeys:
        yield hotkeys


@pytest.fixture
def fired(x11, hotkeys, presses):
    """Types, and gives the names that fired. A last hotkey shows that nothing more is on its way."""
    hotkeys.bind("capture", "Meta+F9")

    def fired(words):
        xdotool(x11, f"{words} key super+F9")
        return list(iter(lambda: presses.get(timeout=10), "capture"))

    return fired


@pytest.fixture
def rival():
    with closing(open_hotkeys(lambda name: None)) as rival:
        yield rival


@pytest.fixture
def portal(sway, tmp_path):
    with desktop_portal(tmp_path) as desktop:
        yield desktop


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Ctrl+Alt+Space", "Ctrl+Alt+Space"),
        (" alt + CONTROL + s ", "Ctrl+Alt+S"),
        ("Ｃｔｒｌ＋Ａｌｔ＋Ｓ", "Ctrl+Alt+S"),
        ("Super+Page Up", "Meta+PgUp"),
        ("Ctrl++", "Ctrl++"),
        ("Ctrl+Shift+,", "Ctrl+Shift+,"),
    ],
)
def test_keys_are_read_as_people_type_them(typed, meant):
    assert str(parse(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "No keys"),
        ("F9", "Add Ctrl"),
        ("Shift+A", "Add Ctrl"),
        ("Ctrl+Alt", "exactly one key"),
        ("Ctrl+A+B", "exactly one key"),
        ("Ctrl+", "is not"),
        ("Ctrl+Alt+Spcae", "“Spcae” is not"),
        ("Ctrl+K, Ctrl+S", "is not"),
    ],
)
def test_keys_that_cannot_be_a_hotkey_are_refused_with_the_cause(hotkeys, typed, cause):
    with pytest.raises(Problem, match=cause):
        hotkeys.bind("show", typed)


def test_every_key_is_spelled_as_qt_and_x11_spell_it():
    from PySide6.QtGui import QKeySequence

    for key, codes in KEYS.items():
        assert QKeySequence(f"Ctrl+{key}").toString() == f"Ctrl+{key}"
        keysym = XK.string_to_keysym(codes.keysym)
        assert keysym == ord(key.lower()) if len(key) == 1 else keysym


def test_without_a_display_binding_says_so(hotkeys, monkeypatch):
    with pytest.raises(Problem, match="no display"):
        hotkeys.bind("show", "Ctrl+Alt+Space")
    monkeypatch.setenv("DISPLAY", "unix:987654")
    with pytest.raises(Problem, match="cannot be reached"):
        hotkeys.bind("show", "Ctrl+Alt+Space")


def test_each_press_fires_and_the_focused_application_never_sees_it(x11, hotkeys, fired):
    hotkeys.bind("show", "Ctrl+Alt+Space")
    with program("tests.desktop.scene", x11) as application:
        until(lambda: xdotool(x11, "getwindowfocus getwindowname") == "Pattern")
        assert fired("key ctrl+alt+space ctrl+alt+space ctrl+alt+shift+x") == ["show", "show"]
        assert application.hear() == "Key_X"


def test_a_held_key_fires_once(hotkeys, fired):
    hotkeys.bind("show", "Ctrl+Alt+Space")
    assert fired("keydown ctrl+alt+space sleep 1.1 keyup ctrl+alt+space") == ["show"]


def test_a_held_key_is_released_once_when_it_is_let_go_and_escape_is_heard_meanwhile(x11, presses):
    with closing(open_hotkeys(*(lambda _, word=word: presses.put(word) for word in ("down", "up", "esc")))) as hotkeys:
        hotkeys.bind("dictate", "Ctrl+Alt+V")
        xdotool(x11, "keydown ctrl+alt+v sleep 1 keyup ctrl keyup alt key Escape keyup v key ctrl+alt+v")
        assert [presses.get(timeout=10) for _ in range(5)] == ["down", "esc", "up", "down", "up"]


def test_the_portal_reports_the_release(portal, presses):
    with closing(open_hotkeys(lambda _: presses.put("down"), lambda _: presses.put("up"))) as hotkeys:
        hotkeys.bind("dictate", "Ctrl+Alt+V")
        portal.signal("CTRL+ALT+v", "Activated", "Activated", "Deactivated")
        assert [presses.get(timeout=10) for _ in range(2)] == ["down", "up"]


@pytest.mark.parametrize("locks", ["Num_Lock", "Caps_Lock", "Num_Lock Caps_Lock"])
def test_locks_make_no_difference(hotkeys, fired, locks):
    hotkeys.bind("show", "Ctrl+Alt+S")
    assert fired(f"key {locks} ctrl+alt+39 {locks}") == ["show"]


@pytest.mark.parametrize(("layout", "keycode"), [("ru", 39), ("rs,us", 39), ("us -variant dvorak", 47)])
@pytest.mark.parametrize("bound_first", [True, False])
def test_a_letter_is_found_in_any_layout_also_after_a_change(x11, hotkeys, fired, layout, keycode, bound_first):
    fired("")  # the server takes its layout from the keyboard that was last used
    if bound_first:
        hotkeys.bind("show", "Ctrl+Alt+S")
    try:
        subprocess.run(["setxkbmap", *layout.split()], check=True)
        hotkeys.bind("show", "Ctrl+Alt+S")
        assert until(lambda: fired(f"key 37+64+{keycode}"), seconds=5) == ["show"]
    finally:
        subprocess.run(["setxkbmap", "us", "-variant", ""], check=True)


def test_new_keys_replace_the_old_and_free_them(hotkeys, fired, rival):
    hotkeys.bind("show", "Ctrl+Alt+Space")
    hotkeys.bind("show", "Ctrl+Shift+K")
    assert fired("key ctrl+alt+space") == []
    assert fired("key ctrl+shift+k") == ["show"]
    rival.bind("show", "Ctrl+Alt+Space")


def test_taken_keys_are_reported_and_the_old_ones_stay(hotkeys, fired, rival):
    rival.bind("show", "Ctrl+Alt+T")
    hotkeys.bind("show", "Ctrl+Alt+Space")
    with pytest.raises(Problem, match=r"Ctrl\+Alt\+T is taken by another program"):
        hotkeys.bind("show", "Ctrl+Alt+T")
    with pytest.raises(Problem, match="Deskhand uses it to capture"):
        hotkeys.bind("show", "Meta+F9")
    assert fired("key ctrl+alt+space") == ["show"]
    rival.close()
    hotkeys.bind("show", "Ctrl+Alt+T")
    assert fired("key ctrl+alt+t") == ["show"]


def test_of_several_keys_only_the_taken_one_fails(x11, hotkeys, presses, rival):
    rival.bind("show", "Ctrl+Alt+Space")
    assert list(hotkeys.bind_all({"show": "Ctrl+Alt+Space", "capture": "Ctrl+Alt+S"})) == ["show"]
    xdotool(x11, "key ctrl+alt+s")
    assert presses.get(timeout=10) == "capture"


@pytest.mark.peer_fault(9)
def test_wayland_without_the_portal_names_the_commands_to_bind(sway, hotkeys):
    with pytest.raises(Problem, match=r"keyboard settings.*`deskhand`.*`deskhand capture`"):
        hotkeys.bind("show", "Ctrl+Alt+Space")


@pytest.mark.peer_fault(9)
def test_the_portal_is_asked_once_for_both_keys_and_a_held_key_fires_once(portal, hotkeys, presses):
    assert hotkeys.bind_all({"show": "Ctrl+Alt+Space", "capture": "Meta+Shift+S"}) == {}
    assert (portal.dialogs, portal.triggers()) == (1, ["CTRL+ALT+space", "LOGO+SHIFT+s"])
    portal.signal("CTRL+ALT+space", "Activated", "Activated", "Activated", "Deactivated", "Activated", "Deactivated")
    portal.signal("LOGO+SHIFT+s", "Activated")
    assert list(iter(lambda: presses.get(timeout=10), "capture")) == ["show", "show"]
    hotkeys.close()
    until(lambda: not portal.triggers())


def test_the_portal_swaps_one_key_and_keeps_the_old_one_when_the_person_refuses(portal, hotkeys, presses):
    hotkeys.bind("show", "Ctrl+Alt+Space")
    hotkeys.bind("capture", "Ctrl+Alt+S")
    hotkeys.bind("show", "Meta+F9")
    portal.allows = lambda triggers: "ALT+x" not in triggers
    with pytest.raises(Problem, match=r"did not grant Alt\+X\."):
        hotkeys.bind("show", "Alt+X")
    until(lambda: portal.triggers() == ["CTRL+ALT+s", "LOGO+F9"])
    portal.signal("LOGO+F9", "Activated")
    assert presses.get(timeout=10) == "show"


def test_the_portal_finds_a_desktop_entry_and_one_that_is_there_stays(portal, hotkeys, tmp_path):
    entry = tmp_path / "applications" / "app.deskhand.Deskhand.desktop"
    with patch.dict(os.environ, XDG_DATA_HOME=str(tmp_path), XDG_DATA_DIRS=str(tmp_path / "system")):
        hotkeys.bind("show", "Ctrl+Alt+Space")
        assert "Name=Deskhand\n" in entry.read_text()
        entry.write_text("a launcher")
        hotkeys.bind("show", "Meta+F9")
    assert entry.read_text() == "a launcher"


def test_the_hidden_desktop_entry_makes_way_for_a_packages_launcher(portal, hotkeys, tmp_path):
    own, packaged = (tmp_path / each / "applications/app.deskhand.Deskhand.desktop" for each in ("own", "system"))
    with patch.dict(os.environ, XDG_DATA_HOME=str(tmp_path / "own"), XDG_DATA_DIRS=str(tmp_path / "system")):
        hotkeys.bind("show", "Ctrl+Alt+Space")
        assert own.exists()
        packaged.parent.mkdir(parents=True)
        packaged.write_text("a launcher")
        hotkeys.bind("show", "Meta+F9")
    assert not own.exists()


def test_closing_ends_a_bind_that_waits_on_the_dialog(portal, hotkeys):
    answered = threading.Event()
    portal.allows = lambda triggers: answered.wait(30)
    binding = threading.Thread(target=hotkeys.bind_all, args=({"show": "Ctrl+Alt+Space"},))
    binding.start()
    until(lambda: portal.dialogs)
    hotkeys.close()
    binding.join(10)
    assert not binding.is_alive()
    answered.set()
