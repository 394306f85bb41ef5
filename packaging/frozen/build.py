"""Builds the folder that every installer wraps: Python, the pinned packages and Deskhand, for this platform.

    python packaging/frozen/build.py [--out dist] [--work build] [--programs]

The Python that runs it is the one that is shipped, and needs `uv`. Bringing Git and Tesseract needs `micromamba`.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]


def build(out: Path, work: Path, with_programs: bool = sys.platform != "linux") -> Path:
    """Gives `out/deskhand`, or on macOS `out/Deskhand.app`."""
    out, work = out.resolve(), work.resolve()
    python = work / "environment" / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    _uv("venv", "--allow-existing", "--python", sys.executable, python.parents[1])
    # What is compiled here could need this very processor.
    _uv("pip", "sync", "--python", python, "--only-binary", ":all:", HERE.parent / "requirements-frozen.txt")
    _uv("pip", "install", "--python", python, "--no-deps", "--reinstall-package", "deskhand", ROOT)
    places = ["--distpath", str(out), "--workpath", str(work / "pyinstaller")]
    command = [str(python), "-P", "-m", "PyInstaller", "--noconfirm", "--log-level", "ERROR", *places]
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    spec = [str(HERE / "deskhand.spec"), *["--", "--programs"] * with_programs]
    subprocess.run([*command, *spec], check=True, cwd=work, env=variables)
    return out / ("Deskhand.app" if sys.platform == "darwin" else "deskhand")


def _uv(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "uv", "--quiet", "--system-certs", *map(str, arguments)], check=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Builds the folder that every installer wraps.")
    parser.add_argument("--out", type=Path, default=ROOT / "dist", help="where the result goes")
    parser.add_argument("--work", type=Path, default=ROOT / "build", help="for the build's environment and scraps")
    parser.add_argument(
        "--programs",
        action=argparse.BooleanOptionalAction,
        default=sys.platform != "linux",
        help="bring Git and Tesseract; on Linux the package depends on them instead",
    )
    options = parser.parse_args()
    print(build(options.out, options.work, options.programs))
