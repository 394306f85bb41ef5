"""Choosing a region on a frozen picture of the screen.

Regions are kept in desktop coordinates and never in Qt's global ones, which have gaps between scaled monitors.
"""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import astuple, replace

from PySide6.QtCore import QBuffer, QObject, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QColor,
    QGuiApplication,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QScreen,
    QTransform,
)
from PySide6.QtWidgets import QWidget

from app.base.language import tr
from app.base.phrases import sentences
from app.base.problem import Problem
from app.desktop import screen, windows
from app.desktop.geometry import Region, around

TITLE = tr("Deskhand capture")
HINT = tr("Drag over what you want   ·   Enter: whole screen   ·   Arrows: choose by keyboard   ·   Esc: cancel")
KEYBOARD_HINT = tr(
    "Arrows: move   ·   Shift+arrows: resize   ·   Ctrl: small steps   ·   Enter: capture   ·   Esc: cancel"
)
ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
STEP = 20
SMALLEST = 4
"""A drag that is narrower than this was a click."""

SHADE = QColor(10, 14, 24, 125)
ACCENT = QColor(92, 160, 255)
GUIDE = QColor(255, 255, 255, 110)
LABEL = QColor(22, 25, 33, 235)

log = logging.getLogger(__name__)


class RegionPicker(QObject):
    """Each `start` ends in exactly one of the three signals, after the overlay has gone."""

    picked = Signal(bytes)
    """A PNG at the monitors' own resolution."""
    cancelled = Signal()
    failed = Signal(str)
    _finished = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._busy = False
        self._overlays: list[Overlay] = []
        self._finished.connect(self._go_on)

    def start(self) -> None:
        """Does nothing while a region is being chosen."""
        if not self._busy:
            self._busy = True
            self._in_background(lambda: Still(screen.freeze()))

    def _in_background(self, work: Callable[[], "Still | bytes"]) -> None:
        def run() -> None:
            outcome: Still | bytes | str
            try:
                outcome = work()
            except Problem as problem:
                outcome = str(problem)
            except Exception:
                log.exception("The capture failed")
                outcome = tr("The capture failed because of a fault in Deskhand. Its log has the details.")
            with suppress(RuntimeError):  # the application has quit meanwhile
                self._finished.emit(outcome)

        threading.Thread(target=run, name="capture", daemon=True).start()

    def _go_on(self, outcome: "Still | bytes | str") -> None:
        if isinstance(outcome, Still):
            self._cover(outcome)
            return
        self._busy = False
        (self.picked if isinstance(outcome, bytes) else self.failed).emit(outcome)

    def _cover(self, still: "Still") -> None:
        choice = Choice(still)
        choice.ended.connect(self._uncover)
        self._overlays = [Overlay(choice, shown_on) for shown_on in QGuiApplication.screens()]
        for overlay in self._overlays:
            overlay.showFullScreen()
        first = self._overlays[0]
        first.activateWindow()
        with suppress(Problem):  # the pointer works without the focus
            windows.activate(int(first.winId()))

    def _uncover(self, still: "Still", region: Region | None) -> None:
        overlays, self._overlays = self._overlays, []
        for overlay in overlays:
            overlay.hide()
            overlay.deleteLater()
        if region:
            self._in_background(lambda: still.png(region))
        else:
            self._busy = False
            self.cancelled.emit()


