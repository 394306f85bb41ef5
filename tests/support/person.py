"""A person at an X11 desktop: real keys, a real pointer, and eyes that read the screen."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from functools import lru_cache
from pathlib import Path
from unittest.mock import patch

import mss
import pytesseract
import pytest
from PIL import Image, ImageOps

from tests.support.waiting import until

OTHER_APP = Path(__file__).with_name("other_app.py")
OTHER_MIDDLE = (105, 270)
TRAY_ICON = (12, 12)
ZOOM = 2


def skip_without_history():
    if "history)" not in Path(shutil.which("dunstctl")).read_text().replace('"', ""):
        pytest.skip("dunst is older than 1.8, and cannot say what it showed")


@lru_cache(8)
def _read(size, greys):
    """A window that is waited for mostly looks as it did before."""
    picture = Image.frombytes("L", size, greys).resize((size[0] * ZOOM, size[1] * ZOOM), Image.LANCZOS)
    picture = picture.point(lambda grey: 255 * (grey > 170))  # without the faint borders, which hide their text
    with patch.dict(os.environ, OMP_THREAD_LIMIT="1"):
        return pytesseract.image_to_data(picture, config="--psm 6", output_type="dict")


class Person(ExitStack):
    def __init__(self, environment):
        super().__init__()
        self.environment = environment

    def run(self, *command, **options):
        return subprocess.run(
            list(map(str, command)), env=self.environment, capture_output=True, text=True, **options
        ).stdout

    def press(self, *keys):
        self.run("xdotool", "key", *keys)

    def type(self, text):
        self.run("xdotool", "type", "--delay", 5, text.replace("\n", "\r"))

    def click(self, at, button=1, times=1):
        self.run("xdotool", "mousemove", *at, "click", "--repeat", times, "--delay", 40, button)

    def drag(self, start, end):
        """With the pauses of a hand, which the drag-and-drop protocol needs."""
        path = [(start[0] + 20, start[1] + 5), (end[0] - 20, end[1] - 5), (end[0] - 5, end[1]), end]
        moves = [word for point in path for word in ("sleep", 0.25, "mousemove", *point)]
        self.run("xdotool", "mousemove", *start, "sleep", 0.1, "mousedown", 1, *moves, "sleep", 0.4, "mouseup", 1)

    def window(self, title="Deskhand"):
        return next(iter(self.run("xdotool", "search", "--onlyvisible", "--name", f"^{title}$").split()), None)

    def focused(self):
        return self.run("xdotool", "getactivewindow", "getwindowname").strip()

    def wait_for_focus(self, title="Deskhand"):
        until(lambda: self.focused() == title, what=f"the focus on {title}")

    def area(self, title="Deskhand"):
        """A window may hide for a moment, as while it pastes. Without an id, xwininfo would wait for a click."""
        told = self.run("xwininfo", "-id", until(lambda: self.window(title), what=f"the window {title}"))
        facts = dict(line.strip().partition(": ")[::2] for line in told.splitlines())
        return tuple(int(facts[name]) for name in ("Absolute upper-left X", "Absolute upper-left Y", "Width", "Height"))

    def open_other_app(self, text, *files):
        return self.start("Other", sys.executable, OTHER_APP, text, *files)

    def open_editor(self, title):
        return self.start(title, sys.executable, OTHER_APP, "--edit", title)

    def start(self, title, *command):
        other = self.enter_context(subprocess.Popen(command, env=self.environment, stdout=subprocess.PIPE, text=True))
        self.callback(other.kill)
        self.wait_for_focus(title)
        return other

    def look(self, area=None):
        with patch.dict(os.environ, self.environment), mss.MSS() as screen:
            shot = screen.grab(
                dict(zip(("left", "top", "width", "height"), area, strict=True)) if area else screen.monitors[0]
            )
        return Image.frombytes("RGB", shot.size, shot.rgb)

    def find(self, phrase, title="Deskhand"):
        """Where the phrase last stands in the window, or None."""
        left, top, *_ = area = self.area(title)
        picture = ImageOps.grayscale(self.look(area))
        read = _read(picture.size, picture.tobytes())
        words = [(word, at) for at, word in enumerate(read["text"]) if word.strip()]
        length = len(phrase.split())
        for start in reversed(range(len(words))):
            if phrase in " ".join(word for word, _ in words[start : start + length]):
                at = words[start][1]
                return left + read["left"][at] // ZOOM + 6, top + read["top"][at] // ZOOM + 6
        return None

    def see(self, phrase, title="Deskhand"):
        return until(lambda: self.window(title) and self.find(phrase, title), what=f"“{phrase}” on the screen")

    def notifications(self):
        skip_without_history()
        self.run("dunstctl", "close-all")
        history = json.loads(self.run("dunstctl", "history"))["data"][0]
        return [(each["summary"]["data"], each["body"]["data"]) for each in history]
