import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from unittest.mock import patch

import psutil
import pytest

from app.base.problem import Problem
from app.desktop import clipboard, session
from tests.support.waiting import until

TEXT = "Đorđe — Ђорђе 预算 🙂\r\n\t$(two) lines\n"


@contextmanager
def owner(content, selection="clipboard", kind="text/plain"):
    """Another application that has copied or selected something."""
    primary = ["--primary"] if selection == "primary" else []
    if session.kind() == "x11":
        target = "UTF8_STRING" if kind == "text/plain" else kind
        copy = ["xclip", "-quiet", "-selection", selection, "-target", target]
        paste = ["xclip", "-out", "-selection", selection, "-target", target]
    else:
        copy, paste = ["wl-copy", "--foreground", "--type", kind, *primary], ["wl-paste", "--no-newline", *primary]
    with subprocess.Popen(copy, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            process.stdin.write(content)
            process.stdin.close()
            until(lambda: subprocess.run(paste, capture_output=True).stdout == content)
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize("text", [TEXT, "", "-n", TEXT * 50_000], ids=["mixed", "empty", "option", "long"])
def test_what_is_written_is_read_back_unchanged(desktop, text):
    clipboard.write("earlier")
    clipboard.write(text)
    assert clipboard.read() == text


def test_what_another_application_copied_is_read_whatever_the_locale(desktop):
    with owner(TEXT.encode()), patch.dict(os.environ, LC_ALL="C"):
        assert clipboard.read() == TEXT


def test_a_picture_is_no_text(desktop):
    with owner(b"\x89PNG\r\n\x1a\n\xff", kind="image/png"):
        assert clipboard.read() == ""


def test_written_text_outlives_the_writer_and_all_its_children(desktop):
    script = "from app.desktop import clipboard; clipboard.write('kept'); print(flush=True); input()"
    with subprocess.Popen(
        [sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
    ) as writer:
        writer.stdout.readline()
        assert psutil.Process(writer.pid).children() == []
        os.killpg(writer.pid, signal.SIGKILL)
    assert clipboard.read() == "kept"


def test_the_selection_is_read_and_the_clipboard_stays(desktop):
    clipboard.write("copied")
    with owner(TEXT.encode(), "primary"):
        assert clipboard.selection() == TEXT
    assert clipboard.selection() == ""
    assert clipboard.read() == "copied"


@pytest.mark.parametrize(("selection", "get"), [("clipboard", clipboard.read), ("primary", clipboard.selection)])
def test_a_frozen_owner_is_given_up_on_and_no_reader_stays_behind(desktop, monkeypatch, selection, get):
    def readers():
        return [
            process
            for process in psutil.process_iter(["name", "cmdline", "environ"])
            if process.info["name"] in ("xclip", "wl-paste") and (process.info["environ"] or {}).get("READER") == mark
        ]

    mark = str(os.getpid())
    monkeypatch.setattr(clipboard, "SECONDS", 0.7)
    monkeypatch.setattr(clipboard, "SELECTION_SECONDS", 0.3)
    with owner(b"text", selection) as frozen, patch.dict(os.environ, READER=mark):
        frozen.send_signal(signal.SIGSTOP)
        with pytest.raises(Problem, match="does not answer"):
            get()
        until(lambda: not readers())


@pytest.mark.parametrize("variables", [{}, {"DISPLAY": "unix:987654"}, {"WAYLAND_DISPLAY": "/nonexistent"}])
@pytest.mark.parametrize("use", [clipboard.read, lambda: clipboard.write("text")], ids=["read", "write"])
def test_a_display_that_is_absent_or_gone_is_never_taken_for_success(variables, use):
    with patch.dict(os.environ, variables), pytest.raises(Problem, match="Start Deskhand from your desktop"):
        use()
