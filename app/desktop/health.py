"""What this desktop lacks, for `deskhand doctor`. Nothing here raises a dialog."""

import shutil
import sys
from collections.abc import Callable, Mapping
from contextlib import closing, suppress

from app.base.language import tr, tr_later
from app.base.phrases import and_joined, first_and_rest, sentences
from app.base.problem import Problem
from app.desktop import clipboard, display, screen, session
from app.desktop.hotkeys import open_hotkeys
from app.desktop.hotkeys.chord import parse
from app.protocol.health import Finding

DESKTOPS = {"x11": "X11", "wayland": "Wayland", "windows": "Windows", "macos": "macOS"}


def findings(hotkeys: Mapping[str, str] | None) -> list[Finding]:
    """`hotkeys` are the keys to try, by name. Pass None while the tray is running and holds them."""
    checks: dict[str, Callable[[], str]] = {
        tr_later("tray"): _tray,
        tr_later("notifications"): _notifications,
        tr_later("clipboard"): _clipboard,
        tr_later("screen capture"): lambda: tr("The screen is captured {screen}.", screen=screen.describe()),
        tr_later("opening"): _opening,
    }
    if hotkeys is not None:
        checks[tr_later("hotkey")] = lambda: _hotkeys(hotkeys)
    first = _finding(tr_later("display"), _display)
    if not first.ok:
        return [
            first,
            *(Finding(topic=topic, ok=False, detail=tr("It needs a display."), fix=first.fix) for topic in checks),
        ]
    return [first, *(_finding(topic, check) for topic, check in checks.items())]


def sound_findings() -> list[Finding]:
    """Sound needs no display."""
    from app.desktop.sound import microphone, speaker

    return [
        _finding(tr_later("microphone"), microphone.describe),
        _finding(tr_later("reading aloud"), speaker.describe),
    ]


def _finding(topic: str, check: Callable[[], str]) -> Finding:
    try:
        return Finding(topic=topic, ok=True, detail=check())
    except Problem as problem:
        # Every problem in this room says what happened in its first sentence, and what to do in the rest.
        happened, fix = first_and_rest(str(problem))
        return Finding(topic=topic, ok=False, detail=happened, fix=fix)


def _display() -> str:
    display.check()
    return tr("This is a desktop on {desktops}.", desktops=DESKTOPS[session.kind()])


def _tray() -> str:
    if sys.platform in ("win32", "darwin"):
        return tr("The system has a tray.")
    from app.desktop.bus import FAILURES, Bus

    with suppress(*FAILURES), Bus() as bus:
        if bus.has("org.kde.StatusNotifierWatcher"):
            return tr("There is a StatusNotifier tray.")
    if session.kind() == "x11":
        from app.desktop import x11

        if x11.ask(lambda x: bool(x.get_selection_owner(x.intern_atom(f"_NET_SYSTEM_TRAY_S{x.get_default_screen()}")))):
            return tr("There is an XEmbed tray.")
    raise Problem(
        tr(
            "This desktop shows no tray, so Deskhand has its window but no icon. On GNOME, run `sudo apt install "
            "gnome-shell-extension-appindicator`, log in afresh and switch it on in Extensions. Elsewhere, add a "
            "system tray to the panel."
        )
    )


def _notifications() -> str:
    if sys.platform in ("win32", "darwin"):
        return tr("The system shows notifications, unless its settings hide them.")
    from app.desktop.notifications.freedesktop import service_name

    return tr("Notifications are shown by {service_name}.", service_name=service_name())


def _clipboard() -> str:
    clipboard.check()
    if sys.platform == "darwin":
        from app.desktop.clipboard.macos import need_permission

        need_permission()
    return tr("The clipboard and the selected text can be reached.")


def _opening() -> str:
    if sys.platform not in ("win32", "darwin") and not shutil.which("xdg-open"):
        from app.desktop.opening.freedesktop import MISSING

        raise Problem(MISSING)
    return tr("Files and links open in their applications.")


def _hotkeys(hotkeys: Mapping[str, str]) -> str:
    keys = and_joined(str(parse(keys)) for keys in hotkeys.values())
    if session.kind() == "wayland":
        from app.desktop.hotkeys.portal import need_portal

        need_portal()
        return tr("The desktop's GlobalShortcuts portal will be asked for {keys}.", keys=keys)
    with closing(open_hotkeys(lambda name: None)) as trial:
        problems = trial.bind_all(hotkeys)
    if problems:
        raise Problem(sentences(*map(str, problems.values())))
    return tr("{keys} can be used.", keys=keys)
