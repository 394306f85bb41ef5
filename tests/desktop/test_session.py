import subprocess
import sys

import pytest

from app.desktop import session


@pytest.mark.parametrize(
    ("variables", "kind"),
    [({}, "none"), ({"DISPLAY": ":0"}, "x11"), ({"DISPLAY": ":0", "WAYLAND_DISPLAY": "wayland-0"}, "wayland")],
)
def test_the_kind_of_desktop_follows_the_environment(monkeypatch, variables, kind):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert session.kind() == kind


@pytest.mark.parametrize(
    ("variables", "name"),
    [
        ({}, "English"),
        ({"LANG": "C.UTF-8"}, "English"),
        ({"LANG": "POSIX", "LANGUAGE": "de"}, "English"),
        ({"LANG": "de_AT.UTF-8"}, "German"),
        ({"LANG": "de_DE.UTF-8", "LC_MESSAGES": "fr_FR"}, "French"),
        ({"LANG": "de_DE.UTF-8", "LC_ALL": "ja_JP.eucJP"}, "Japanese"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "zh_CN:en"}, "Simplified Chinese"),
        ({"LANG": "zh_TW.UTF-8"}, "Traditional Chinese"),
        ({"LANG": "zh-Hans-HK"}, "Simplified Chinese"),
        ({"LANG": "sr_RS.UTF-8"}, "Serbian"),
        ({"LANG": "sr_RS.UTF-8@latin"}, "Serbian (Latin script)"),
        ({"LANG": "fo_FO"}, "the language with the ISO 639 code fo"),
    ],
)
def test_the_language_is_named_in_english(monkeypatch, variables, name):
    for variable in ("LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.setenv(variable, variables.get(variable, ""))
    assert session.language() == name


def test_importing_the_room_loads_no_library():
    script = (
        "import sys; from app.desktop import clipboard, hotkeys, notifications, screen, session, windows;"
        "session.language(); hotkeys.open_hotkeys(print); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"Xlib", "jeepney", "mss", "pyperclip", "PIL", "PySide6", "pydantic"} & set(loaded)
