"""Finding Tesseract and its languages, and how to get what is missing. Light enough for the daemon."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence

from app.base.language import tr
from app.base.problem import Problem

STANDARD = ("eng", "chi_sim", "srp", "srp_latn")
ORIENTATION = "osd"


def program() -> str:
    # A program started from the desktop has neither Homebrew nor Tesseract's Windows folder on its path.
    usual = {"darwin": "/opt/homebrew/bin:/usr/local/bin", "win32": r"C:\Program Files\Tesseract-OCR"}
    if found := shutil.which("tesseract") or shutil.which("tesseract", path=usual.get(sys.platform, "")):
        return found
    raise Problem(
        tr(
            "Tesseract, which recognises text in pictures, is not installed. {value}",
            value=fix([*STANDARD, ORIENTATION]),
        )
    )


def models() -> list[str]:
    try:
        listed = subprocess.run([program(), "--list-langs"], capture_output=True, timeout=30, check=False)
    except (OSError, subprocess.TimeoutExpired):
        raise Problem(tr("Tesseract does not start. {value}", value=fix([*STANDARD, ORIENTATION]))) from None
    return os.fsdecode(listed.stdout).splitlines()[1:]


def languages(models: Sequence[str]) -> list[str]:
    """The models that read horizontal text in one language, English first."""
    usable = (name for name in models if name[0].islower() and "/" not in name and not name.endswith("_vert"))
    return sorted(set(usable) - {ORIENTATION, "equ", "snum"}, key=lambda name: (name != "eng", name))


def fix(missing: Sequence[str]) -> str:
    if sys.platform == "darwin":
        return tr("Run `brew install tesseract tesseract-lang`.")
    if sys.platform == "win32":
        return tr(
            "Run `winget install -i UB-Mannheim.TesseractOCR` and tick these languages: {names}.",
            names=", ".join(missing),
        )
    packages = " ".join(f"tesseract-ocr-{name.replace('_', '-')}" for name in missing)
    return tr("Run `sudo apt install tesseract-ocr {packages}`.", packages=packages)
