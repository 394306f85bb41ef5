"""Other windows on macOS, through osascript. Values come as arguments, so they are never read as script."""

import json

from app.base.language import tr
from app.desktop.deadline import complaint, run
from app.desktop.geometry import Region
from app.desktop.windows.window import Cannot, Window

SECONDS = 10
ADVICE = tr(
    "Allow Deskhand in System Settings, under Privacy & Security: Accessibility, Automation and Screen Recording."
)
# 17 asks for the windows that are on the screen, without the desktop's own. They come from front to back.
LIST = """
ObjC.import("CoreGraphics"); ObjC.import("AppKit");
function run() {
    const windows = ObjC.deepUnwrap(ObjC.castRefToObject($.CGWindowListCopyWindowInfo(17, 0)));
    const front = $.NSWorkspace.sharedWorkspace.frontmostApplication.processIdentifier;
    return JSON.stringify([Number(front), windows.filter(each => each.kCGWindowLayer === 0)]);
}
"""
FOCUS = """
function run([pid, title]) {
    const process = Application("System Events").processes.whose({unixId: Number(pid)})[0];
    process.frontmost = true;
    const window = process.windows().find(each => each.name() === title);
    if (window) window.actions.byName("AXRaise").perform();
}
"""
PASTE = """
ObjC.import("AppKit");
function run([pid]) {
    const events = Application("System Events"), held = $.NSEvent.modifierFlags & 0x1e0000;
    if (held || events.processes.whose({frontmost: true})[0].unixId() !== Number(pid)) return "no";
    events.keystroke("v", {using: "command down"});
    return "yes";
}
"""


def listed() -> list[Window]:
    front, windows = json.loads(_script(LIST))
    active = next((each for each in windows if each["kCGWindowOwnerPID"] == front), None)
    return [
        Window(
            each["kCGWindowNumber"],
            each["kCGWindowOwnerPID"],
            each.get("kCGWindowName", ""),
            each.get("kCGWindowOwnerName", ""),
            Region(*(round(each["kCGWindowBounds"][side]) for side in ("X", "Y", "Width", "Height"))),
            each is active,
        )
        for each in windows
    ]


def focus(window: Window) -> None:
    _script(FOCUS, str(window.pid), window.title)


def press_paste(window: Window) -> bool:
    in_front = any(each.active and each.key == window.key for each in listed())
    return in_front and _script(PASTE, str(window.pid)).strip() == b"yes"


def answers(window: Window) -> bool:
    return True


def _script(script: str, *arguments: str) -> bytes:
    command = ["osascript", "-l", "JavaScript", "-e", script, "--", *arguments]
    if (finished := run(command, SECONDS, tr("macOS did not answer in time. {advice}", advice=ADVICE))).returncode:
        raise Cannot(tr("macOS refused ({finished}). {advice}", finished=complaint(finished), advice=ADVICE))
    return finished.stdout
