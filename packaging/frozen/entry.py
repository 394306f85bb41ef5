"""The frozen program. It is the command, and it stands in for Python where Deskhand starts one of its own modules."""

import io
import os
import sys

SERVERS = {"deskhand-slack": "app.servers.slack.main", "deskhand-wecom": "app.servers.wecom.main"}
LIBRARY_PATH = "LD_LIBRARY_PATH"
if sys.platform == "win32":
    STARTS = {"git": r"git\Library\cmd", "tesseract": r"tesseract\Library\bin"}
else:
    STARTS = {"git": "git/start", "tesseract": "tesseract/bin"}
HOMEBREW = ["/opt/homebrew/bin", "/usr/local/bin"] if sys.platform == "darwin" else []
"""What Finder starts has neither on its path, and FFmpeg is there."""


def leave_no_trace() -> None:
    """Undoes what the bootloader set for this process, or Git and the person's programs would load our libraries."""
    for name in [name for name in os.environ if name.startswith("_PYI_")]:
        del os.environ[name]
    if sys.platform == "linux":
        os.environ.pop(LIBRARY_PATH, None)
        if (before := os.environ.pop(f"{LIBRARY_PATH}_ORIG", None)) is not None:
            os.environ[LIBRARY_PATH] = before
    elif sys.platform == "win32":
        import ctypes

        os.add_dll_directory(sys.prefix)  # this one is not inherited
        ctypes.windll.kernel32.SetDllDirectoryW(None)


def find_brought_programs() -> None:
    """Git and Tesseract, where the installer brings them.

    Git comes first, since the one of macOS only offers to install itself. Tesseract comes last, since on Windows its
    libraries lie beside it, and must not stand in for those of a program that Deskhand opens.
    """
    top = os.path.dirname(sys.executable)
    brought = os.path.join(os.path.dirname(top), "Resources") if sys.platform == "darwin" else top
    brought = os.path.join(brought, "programs")
    if os.path.isdir(brought):
        git, tesseract = (os.path.join(brought, folder) for folder in STARTS.values())
        os.environ["PATH"] = os.pathsep.join(dict.fromkeys([git, *os.get_exec_path(), tesseract, *HOMEBREW]))
        os.environ["TESSDATA_PREFIX"] = os.path.join(brought, "tessdata")


def run_module(name: str, arguments: list[str]) -> int:
    import runpy

    sys.argv[1:] = arguments
    runpy.run_module(name, run_name="__main__", alter_sys=True)
    return 0


def run_command() -> int:
    if not os.path.dirname(sys.argv[0]):  # unlike a script, a program is not told where the shell found it
        import shutil

        sys.argv[0] = shutil.which(sys.argv[0]) or sys.executable
    from app.cli.main import main

    return main()


def run_from_finder() -> int:
    """macOS sends opened files to the process that it started, and keeps permissions by it. So that is the tray."""
    from app.base.paths import Paths
    from app.base.programs import start_detached

    paths = Paths.find()
    paths.create()
    start_detached([sys.executable, "start"], paths.logs / "tray.log")
    return run_module("app.ui.main", [])


def run_without_console() -> int:
    """`deskhandw.exe`, for the Start menu, Explorer and login. What the command would print as an error gets a box."""
    import ctypes

    # Its children are started with a hidden console, which Git and Tesseract share rather than each opening one.
    sys.executable = os.path.join(os.path.dirname(sys.executable), "deskhand.exe")
    sys.stdout = io.StringIO()
    sys.stderr = said = io.StringIO()
    try:
        return main("deskhand")
    finally:
        if sys.platform == "win32" and said.getvalue():
            ctypes.windll.user32.MessageBoxW(None, said.getvalue(), "Deskhand", 0x30)


def main(called: str) -> int:
    arguments = sys.argv[1:]
    if called in SERVERS:
        from importlib import import_module

        return int(import_module(SERVERS[called]).main() or 0)
    # As `python_command` writes it. A frozen program is always as isolated as -E and -P ask.
    match arguments[arguments[:1] == ["-E"] :]:
        case ["-P", "-m", module, *rest] if module.startswith("app."):
            return run_module(module, rest)
        case [] if sys.platform == "darwin" and os.getppid() == 1:
            return run_from_finder()
    return run_command()


if __name__ == "__main__":
    sys.__dict__["frozen"] = True  # libraries ask, and on Linux PyInstaller's own start-up does not run
    leave_no_trace()
    find_brought_programs()
    name = os.path.basename(sys.argv[0]).lower().removesuffix(".exe")
    sys.exit(run_without_console() if name == "deskhandw" else main(name))
