"""Starts the region picker for each line of input, and prints how it ended."""

import gc
import sys

from PySide6.QtCore import QSocketNotifier
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from app.ui.region import RegionPicker


def obey():
    if sys.stdin.readline().strip() == "start":
        picker.start()
    else:
        images = sum(isinstance(thing, QImage) for thing in gc.get_objects())
        names = [widget.accessibleName() for widget in application.topLevelWidgets()]
        print(images, names, flush=True)


gc.disable()  # the images must go without its help
application = QApplication([])
picker = RegionPicker()
picker.picked.connect(lambda png: print("picked", png.hex(), flush=True))
picker.cancelled.connect(lambda: print("cancelled", flush=True))
picker.failed.connect(lambda why: print("failed", why, flush=True))
commands = QSocketNotifier(sys.stdin.fileno(), QSocketNotifier.Read)
commands.activated.connect(obey)
application.exec()
