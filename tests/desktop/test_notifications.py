import json
import subprocess

import pytest

from app.base.problem import Problem
from app.base.programs import python_command
from app.desktop.notifications import notify
from tests.support.person import skip_without_history


def latest():
    skip_without_history()
    subprocess.run(["dunstctl", "close-all"], check=True)
    shown = json.loads(subprocess.check_output(["dunstctl", "history"]))["data"][0]
    newest = max(shown, key=lambda notification: notification["id"]["data"])
    return tuple(newest[field]["data"] for field in ("appname", "summary", "body"))


def test_markup_is_escaped_in_the_body_and_the_title_is_left_alone(x11):
    notify("R&D <预算>", '<a href="https://example.com">Ђ</a> & more')
    assert latest() == ("Deskhand", "R&D <预算>", '&lt;a href="https://example.com"&gt;Ђ&lt;/a&gt; &amp; more')


def test_text_that_is_long_or_not_fit_for_the_bus_is_still_shown(x11):
    notify("a\0b\udc80c", "x" * 5000)
    assert latest()[1:] == ("abc", "x" * 999 + "…")


def test_it_runs_as_a_program(x11):
    subprocess.run(python_command("app.desktop.notifications", "--title", "It stopped"), check=True)
    assert latest()[1:] == ("--title", "It stopped")


def test_a_desktop_without_the_service_is_told_what_to_install(sway):
    with pytest.raises(Problem, match="apt install dunst"):
        notify("title", "body")


def test_without_a_bus_the_program_fails_with_one_line():
    finished = subprocess.run(python_command("app.desktop.notifications", "a", "b"), capture_output=True, text=True)
    assert finished.returncode == 1
    assert finished.stderr.startswith("No notification service")
