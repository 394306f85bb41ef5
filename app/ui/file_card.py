"""A file that a step made: its name, a preview, and the ways to it."""

from pathlib import PurePath

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QSizePolicy

from app.base.language import spellings, tr
from app.protocol.conversations import Made
from app.ui.markdown import Markdown
from app.ui.widgets import Folding, Line, button, column, label, picture, row, styled, tip
from app.ui.wishes import Wishes
from app.ui.words import dotted

PREVIEW_HEIGHT = 220


class FileCard(QFrame):
    def __init__(self, made: Made, wishes: Wishes) -> None:
        super().__init__()
        name = PurePath(made.path).name
        styled(self, "card", tr("File {name}", name=name))
        title = Line(name, "strong")
        title.setToolTip(tip(made.path))
        open = button(tr("Open"), lambda: wishes.open.emit(made.path))
        reveal = button(tr("Show in folder"), lambda: wishes.reveal.emit(made.path))
        open.setAccessibleName(tr("Open {name}", name=name))
        reveal.setAccessibleName(tr("Show {name} in its folder", name=name))
        place = tr("in {folder}", folder=PurePath(made.path).parent.name or PurePath(made.path).anchor)
        words = column(title, label(dotted(made.about, place), "small"), spacing=0)
        head = row(picture("folder" if made.about in spellings("Folder") else "file"), words)
        head.setStretch(1, 1)
        lines = column(
            Folding(head, row(open, reveal), needs=340, stretch=0, spacing=8), spacing=8, margins=(14, 10, 14, 10)
        )
        if made.preview.strip():
            lines.addWidget(styled(QFrame(), "rule"))
            lines.addWidget(_preview(made.preview, name))
        self.setLayout(lines)


def _preview(text: str, name: str) -> QScrollArea:
    shown = Markdown(text)
    shown.setAccessibleName(tr("Preview of {name}", name=name))
    box = styled(QScrollArea(), "bare")
    box.setWidgetResizable(True)
    box.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    box.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    box.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    box.setWidget(shown)

    def fit() -> None:
        box.setFixedHeight(min(shown.height(), PREVIEW_HEIGHT))

    shown.document().documentLayout().documentSizeChanged.connect(fit)
    fit()
    return box
