"""A bar chart. The pointer or the arrow keys choose a column, whose figures are then written out and spoken."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QBrush,
    QColor,
    QFocusEvent,
    QFont,
    QFontMetricsF,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from app.base.language import tr
from app.base.phrases import in_a_row
from app.ui.words import captioned

INKS = {  # light, dark
    "blue": ("#3563E9", "#6C93FF"),
    "green": ("#178A63", "#3DBE91"),
    "amber": ("#C98412", "#E3B35C"),
    "violet": ("#8455D6", "#B291F2"),
    "red": ("#C53A2F", "#F28B82"),
    "grey": ("#868FA0", "#7C8596"),
}
PLOT_HEIGHT = 140
WIDEST_BAR = 26
SWATCH = 10
GAP = 6
LINES = 4
CENTRED = Qt.AlignmentFlag.AlignCenter
KEYS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Home: -(10**6), Qt.Key.Key_End: 10**6}


@dataclass(frozen=True)
class Series:
    name: str
    ink: str
    values: Sequence[float | None]
    stack: int = 0
    """Those of one stack stand on one another, and stacks side by side."""
    estimate: bool = False
    """It is hatched."""


@dataclass(frozen=True)
class Chart:
    columns: Sequence[tuple[str, str]]
    """Each has a short name for the axis, and a full one."""
    series: Sequence[Series]
    spell: Callable[[float | None], str]
    axis: Callable[[float], str]
    unit: float = 1
    """The axis is round in this, such as an hour of 3,600."""
    whole: bool = False
    """They are counts."""

    def extent(self) -> tuple[float, float]:
        ends = [
            sum(value for each in self.series if each.stack == stack and (value := each.values[at] or 0) * sign > 0)
            for at in range(len(self.columns))
            for stack in {each.stack for each in self.series}
            for sign in (1, -1)
        ]
        return min(ends, default=0), max(ends, default=0)

    def ticks(self) -> list[float]:
        low, high = (end / self.unit for end in self.extent())
        rough = (high - low) / LINES or 1
        power = 10 ** math.floor(math.log10(rough))
        step = max(next(each * power for each in (1, 2, 5, 10) if each * power >= rough), self.whole)
        first, last = math.floor(low / step), math.ceil(high / step)
        return [number * step * self.unit for number in range(first, max(last, first + 1) + 1)]

    def told(self, at: int) -> str:
        figures = in_a_row(f"{each.name} {self.spell(each.values[at])}" for each in self.series)
        return captioned(self.columns[at][1], figures)


class Bars(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._chart = Chart([], [], str, str)
        self._ticks = self._chart.ticks()
        self._chosen: int | None = None
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_chart(self, chart: Chart) -> None:
        same = chart.columns == self._chart.columns
        self._chart, self._ticks = chart, chart.ticks()
        self._choose(self._chosen if same else None)
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        lines = 3 + max((row for _, row, _ in self._legend(self._widest_words())), default=0)
        return QSize(320, math.ceil(PLOT_HEIGHT + (lines + 0.6) * self._line))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.updateGeometry()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (step := KEYS.get(Qt.Key(event.key()))) and (count := len(self._chart.columns)):
            at = min(max((count if self._chosen is None else self._chosen) + step, 0), count - 1)
            self._choose(at)
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, self._chart.told(at)))
        else:
            super().keyPressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        plot, count = self._plot(), len(self._chart.columns)
        at = math.floor((event.position().x() - plot.left()) / plot.width() * count)
        self._choose(at if 0 <= at < count else None)

    def leaveEvent(self, event: QEvent) -> None:
        self._choose(None)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._choose(None)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._chart.columns:
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(self._font)
            plot = self._plot()
            width = plot.width() / len(self._chart.columns)
            if self._chosen is not None:
                band = QRectF(plot.left() + self._chosen * width, plot.top(), width, plot.height())
                painter.fillRect(band, self.palette().alternateBase())
            self._paint_axes(painter, plot, width)
            for at in range(len(self._chart.columns)):
                self._paint_column(painter, plot, at, width)
            self._paint_legend(painter, plot.bottom() + 1.2 * self._line)
            if self.hasFocus():
                painter.setPen(self.palette().link().color())
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)

    def _choose(self, at: int | None) -> None:
        self._chosen = at
        hint = tr("A bar chart. The left and right arrow keys read its columns.")
        self.setAccessibleDescription(hint if at is None else self._chart.told(at))
        self.update()

    @property
    def _font(self) -> QFont:
        font = QFont(self.font())
        font.setPointSizeF(font.pointSizeF() * 0.87)
        return font

    @property
    def _line(self) -> float:
        return QFontMetricsF(self._font).height() + 4

    def _width(self, text: str) -> float:
        return QFontMetricsF(self._font).horizontalAdvance(text)

    def _plot(self) -> QRectF:
        left = max(self._width(self._chart.axis(tick)) for tick in self._ticks) + 2 * GAP
        return QRectF(left, 1.3 * self._line, max(self.width() - left - GAP, 1), PLOT_HEIGHT)

    def _y(self, plot: QRectF, value: float) -> float:
        return plot.bottom() - (value - self._ticks[0]) / (self._ticks[-1] - self._ticks[0]) * plot.height()

    def _paint_axes(self, painter: QPainter, plot: QRectF, width: float) -> None:
        muted, line, columns = self.palette().placeholderText().color(), self._line, self._chart.columns
        for tick in self._ticks:
            y = round(self._y(plot, tick)) + 0.5
            painter.setPen(self.palette().mid().color() if tick else muted)
            painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
            painter.setPen(muted)
            right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            painter.drawText(QRectF(0, y - line / 2, plot.left() - GAP, line), right, self._chart.axis(tick))
        room = max(self._width(short) for short, _ in columns) + 2 * GAP
        for at in range(0, len(columns), math.ceil(room / width)):
            box = QRectF(plot.left() + (at + 0.5) * width - room / 2, plot.bottom() + 2, room, line)
            if box.right() <= self.width() + GAP:
                painter.drawText(box, CENTRED, columns[at][0])
        if self._chosen is not None:
            name = columns[self._chosen][1]
            box = QRectF(0, 2, self._width(name) + GAP, line)
            middle = plot.left() + (self._chosen + 0.5) * width
            box.moveLeft(min(max(middle - box.width() / 2, plot.left()), plot.right() - box.width()))
            painter.setPen(self.palette().text().color())
            painter.drawText(box, CENTRED, name)

    def _paint_column(self, painter: QPainter, plot: QRectF, at: int, width: float) -> None:
        stacks = sorted({each.stack for each in self._chart.series})
        bar = min(width * 0.74 / len(stacks), WIDEST_BAR)
        for place, stack in enumerate(stacks):
            left, base = plot.left() + (at + 0.5) * width + (place - len(stacks) / 2) * bar, 0.0
            for series in self._chart.series:
                if series.stack == stack and (value := series.values[at]):
                    start, end = self._y(plot, base), self._y(plot, base + value)
                    height = max(abs(end - start) - bool(base), 1.5)  # a hair between two, and the least still shows
                    top = start - height - bool(base) if value > 0 else start
                    self._fill(painter, QRectF(left + 0.5, top, max(bar - 1, 1), height), series)
                    base += value

    def _fill(self, painter: QPainter, box: QRectF, series: Series) -> None:
        ink, shape = QColor(INKS[series.ink][self.palette().window().color().lightness() < 128]), QPainterPath()
        shape.addRoundedRect(box, 2, 2)
        if series.estimate:
            pale = QColor(ink)
            pale.setAlpha(90)
            painter.fillPath(shape, self.palette().base())
            painter.fillPath(shape, pale)
        painter.fillPath(shape, QBrush(ink, Qt.BrushStyle.BDiagPattern) if series.estimate else QBrush(ink))
        if series.estimate:
            painter.strokePath(shape, ink)

    def _widest_words(self) -> list[str]:
        """The legend keeps room for its figures, so that nothing jumps when a column is chosen."""
        spell = self._chart.spell
        return [f"{it.name}  {max(map(spell, it.values), key=self._width)}" for it in self._chart.series]

    def _legend(self, names: list[str]) -> list[tuple[float, int, float]]:
        """Each entry's left edge, row and width."""
        places, left, row = [], float(GAP), 0
        for name in names:
            width = SWATCH + GAP + self._width(name) + 2 * GAP
            if left > GAP and left + width > self.width():
                left, row = GAP, row + 1
            places.append((left, row, width))
            left += width
        return places

    def _paint_legend(self, painter: QPainter, top: float) -> None:
        line, palette = self._line, self.palette()
        for series, (left, row, width) in zip(self._chart.series, self._legend(self._widest_words()), strict=True):
            y, text = top + row * line, series.name
            self._fill(painter, QRectF(left, y + (line - SWATCH) / 2, SWATCH, SWATCH), series)
            if self._chosen is not None:
                text += f"  {self._chart.spell(series.values[self._chosen])}"
            painter.setPen((palette.placeholderText() if self._chosen is None else palette.text()).color())
            painter.drawText(QRectF(left + SWATCH + GAP, y, width, line), Qt.AlignmentFlag.AlignVCenter, text)
