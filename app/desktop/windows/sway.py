"""Other windows on Wayland. That has no common way to them, so this speaks to sway alone."""

import json
import os
import shutil
from collections.abc import Iterator
from typing import Any

from app.base.language import tr
from app.base.problem import Problem
from app.desktop.deadline import complaint, run
from app.desktop.geometry import Region
from app.desktop.windows.window import Cannot, Window

SECONDS = 5
LATE = tr("The desktop does not answer. Try again.")


def listed() -> list[Window]:
    return list(_below(json.loads(_ask("-t", "get_tree"))))


def focus(window: Window) -> None:
    _ask(f"[con_id={window.id}] focus")


def press_paste(window: Window) -> bool:
    if not shutil.which("wtype"):
        raise Cannot(tr("Pasting needs the program wtype. Run `sudo apt install wtype`."))
    if not any(each.active and each.key == window.key for each in listed()):
        return False
    finished = run(["wtype", "-M", "ctrl", "-k", "v", "-m", "ctrl"], SECONDS, LATE)
    if finished.returncode:
        raise Cannot(tr("This desktop did not take the keys ({finished}).", finished=complaint(finished)))
    return True


def answers(window: Window) -> bool:
    return True


def _ask(*arguments: str) -> bytes:
    if not (os.environ.get("SWAYSOCK") and shutil.which("swaymsg")):
        raise Cannot(tr("This Wayland desktop does not let a program see or use other applications' windows."))
    if (finished := run(["swaymsg", "--raw", *arguments], SECONDS, LATE)).returncode:
        raise Problem(tr("sway refused ({finished}). The window may have closed.", finished=complaint(finished)))
    return finished.stdout


def _below(node: dict[str, Any]) -> Iterator[Window]:
    """Each container lists its children by when they last had the focus."""
    if node.get("pid"):
        application = node.get("app_id") or node.get("window_properties", {}).get("class") or ""
        region = Region(*(node["rect"][side] for side in ("x", "y", "width", "height")))
        yield Window(node["id"], node["pid"], node["name"] or "", application, region, node["focused"], node["visible"])
    children = {each["id"]: each for each in (*node["nodes"], *node["floating_nodes"])}
    for id in dict.fromkeys([*node["focus"], *children]):
        if id in children:
            yield from _below(children[id])
