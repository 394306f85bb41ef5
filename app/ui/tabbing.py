"""The Tab key goes through a window as it is laid out.

Qt's own order is that in which widgets were made, and it runs in circles where a page has a focus proxy.
"""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QListWidget, QToolButton, QToolTip, QWidget

from app.ui.widgets import scroller_of


def move_focus(window: QWidget, forward: bool) -> bool:
    order, focus = list(_laid_out(window)), window.focusWidget()
    if not forward:
        order.reverse()
    after = order.index(focus) + 1 if focus in order else 0
    if not (stop := next(filter(_is_stop, order[after:] + order[:after]), None)):
        return False
    stop.setFocus(Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason)
    inner = stop
    while area := scroller_of(inner):
        area.ensureWidgetVisible(stop)
        inner = area
    if isinstance(stop, QToolButton):  # its name, which the pointer gets by resting there
        QToolTip.showText(stop.mapToGlobal(stop.rect().bottomRight()), stop.toolTip(), stop)
    return True


def stops(part: QWidget) -> list[QWidget]:
    """Also of one that has yet to be shown."""
    return list(filter(_is_stop, _laid_out(part)))


def _is_stop(widget: QWidget) -> bool:
    takes_tab = bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus) and not widget.focusProxy()
    unseen = isinstance(widget, QListWidget) and not widget.count()
    return takes_tab and widget.isEnabled() and not unseen


def _laid_out(widget: QWidget) -> Iterator[QWidget]:
    yield widget
    children = widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    places = {each: place for place, each in enumerate(_members(widget.layout()))}
    for child in sorted(children, key=lambda each: places.get(each, len(places))):
        put_away = child.isHidden() and child.testAttribute(Qt.WidgetAttribute.WA_WState_ExplicitShowHide)
        if not (put_away or child.isWindow()):
            yield from _laid_out(child)


def _members(layout: QLayout | None) -> Iterator[QWidget]:
    for at in range(layout.count() if layout else 0):
        if layout and (item := layout.itemAt(at)):
            yield from [widget] if (widget := item.widget()) else _members(item.layout())
