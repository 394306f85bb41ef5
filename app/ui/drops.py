"""What a drop or a paste carries."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData, Qt
from PySide6.QtGui import QDropEvent, QImage

from app.protocol.conversations import Attachment


def carries_files(data: QMimeData) -> bool:
    return any(url.isLocalFile() for url in data.urls())


def accept(event: QDropEvent) -> None:
    """Always as a copy: after a move, a file manager would delete the original."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()


def files(data: QMimeData) -> list[Attachment]:
    return [Attachment.of(Path(url.toLocalFile())) for url in data.urls() if url.isLocalFile()]


def png(data: QMimeData) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    QImage(data.imageData()).save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())
