"""Goes through a window with the Tab key alone, and notes what a person without a mouse would miss."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QKeySequenceEdit,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QRadioButton,
    QTabBar,
    QWidget,
)

CONTROLS = QAbstractButton | QAbstractItemView | QAbstractSpinBox | QComboBox | QLineEdit | QPlainTextEdit | QTabBar
MOST_STOPS = 300


def faults(front):
    front.activateWindow()
    QApplication.processEvents()
    if not (first := front.focusWidget()) or not first.isVisible():
        yield "nothing has the focus"
    stops = []
    while len(stops) < MOST_STOPS:
        left = front.focusWidget() or front
        with_focus = left.grab().toImage()
        QTest.keyClick(left, Qt.Key_Tab)
        QApplication.processEvents()
        if front.focusWidget() is left and isinstance(left, QAbstractSpinBox):  # from the hour to the minute
            QTest.keyClick(left, Qt.Key_Tab)
        if stops and left.grab().toImage() == with_focus:
            yield f"the focus does not show on {_name(left)}"
        if (reached := front.focusWidget()) in stops:
            if reached is not stops[0]:
                yield f"Tab is caught at {_name(reached)}"
            break
        stops.append(reached)
        if reached.visibleRegion().isEmpty():
            yield f"the focus is out of sight on {_name(reached)}"
    stops[-1].setFocus()
    for earlier in reversed(stops[:-1]):
        for _ in range(1 + isinstance(left := front.focusWidget(), QAbstractSpinBox)):
            if front.focusWidget() is left:
                QTest.keyClick(left, Qt.Key_Backtab, Qt.ShiftModifier)
        if front.focusWidget() is not earlier:
            yield f"Shift+Tab does not lead from {_name(left)} to {_name(earlier)}"
            break
    for each in front.findChildren(QWidget):
        if _is_control(each) and each.window() is front and not any(_stands_for(stop, each) for stop in stops):
            yield f"Tab never reaches {_name(each)}"
    if first:
        first.setFocus()


def _is_control(widget):
    part = isinstance(widget, QHeaderView) or isinstance(widget.parentWidget(), CONTROLS | QKeySequenceEdit)
    empty = isinstance(widget, QListWidget) and not widget.count()
    return isinstance(widget, CONTROLS) and widget.isVisible() and widget.isEnabled() and not (part or empty)


def _stands_for(stop, control):
    """Arrows go from one radio button to the next."""
    both = isinstance(stop, QRadioButton) and isinstance(control, QRadioButton)
    return stop is control or (both and stop.parent() is control.parent())


def _name(widget):
    return f"{type(widget).__name__} “{widget.accessibleName()}”"
