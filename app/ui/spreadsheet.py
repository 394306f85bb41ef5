"""Asking where a spreadsheet is to be saved."""

from collections.abc import Callable

import platformdirs
from PySide6.QtWidgets import QFileDialog, QWidget

from app.base.language import tr

FORMATS = {tr("Excel workbook (*.xlsx)"): ".xlsx", "CSV (*.csv)": ".csv"}


def choose_spreadsheet(parent: QWidget, title: str, name: str, then: Callable[[str], None]) -> None:
    dialog = QFileDialog(parent, title, str(platformdirs.user_documents_path() / name))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(FORMATS))
    dialog.setDefaultSuffix("xlsx")
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(FORMATS[chosen]))
    dialog.fileSelected.connect(then)
    dialog.open()
