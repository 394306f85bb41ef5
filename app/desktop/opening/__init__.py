"""Handing a file or a link to its application. Nothing here runs a program or a script."""

import os
import re
import sys
from pathlib import Path
from urllib.parse import parse_qsl, quote, urlsplit

from app.base.language import tr
from app.base.problem import Problem
from app.desktop import session

if sys.platform == "win32":
    from app.desktop.opening import win32 as platform
elif sys.platform == "darwin":
    from app.desktop.opening import macos as platform
else:
    from app.desktop.opening import freedesktop as platform

PROGRAMS = """
    exe com scr pif cpl msi msp mst msc msix msixbundle appx appxbundle appinstaller application appref-ms gadget xbap
    bat cmd ps1 psm1 vb vbs vbe js jse wsf wsh wsc hta reg inf chm hlp xll xla xlam ppam iqy slk diagcab rdp vsto
    lnk url scf website settingcontent-ms library-ms search-ms theme themepack
    app command tool terminal workflow action scpt scptd applescript pkg mpkg prefpane saver mobileconfig
    webloc inetloc fileloc sh bash zsh csh ksh fish run bin appimage desktop flatpakref deb rpm apk
    jar jnlp py pyw pyc pyz pl rb php tcl lua ahk au3
"""
"""The endings of what runs, installs or points to something else when it is opened, on any platform."""
BEGINNINGS = (b"#!", b"\x7fELF", b"MZ\x90", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"book\0\0\0\0mark")
MAIL_FIELDS = {"to", "cc", "bcc", "subject", "body"}
LONGEST_LINK = 2000


def is_program(path: Path) -> bool:
    ending = path.name.rstrip(". ").rpartition(".")[2].lower() if "." in path.name else ""
    if ending in PROGRAMS.split() or f".{ending}" in os.environ.get("PATHEXT", "").lower().split(";"):
        return True
    if not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(4096)
    # A file without a known ending is opened by what it holds. On some disks every file is executable.
    return start.startswith(BEGINNINGS) or b"[Desktop Entry]" in start or (not ending and os.access(path, os.X_OK))


def open_file(path: Path) -> None:
    _check(path)
    if not (path.is_file() or path.is_dir()):
        raise Problem(tr("{name} is not an ordinary file.", name=path.name))
    if is_program(path):
        raise Problem(
            tr(
                "Opening {name} would run a program or script, which Deskhand never does this way. Show it in its"
                " folder, and start it there if you trust it.",
                name=path.name,
            )
        )
    platform.hand_over(str(path))


def reveal(path: Path) -> None:
    _check(path)
    if not platform.reveal(path):
        open_file(path.parent)


def open_link(link: str) -> None:
    if session.kind() == "none":
        raise session.NoDesktop
    platform.hand_over(vetted(link))


def vetted(link: str) -> str:
    """The link as it is shown and opened: in ASCII, so that no host can pass for another."""
    link = link.strip()
    link = f"https://{link}" if link.lower().startswith("www.") else link
    try:
        parts = urlsplit(link)
        if parts.scheme in ("http", "https") and parts.hostname and not re.search(r"[@\\\s%]", parts.netloc):
            parts = parts._replace(netloc=parts.netloc.encode("idna").decode().lower())
        elif parts.scheme != "mailto" or parts.netloc:
            raise ValueError
    except ValueError:
        raise Problem(tr("Only http, https and mailto links are opened, and none with a user name in it.")) from None
    if (
        parts.scheme == "mailto"
        and {name.lower() for name, _ in parse_qsl(parts.query.replace(";", "&"))} - MAIL_FIELDS
    ):
        raise Problem(tr("A mailto link may have recipients, a subject and a body, and nothing else."))
    if len(link := quote(parts.geturl(), safe="%/:?#[]@!$&'()*+,;=")) > LONGEST_LINK:
        raise Problem(tr("This link is longer than {longest_link:,} characters.", longest_link=LONGEST_LINK))
    return link


def _check(path: Path) -> None:
    if session.kind() == "none":
        raise session.NoDesktop
    if not os.path.lexists(path):
        raise Problem(
            tr(
                "{name} is not in {parent} any more. It may have been moved, deleted or undone.",
                name=path.name,
                parent=path.parent,
            )
        )