class Still:
    """The frozen screen."""

    def __init__(self, frozen: screen.Frozen) -> None:
        self.monitors = frozen.monitors
        self.desktop = around(frozen.monitors)
        self.images = [(picture.region, QImage.fromData(picture.image)) for picture in frozen.pictures]
        if any(image.isNull() for _, image in self.images):
            raise Problem(tr("The desktop gave a screenshot that cannot be read. Try again."))

    def monitor_of(self, shown_on: QScreen) -> Region:
        """Qt scales a screen's size, but leaves its corner where the system has it. Mirrored ones share a corner."""
        place = shown_on.geometry()
        return min(
            self.monitors,
            key=lambda monitor: (
                abs(monitor.x - place.x()) + abs(monitor.y - place.y()),
                abs(monitor.width - place.width() * shown_on.devicePixelRatio()),
            ),
        )

    def density(self, region: Region) -> float:
        """Pixels to a point, on the sharpest monitor that the region touches."""
        return max((image.width() / shown.width for shown, image in self.images if shown.overlap(region)), default=1)

    def paint(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        for shown, image in self.images:
            painter.drawImage(QRectF(*astuple(shown)), image)

    def png(self, region: Region) -> bytes:
        density = self.density(region)
        part = QImage(round(region.width * density), round(region.height * density), QImage.Format.Format_RGB32)
        part.fill(Qt.GlobalColor.black)
        with QPainter(part) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            for shown, image in self.images:
                # Whole pixels, so that those of the sharpest monitor are copied and not blended.
                stretch = density * shown.width / image.width()
                x, y = round((shown.x - region.x) * density), round((shown.y - region.y) * density)
                painter.drawImage(QRectF(x, y, round(image.width() * stretch), round(image.height() * stretch)), image)
        encoded = QBuffer()
        part.save(encoded, "PNG")  # type: ignore[call-overload]  # the stubs ask for bytes, which Qt refuses
        return bytes(encoded.data().data())


class Choice(QObject):
    """The region so far, which all overlays share."""

    changed = Signal()
    ended = Signal(object, object)
    """The still, and the region or None."""

    def __init__(self, still: Still) -> None:
        super().__init__()
        self.still: Still | None = still
        """None once the choice is made, which frees the images."""
        self.region: Region | None = None
        self.pointer: QPoint | None = None
        self.anchor: QPoint | None = None
        self._desktop = still.desktop

    def press(self, point: QPoint) -> None:
        self.anchor = point
        self.move(point)

    def move(self, point: QPoint) -> None:
        self.pointer = point
        if self.anchor is not None:
            (left, right), (top, bottom) = sorted((self.anchor.x(), point.x())), sorted((self.anchor.y(), point.y()))
            self.region = Region(left, top, right - left, bottom - top).overlap(self._desktop)
        self.changed.emit()

    def release(self, point: QPoint) -> None:
        if self.anchor is None:
            return
        self.move(point)
        if self.region and min(self.region.width, self.region.height) >= SMALLEST:
            self.end(self.region)
        else:
            self.anchor = self.region = None
            self.changed.emit()

    def nudge(self, monitor: Region, across: int, down: int, resize: bool) -> None:
        """The first arrow puts a box in the middle of the monitor."""
        box, desktop = self.region, self._desktop
        if box is None:
            width, height = monitor.width // 2, monitor.height // 2
            box = Region(monitor.x + width // 2, monitor.y + height // 2, width, height)
        elif resize:
            width = min(max(box.width + across, SMALLEST), desktop.right - box.x)
            box = replace(box, width=width, height=min(max(box.height + down, SMALLEST), desktop.bottom - box.y))
        else:
            x = min(max(box.x + across, desktop.x), desktop.right - box.width)
            box = replace(box, x=x, y=min(max(box.y + down, desktop.y), desktop.bottom - box.height))
        self.region = box
        self.changed.emit()

    def accept(self) -> None:
        self.end(self.region or self._desktop)

    def end(self, region: Region | None = None) -> None:
        if still := self.still:
            self.still = None
            self.ended.emit(still, region)


class Overlay(QWidget):
    """Covers one monitor. During a drag it keeps getting the pointer, also over the other monitors."""

    def __init__(self, choice: Choice, shown_on: QScreen) -> None:
        super().__init__(None, Qt.WindowType.FramelessWindowHint | Qt.WindowType.WindowStaysOnTopHint)
        assert choice.still
        self._choice = choice
        self._monitor = choice.still.monitor_of(shown_on)
        self.setWindowTitle(TITLE)
        self.setAccessibleName(tr("Choose a region of the screen"))
        self.setAccessibleDescription(HINT)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setMouseTracking(True)
        self.setScreen(shown_on)
        self.setGeometry(shown_on.geometry())
        choice.changed.connect(self._refresh)
        # The picture no longer fits a monitor that changes or goes.
        shown_on.geometryChanged.connect(self.close)
        shown_on.destroyed.connect(self.close)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._choice.press(self._on_desktop(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._choice.move(self._on_desktop(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._choice.release(self._on_desktop(event))
        elif event.button() == Qt.MouseButton.RightButton:  # on release, or the window below would open its menu
            self._choice.end()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, held = Qt.Key(event.key()), event.modifiers()
        if key == Qt.Key.Key_Escape:
            self._choice.end()
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choice.accept()
        elif key in ARROWS:
            step = 1 if held & Qt.KeyboardModifier.ControlModifier else STEP
            across, down = ARROWS[key]
            self._choice.nudge(
                self._monitor, across * step, down * step, bool(held & Qt.KeyboardModifier.ShiftModifier)
            )
            self.setAccessibleDescription(sentences(tr("Region {region}.", region=self._choice.region), KEYBOARD_HINT))

    def closeEvent(self, event: QCloseEvent) -> None:
        self._choice.end()

    def paintEvent(self, event: QPaintEvent) -> None:
        choice, still, place = self._choice, self._choice.still, self._placement()
        if still is None:
            return
        with QPainter(self) as painter:
            painter.setTransform(place)
            still.paint(painter)
            painter.resetTransform()
            shade = QPainterPath()
            shade.addRect(self.rect())
            if choice.region:
                box = place.mapRect(QRectF(*astuple(choice.region)))
                shade.addRect(box)
                painter.fillPath(shade, SHADE)
                self._paint_box(painter, box, choice.region, still.density(choice.region))
            else:
                painter.fillPath(shade, SHADE)
                if choice.pointer is not None:
                    self._paint_crosshair(painter, place.map(QPointF(choice.pointer)))
            if choice.anchor is None:
                self._paint_label(painter, KEYBOARD_HINT if choice.region else HINT, QPointF(self.width() / 2, 56), 18)

    def _refresh(self) -> None:
        self.update()

    def _placement(self) -> QTransform:
        """From desktop coordinates to this widget's."""
        ratio = self.devicePixelRatioF()
        counts_pixels = abs(self.width() * ratio - self._monitor.width) <= ratio  # the widget's width is rounded
        scale = 1 / ratio if counts_pixels else self.width() / self._monitor.width
        return QTransform.fromScale(scale, scale).translate(-self._monitor.x, -self._monitor.y)

    def _on_desktop(self, event: QMouseEvent) -> QPoint:
        back: QTransform = self._placement().inverted()[0]
        return back.map(event.position()).toPoint()

    def _paint_crosshair(self, painter: QPainter, at: QPointF) -> None:
        if QRectF(self.rect()).contains(at):
            painter.fillRect(QRectF(0, at.y(), self.width(), 1), GUIDE)
            painter.fillRect(QRectF(at.x(), 0, 1, self.height()), GUIDE)

    def _paint_box(self, painter: QPainter, box: QRectF, region: Region, density: float) -> None:
        painter.setPen(QPen(ACCENT, 2, j=Qt.PenJoinStyle.MiterJoin))
        painter.drawRect(box.adjusted(-1, -1, 1, 1))
        seen = box.intersected(QRectF(self.rect()))
        if not seen.isEmpty():
            size = f"{round(region.width * density)} × {round(region.height * density)}"
            self._paint_label(painter, size, QPointF(seen.center().x(), seen.bottom() + 22), 10)

    def _paint_label(self, painter: QPainter, text: str, centre: QPointF, padding: int) -> None:
        metrics = painter.fontMetrics()
        text = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, self.width() - 2 * padding)
        pill = QRectF(0, 0, metrics.horizontalAdvance(text) + 2 * padding, metrics.height() + padding)
        pill.moveCenter(centre)
        pill.moveLeft(min(max(pill.left(), 0), self.width() - pill.width()))
        pill.moveBottom(min(pill.bottom(), self.height() - 4))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(255, 255, 255, 40))
        painter.setBrush(LABEL)
        painter.drawRoundedRect(pill, pill.height() / 2, pill.height() / 2)
        painter.setPen(Qt.GlobalColor.white)
        painter.drawText(pill, Qt.AlignmentFlag.AlignCenter, text)
