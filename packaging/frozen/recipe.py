"""PyInstaller's part of the build. It runs in the build's own environment, where Deskhand is installed."""

import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path
from typing import Any

import contents
import licences
import pictures
import processors
import programs
import terms
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE

from app.base.language import TRANSLATIONS

File = tuple[str, str, str]
"""As PyInstaller has it: the name in the build, the source, and the kind."""
WITH_DEBUGGING_SYMBOLS = "xllamacpp/"
"""Three quarters of it. Other libraries were patched for their wheels, and `strip` can break those."""


def freeze(entry: str, out: Path, work: Path, with_programs: bool) -> None:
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
    notices = _vetted(files)
    if with_programs:
        shutil.rmtree(work / "programs", ignore_errors=True)
        notices += programs.bring(work / "programs", work)
    (listed := work / terms.LIST).write_text(terms.listing(notices), encoding="utf-8")
    files = [*(_stripped(each, work) for each in files), (f"resources/{terms.LIST}", str(listed), "DATA")]
    top = _assemble(PYZ(found.pure), scripts, files, out, work)
    shutil.copy(listed, top)
    if with_programs:
        shutil.move(work / "programs", top)


def _vetted(files: list[File]) -> list[terms.Notice]:
    packages = contents.packages()
    if strangers := contents.strangers(name for name, _, _ in files):
        raise terms.Unshippable(f"{', '.join(strangers)} got in, but is not among the app's pinned packages.")
    native = {name: Path(source) for name, source, kind in files if kind in ("BINARY", "EXTENSION")}
    processors.check(native.values())
    return [licences.of_python(), *licences.notices([*packages, metadata.distribution("pyinstaller")], native)]


def _stripped(file: File, work: Path) -> File:
    name, source, kind = file
    if sys.platform == "linux" and kind in ("BINARY", "EXTENSION") and name.startswith(WITH_DEBUGGING_SYMBOLS):
        subprocess.run(["strip", "--strip-unneeded", "-o", small := work / Path(name).name, source], check=True)
        return name, str(small), kind
    return file


def _assemble(archive: Any, scripts: list[File], files: list[File], out: Path, work: Path) -> Path:
    """Gives the folder for what is no part of Python."""

    def program(name: str, **more: object) -> Any:
        return EXE(archive, scripts, name=name, exclude_binaries=True, upx=False, **more)

    version = metadata.version("deskhand")
    if sys.platform == "win32":
        from windows import program as windows

        looks = {"icon": str(pictures.icon(work)), **windows.details(version, work)}
        both = program("deskhand", **looks), program("deskhandw", console=False, **looks)
        COLLECT(*both, files, name="deskhand", upx=False)
        top = out / "deskhand"
    elif sys.platform == "darwin":
        from macos import bundle

        folder = COLLECT(program("deskhand", console=False), files, name="deskhand", upx=False)
        facts = bundle.facts(version)
        icon = str(pictures.icon(work, margin=70))
        BUNDLE(folder, name="Deskhand.app", icon=icon, bundle_identifier=facts["CFBundleIdentifier"], info_plist=facts)
        shutil.rmtree(out / "deskhand")
        top = bundle.complete(out / "Deskhand.app")
    else:
        archive.dependencies = []  # PyInstaller's own importer, which would slow each import and find nothing
        COLLECT(program("deskhand"), files, name="deskhand", upx=False)
        top = out / "deskhand"
    return top
