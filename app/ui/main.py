"""The tray's process."""

import os
import sys
from contextlib import suppress

from app.base.language import system_tag
from app.base.lock import Lock
from app.base.paths import Paths
from app.base.starting import briskly
from app.desktop import session
from app.protocol import launch


def main() -> None:
    paths = Paths.find()
    paths.create()
    if not Lock(paths.tray_lock).wait(0.2):
        return
    with suppress(OSError):  # on a full disk the window still opens, to say so
        launch.supervision(paths).language.write_text(system_tag(), encoding="utf-8")
    if os.environ.get("QT_IM_MODULE", "").startswith("fcitx"):
        # PySide6 ships no plug-in for Fcitx, which also answers as IBus.
        os.environ |= {"QT_IM_MODULE": "ibus", "IBUS_USE_PORTAL": "1"}
    with briskly():
        from PySide6.QtWidgets import QApplication

        from app.ui.language import localise
        from app.ui.shell import Shell
        from app.ui.theme import icon

    application = QApplication(["deskhand"])
    localise(application)
    application.setApplicationName("Deskhand")
    application.setDesktopFileName(session.APPLICATION_ID)
    application.setWindowIcon(icon("idle"))
    application.setQuitOnLastWindowClosed(False)
    shell = Shell(application, paths)
    if "--hidden" not in sys.argv:
        shell.window.summon()
    shell.succession.resume(sys.argv)
    shell.tray.show()
    status = application.exec()
    shell.close()
    os._exit(status)


if __name__ == "__main__":
    main()
