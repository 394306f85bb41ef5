"""The program's icon, drawn from the tray's."""

from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from app.base.paths import RESOURCES

SIDE = 1024


def icon(folder: Path, margin: int = 0) -> Path:
    """A PNG, which PyInstaller turns into the system's form."""
    picture = QImage(SIDE, SIDE, QImage.Format.Format_ARGB32)
    picture.fill(0)
    with QPainter(picture) as painter:
        area = QRectF(margin, margin, SIDE - 2 * margin, SIDE - 2 * margin)
        QSvgRenderer(str(RESOURCES / "icons/idle.svg")).render(painter, area)
    picture.save(str(file := folder / "deskhand.png"))
    return file
