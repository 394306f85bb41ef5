"""The place that only an administrator can write. No variable moves it, since the person sets those."""

import os
import stat
import sys
from pathlib import Path

if sys.platform == "win32":
    import ctypes
    import winreg

    def folder() -> Path:
        """Not in ProgramData, where anybody can make a folder before the administrator does."""
        key, access = r"SOFTWARE\Microsoft\Windows\CurrentVersion", winreg.KEY_READ | winreg.KEY_WOW64_64KEY
        with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, key, access=access) as opened:
            return Path(winreg.QueryValueEx(opened, "CommonFilesDir")[0], "Deskhand")

    def open_to_others(path: Path) -> Path | None:
        """Windows itself judges the rights: it is asked for the file, and nothing is written."""
        if ctypes.windll.shell32.IsUserAnAdmin() or not stat.S_ISREG(path.stat().st_mode):
            return None
        try:
            os.close(os.open(path, os.O_WRONLY))
        except PermissionError:
            return None
        return path

else:

    def folder() -> Path:
        return Path("/Library/Application Support/Deskhand" if sys.platform == "darwin" else "/etc/deskhand")

    def open_to_others(path: Path) -> Path | None:
        """The path or a folder above it, on either side of a link."""
        real = Path(os.path.realpath(path, strict=True))
        for each in dict.fromkeys([path, *path.parents, real, *real.parents]):
            found = each.stat()
            administrators = sys.platform == "darwin" and found.st_gid in (0, 80)  # wheel and admin
            if found.st_uid != 0 or found.st_mode & (stat.S_IWOTH | (0 if administrators else stat.S_IWGRP)):
                return each
        return None
