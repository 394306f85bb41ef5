"""A value under the person's Run key."""

import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

assert sys.platform == "win32"

import winreg  # noqa: E402

RUN = r"Software\Microsoft\Windows\CurrentVersion\Run"


def is_on(name: str) -> bool:
    with suppress(FileNotFoundError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, RUN) as key:
        return bool(winreg.QueryValueEx(key, name))
    return False


def add(name: str, command: Sequence[str]) -> None:
    windowless = Path(command[0]).with_name("pythonw.exe")
    line = subprocess.list2cmdline([windowless if windowless.exists() else command[0], *command[1:]])
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, RUN) as key:
        winreg.SetValueEx(key, name, 0, winreg.REG_SZ, line)


def remove(name: str) -> None:
    with suppress(FileNotFoundError), winreg.CreateKey(winreg.HKEY_CURRENT_USER, RUN) as key:
        winreg.DeleteValue(key, name)
