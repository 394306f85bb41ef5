"""What passes between the daemon and a view about the view itself."""

from typing import Literal

from app.protocol.wire import Data, Request


class Preferences(Data):
    """The settings that the window follows."""

    theme: Literal["system", "light", "dark"] = "system"
    drop_target: bool = False
    hotkeys: dict[str, str] = {}
    language: str = "English"
    speech_model: str = "small"
    read_answers: bool = False


class GetPreferences(Request[Preferences]):
    method = "settings.get"


class ChangeSetting(Request[Preferences]):
    method = "settings.change"
    key: str
    """As in `config.toml`, such as `window.theme`."""
    value: str | bool | int | float | None


class StartAtLogin(Request[bool]):
    """Says whether Deskhand starts at login, after switching that if `on` is given."""

    method = "settings.autostart"
    on: bool | None = None


class Subscribe(Request[None]):
    """Events come from now on. To catch up, subscribe first and then ask for the present state."""

    method = "view.subscribe"
    tray: bool = False


class JoinDesktop(Request[None]):
    """Tells the daemon which desktop the person is at, since it may have been started from another or from none."""

    method = "view.desktop"
    environment: dict[str, str]


class Watch(Request[None]):
    """Names the conversation that the person is looking at, whose tasks then raise no notification."""

    method = "view.watch"
    conversation: str | None


class ReportHotkeys(Request[None]):
    """The tray says why each hotkey could not be bound, or "" where it was."""

    method = "view.hotkeys"
    problems: dict[str, str]


class Summon(Request[bool]):
    """Does what a hotkey does. The result says whether a tray was there to do it."""

    method = "view.summon"
    action: Literal["show", "capture", "dictate"] | None
    """Without one, this only asks whether a tray is there."""
    image: bytes | None = None
    """A capture that is already taken."""
    files: list[str] = []
    """Absolute paths, which the window takes as a drop."""
    shown_by: int | None = None
    """The process of a tray that showed its window as it started, and must not again after a quick Esc."""
