"""A small target that floats above other windows, since most trays take no drops."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDragLeaveEvent, QDragMoveEvent, QDropEvent, QMouseEvent
from PySide6.QtWidgets import QLabel

from app.base.language import tr
from app.ui import drops
from app.ui.theme import icon

SIZE = 56
MARGIN = 24


class DropTarget(QLabel):
    dropped = Signal(list)
    clicked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setWindowFlags(Qt.WindowType.Tool | Qt.WindowType.FramelessWindowHint | Qt.WindowType.WindowStaysOnTopHint)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_MacAlwaysShowToolWindow)
        self.setWindowTitle(tr("Drop target"))
        self.setAccessibleName(tr("Deskhand's drop target"))
        self.setToolTip(tr("Drop files here for a summary, or a meeting for its follow-up. Drag to move."))
        self.setAcceptDrops(True)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setFixedSize(SIZE, SIZE)
        self._draw(armed=False)
        free = self.screen().availableGeometry()
        self.move(free.right() - SIZE - MARGIN, free.bottom() - SIZE - MARGIN)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.windowHandle().startSystemMove()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if drops.carries_files(event.mimeData()):
            drops.accept(event)
            self._draw(armed=True)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        drops.accept(event)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._draw(armed=False)

    def dropEvent(self, event: QDropEvent) -> None:
        drops.accept(event)
        self._draw(armed=False)
        self.dropped.emit(drops.files(event.mimeData()))

    def _draw(self, armed: bool) -> None:
        size = SIZE if armed else SIZE - 12
        self.setPixmap(icon("idle").pixmap(size, size))
