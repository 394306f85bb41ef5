"""A value under the person's Run key. Where the installer has put one under the computer's, they can decline that."""

import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

assert sys.platform == "win32"

import winreg  # noqa: E402

RUN = r"Software\Microsoft\Windows\CurrentVersion\Run"
DECLINED = r"Software\Deskhand\NotAtLogin"


def is_on(name: str) -> bool:
    return _has(RUN, name) or (_for_everybody(name) and not _has(DECLINED, name))


def add(name: str, command: Sequence[str]) -> None:
    _delete(DECLINED, name)
    if not _for_everybody(name):
        program = Path(command[0])
        windowless = program.with_stem(f"{program.stem}w")  # pythonw.exe, or deskhandw.exe
        _set(RUN, name, subprocess.list2cmdline([windowless if windowless.exists() else program, *command[1:]]))


def remove(name: str) -> None:
    _delete(RUN, name)
    if _for_everybody(name):
        _set(DECLINED, name, "1")


def _for_everybody(name: str) -> bool:
    return _has(RUN, name, winreg.HKEY_LOCAL_MACHINE)


def _has(path: str, name: str, hive: int = winreg.HKEY_CURRENT_USER) -> bool:
    with suppress(FileNotFoundError), winreg.OpenKey(hive, path) as key:
        return bool(winreg.QueryValueEx(key, name))
    return False


def _set(path: str, name: str, value: str) -> None:
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, path) as key:
        winreg.SetValueEx(key, name, 0, winreg.REG_SZ, value)


def _delete(path: str, name: str) -> None:
    with suppress(FileNotFoundError), winreg.CreateKey(winreg.HKEY_CURRENT_USER, path) as key:
        winreg.DeleteValue(key, name)
