"""PyInstaller's part of the build. It runs in the build's own environment, where Deskhand is installed."""

from pathlib import Path

import contents
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis

from app.base.language import TRANSLATIONS


def freeze(entry: str) -> None:
    # Modules stay files. They load faster than from an archive, and the LGPL asks that its libraries can be replaced.
    found = Analysis(
        [entry],
        hiddenimports=contents.modules(),
        datas=contents.data(),
        excludes=[*contents.UNUSED_MODULES],
        noarchive=True,
    )
    languages = {file.stem for file in TRANSLATIONS.glob("*.mo")}
    files = [each for each in (*found.binaries, *found.datas) if contents.is_kept(each[0], each[1], languages)]
    scripts = [each for each in found.scripts if each[0] in {*contents.RUN_TIME_HOOKS, Path(entry).stem}]
    program = EXE(PYZ(found.pure), scripts, name="deskhand", exclude_binaries=True, upx=False)
    COLLECT(program, files, name="deskhand", upx=False)
