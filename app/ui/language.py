"""Makes Qt itself speak the person's language: its dialogs and menus, its calendar, and its choice of fonts."""

from PySide6.QtCore import QLibraryInfo, QLocale, QTranslator
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication

from app.base.language import CHINESE, spoken, tr, tr_later

SIMPLIFIED_FONTS = (
    "Microsoft YaHei UI",
    "PingFang SC",
    "Noto Sans CJK SC",
    "Source Han Sans SC",
    "WenQuanYi Micro Hei",
)
"""Left to itself, Qt may fall back on a Japanese or Traditional font, in which many characters have other forms."""


MISSED = (tr_later("&Look in:"), tr_later("Files of &type:"))
"""What Qt's own catalogue lacks of its file dialog."""


class _Translator(QTranslator):
    def translate(self, context: str, text: str, sense: str | None = None, count: int = -1) -> str:
        return tr(text) if text in MISSED else super().translate(context, text, sense, count) or text


def localise(application: QApplication) -> None:
    if spoken() != CHINESE:
        return
    QLocale.setDefault(QLocale(CHINESE))
    translator = _Translator(application)
    translator.load(f"qtbase_{CHINESE}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
    application.installTranslator(translator)
    font = application.font()
    font.setFamilies([*font.families(), *filter(QFontDatabase.hasFamily, SIMPLIFIED_FONTS)])
    application.setFont(font)
