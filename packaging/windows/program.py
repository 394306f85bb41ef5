"""What Windows reads from the two programs: their names, their version, and the words of Explorer's menu."""

import struct
from pathlib import Path
from typing import Any

STRING_TABLE = 6
MENU = {0x0409: "Summarise with Deskhand", 0x0804: "用 Deskhand 总结"}
"""By language. `deskhand.wxs` refers to them as string 1, so each person sees their own."""


def details(version: str, work: Path) -> dict[str, Any]:
    """Arguments for PyInstaller's `EXE`."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, version.split(".")), 0)
    words = {
        "FileDescription": "Deskhand",
        "ProductName": "Deskhand",
        "FileVersion": version,
        "ProductVersion": version,
    }
    table = info.StringTable("040904B0", [info.StringStruct(name, value) for name, value in words.items()])
    parts = [info.StringFileInfo([table]), info.VarFileInfo([info.VarStruct("Translation", [0x0409, 1200])])]
    return {
        "version": info.VSVersionInfo(info.FixedFileInfo(filevers=numbers, prodvers=numbers), parts),
        "resources": [f"{_first_strings(work, language)},{STRING_TABLE},1,{language}" for language in MENU],
    }


def _first_strings(work: Path, language: int) -> str:
    """A block holds sixteen strings from number 0, each after its length."""
    texts = [text.encode("utf-16-le") for text in ("", MENU[language], *[""] * 14)]
    (work / f"strings-{language}").write_bytes(b"".join(struct.pack("<H", len(text) // 2) + text for text in texts))
    return str(work / f"strings-{language}")
