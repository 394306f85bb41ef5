"""Light and dark: colours, the style sheet and icons."""

from string import Template

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from app.base.language import CHINESE, spoken
from app.base.paths import RESOURCES

ICONS = RESOURCES / "icons"
SMALLEST_POINTS = 10.5
STRONG = QFont.Weight.Bold if spoken() == CHINESE else QFont.Weight.DemiBold
"""Qt thickens a font that has only one weight, as some Chinese ones do, no sooner than at bold."""

COLOURS = {  # light, dark
    "page": ("#FCFCFD", "#1B1D22"),
    "rail": ("#F1F2F5", "#15171B"),
    "surface": ("#FFFFFF", "#24272E"),
    "hover": ("#ECEEF2", "#30343D"),
    "tint": ("#E5ECFD", "#2A3450"),
    "veil": ("#F0F4F7FE", "#F01F2536"),
    "line": ("#DFE2E8", "#363A45"),
    "faint": ("#C5CAD4", "#474C59"),
    "text": ("#1C1F26", "#E8EAEE"),
    "muted": ("#5F6878", "#9FA7B6"),
    "accent": ("#3563E9", "#3F6BEB"),
    "pressed": ("#2A52C8", "#5680F2"),
    "link": ("#2A57D8", "#8FB0FF"),
    "warning": ("#E0A43A", "#B5822A"),
    "caution": ("#8A5A00", "#E3B35C"),
    "danger": ("#B93228", "#F28B82"),
    "alarm": ("#FDECEA", "#47272A"),
}
ROLES = {
    QPalette.ColorRole.Window: "page",
    QPalette.ColorRole.Base: "surface",
    QPalette.ColorRole.AlternateBase: "hover",
    QPalette.ColorRole.Button: "surface",
    QPalette.ColorRole.Mid: "line",
    QPalette.ColorRole.WindowText: "text",
    QPalette.ColorRole.Text: "text",
    QPalette.ColorRole.ButtonText: "text",
    QPalette.ColorRole.PlaceholderText: "muted",
    QPalette.ColorRole.Link: "link",
    QPalette.ColorRole.Highlight: "accent",
}


def icon(name: str) -> QIcon:
    return QIcon(str(ICONS / f"{name}.svg"))


class Theme(QObject):
    def __init__(self, application: QApplication) -> None:
        super().__init__(application)
        self._application = application
        self._choice = "system"
        self._dark: bool | None = None
        application.setStyle("Fusion")
        font = application.font()
        font.setPointSizeF(max(font.pointSizeF(), SMALLEST_POINTS))
        application.setFont(font)
        application.styleHints().setCursorFlashTime(0)  # blinking would be most of the processor time at rest
        application.styleHints().colorSchemeChanged.connect(self._apply)
        self._apply()

    def choose(self, choice: str) -> None:
        self._choice = choice
        self._apply()

    def _apply(self) -> None:
        system_is_dark = self._application.styleHints().colorScheme() == Qt.ColorScheme.Dark
        dark = system_is_dark if self._choice == "system" else self._choice == "dark"
        if dark == self._dark:
            return
        self._dark = dark
        colours = {name: pair[dark] for name, pair in COLOURS.items()}
        palette = QPalette(QColor(colours["surface"]), QColor(colours["page"]))
        for role, name in ROLES.items():
            palette.setColor(role, QColor(colours[name]))
        palette.setColor(QPalette.ColorRole.HighlightedText, QColor("white"))
        points = self._application.font().pointSizeF()
        sheet = Template((RESOURCES / "style.qss").read_text(encoding="utf-8"))
        held = self._application.allWidgets()  # Qt goes through them all, and crashes if Python collects one meanwhile
        self._application.setPalette(palette)
        self._application.setStyleSheet(
            sheet.substitute(
                colours,
                icons=ICONS.as_posix(),
                large=round(points * 1.45),
                small=round(points * 0.87),
                strong=STRONG.value,
            )
        )
        del held
