"""Things to put on a test desktop. As a program, it fills every monitor with the pattern and reports its keys."""

import io
import queue
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).parents[2]


def pattern(width, height, monitor=0):
    """No two pixels are alike, so a picture that is shifted, scaled or from the wrong monitor differs."""
    across = Image.frombytes("L", (width, 1), bytes(x % 256 for x in range(width)))
    down = Image.frombytes("L", (1, height), bytes(y % 256 for y in range(height)))
    tiles = Image.frombytes("L", (8, 8), bytes(range(monitor * 64, monitor * 64 + 64)))
    return Image.merge(
        "RGB",
        [
            across.resize((width, height), Image.NEAREST),
            down.resize((width, height), Image.NEAREST),
            tiles.resize((2048, 2048), Image.NEAREST).crop((0, 0, width, height)),
        ],
    )


def opened(png):
    image = Image.open(io.BytesIO(png))
    assert image.format == "PNG"
    return image.convert("RGB")


def same(image, expected):
    return image.size == expected.size and image.tobytes() == expected.tobytes()


class Program:
    def __init__(self, process):
        self.process = process
        self.lines = queue.SimpleQueue()
        threading.Thread(target=lambda: [self.lines.put(line.strip()) for line in process.stdout], daemon=True).start()

    def tell(self, line):
        print(line, file=self.process.stdin, flush=True)

    def hear(self):
        return self.lines.get(timeout=30)


@contextmanager
def program(module, environment):
    """Runs a module that talks in lines. What it writes to standard error is among them.

    Left out is Qt's warning that sway 1.7 first gives a full-screen window no size.
    """
    with subprocess.Popen(
        [sys.executable, "-m", module],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=environment | {"LC_ALL": "C.UTF-8", "QT_LOGGING_RULES": "qt.qpa.wayland.warning=false"},
        cwd=ROOT,
        text=True,
    ) as process:
        try:
            yield Program(process)
        finally:
            process.kill()


def xdotool(environment, words):
    return subprocess.run(["xdotool", *words.split()], env=environment, capture_output=True, text=True).stdout.strip()


def split_screen(environment, *monitors):
    """Each monitor is width, height, x and y."""
    for number, (width, height, x, y) in enumerate(monitors):
        place, output = f"{width}/{width // 4}x{height}/{height // 4}+{x}+{y}", "none" if number else "screen"
        subprocess.run(["xrandr", "--setmonitor", f"M{number}", place, output], env=environment, check=True)


def show_pattern():
    from PySide6.QtCore import Qt
    from PySide6.QtGui import QImage, QPainter
    from PySide6.QtWidgets import QApplication, QWidget

    class Backdrop(QWidget):
        def paintEvent(self, event):
            ratio = self.devicePixelRatio()
            drawn = pattern(round(self.width() * ratio), round(self.height() * ratio), self.number)
            pixels = drawn.tobytes()
            image = QImage(pixels, *drawn.size, 3 * drawn.width, QImage.Format_RGB888)
            image.setDevicePixelRatio(ratio)
            with QPainter(self) as painter:
                painter.drawImage(0, 0, image)

        def keyPressEvent(self, event):
            if event.key() not in (Qt.Key_Control, Qt.Key_Alt, Qt.Key_Shift, Qt.Key_Meta):
                print(Qt.Key(event.key()).name, flush=True)

    application = QApplication([])
    backdrops = []
    for number, screen in enumerate(sorted(application.screens(), key=lambda screen: screen.geometry().x())):
        backdrop = Backdrop(windowTitle="Pattern", cursor=Qt.BlankCursor)
        backdrop.number = number
        backdrop.setScreen(screen)
        backdrop.setGeometry(screen.geometry())
        backdrop.showFullScreen()
        backdrops.append(backdrop)
    application.exec()


if __name__ == "__main__":
    show_pattern()
