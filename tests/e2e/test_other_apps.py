"""Deskhand beside other applications, on real desktops."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from threading import Timer
from unittest.mock import patch

import pytest

from app.base.problem import Problem
from app.desktop import clipboard, pasting
from app.desktop.windows import others, x11
from app.protocol.apps import OpenFile, Paste
from tests.support.model import call
from tests.support.person import OTHER_APP, Person
from tests.support.sway import sway_desktop, sway_devices
from tests.support.waiting import until
from tests.support.x11 import virtual_desktop

ANSWER = "Dear **Anna**,\n\n- one\n- two 你好\n"
PASTED = "Dear Anna,\n\n- one\n- two 你好"


def wait_for_text(editor, text):
    assert text in map(json.loads, editor.stdout)


def copy(person, content, *options):
    subprocess.run(["xclip", "-selection", "clipboard", *options], input=content, env=person.environment, check=True)


def copied(person, *options):
    return person.run("xclip", "-selection", "clipboard", "-out", *options)


def test_an_answer_is_pasted_where_the_person_was_typing_and_nowhere_else(started, person, model):
    person.press("Escape")
    letter = person.open_editor("Letter")
    person.run("xdotool", "windowmove", person.window("Letter"), 10, 500)
    bystander = person.open_other_app("Invoice 2291 is due on Friday")
    person.run("xdotool", "windowactivate", "--sync", person.window("Letter"), "windowraise", person.window("Other"))
    copy(person, b"what was copied")
    model.script(ANSWER)
    person.press("ctrl+alt+space")
    person.wait_for_focus()
    person.type("Write it\n")
    person.see("Anna")
    person.press("ctrl+shift+Return")
    wait_for_text(letter, PASTED)
    (line,) = until(lambda: [each for each in started.audit() if each["tool"] == "paste_text"])
    until(lambda: not person.window())
    assert copied(person) == "what was copied" and person.focused() == "Letter"
    assert (line["approved_by"], line["outcome"]) == ("own command", "allowed")

    person.run("xdotool", "windowmove", person.window("Other"), 400, 300)  # where Deskhand's window covers it
    model.script(call("focus_window", title="other"))
    started.answer(started.ask(), "once")
    person.wait_for_focus("Other")
    person.press("ctrl+alt+space")
    person.wait_for_focus()
    model.script(
        call("read_window"), call("list_windows"), call("read_window", title="Letter"), call("paste_text", text="Hello")
    )
    task = started.ask()
    assert task.question.calls[0].title.startswith("Read the window “Other")
    task = started.answer(started.answer(started.answer(task, "once"), "once"), "once")
    assert "Invoice 2291" in model.results[0] and "Anna" not in model.results[0]
    assert sorted(each.split()[0] for each in model.results[1].splitlines()) == ["Letter", "Other"]
    assert task.question.choices == ["once", "no"] and task.question.calls[0].preview == "Hello"
    assert task.question.calls[0].title.startswith("Paste into “Other")
    person.wait_for_focus()

    bystander.kill()
    until(lambda: not person.window("Other"))
    started.answer(task, "once")
    assert "not open any more" in model.results[3]
    person.press("ctrl+shift+Return")
    person.see("on the clipboard")
    assert copied(person) == PASTED
    letter.kill()
    assert not letter.stdout.read()


def test_after_a_picture_of_another_window_a_slow_desktop_is_as_it_was(monkeypatch):
    with virtual_desktop(VD_KEYRING="none") as desktop, patch.dict(os.environ, desktop), Person(desktop) as person:
        for title in ("Pictured", "Typed in"):
            person.open_editor(title)
        at_once = x11.focus
        monkeypatch.setattr(x11, "focus", lambda window: Timer(1, at_once, [window]).start())
        others.picture(others.listed()[1])
        assert others.last_used().title == "Typed in"


def test_files_and_links_open_through_the_desktop_and_a_terminal_gets_no_keys(on_desktop, person, model, tmp_path):
    opened, viewer = tmp_path / "opened", tmp_path / "viewer"
    viewer.write_text(f'#!/bin/sh\nprintf "%s\\n" "$1" >> {opened}\n')
    viewer.chmod(0o755)
    entries = on_desktop.person / ".local/share/applications"
    entries.mkdir(parents=True)
    (entries / "viewer.desktop").write_text(f"[Desktop Entry]\nType=Application\nName=Viewer\nExec={viewer} %u\n")
    kinds = ("text/plain", "inode/directory", "x-scheme-handler/https")
    (entries / "mimeapps.list").write_text(
        "\n".join(["[Default Applications]", *(f"{it}=viewer.desktop" for it in kinds), ""])
    )
    note = on_desktop.file("-n $(touch ran) 笔记.txt", "A note\n")
    on_desktop.call(OpenFile(path=str(note)))
    on_desktop.call(OpenFile(path=str(note), reveal=True))
    model.script(call("open_file", path=note.name), call("open_link", url="https://bücher.example/a b"))
    task = on_desktop.ask(folder=str(on_desktop.files))
    assert task.question.calls[0].effect == "run"
    task = on_desktop.answer(task, "once")
    assert task.question.calls[0].effect == "send"
    on_desktop.answer(task, "once")
    wanted = [str(note), str(note.parent), str(note), "https://xn--bcher-kva.example/a%20b"]
    until(lambda: opened.read_text().splitlines() == wanted)
    for path, words in ((viewer, "would run"), (on_desktop.paths.settings, "own data"), (tmp_path / "gone", "not in")):
        with pytest.raises(Problem, match=words):
            on_desktop.call(OpenFile(path=str(path)))
    assert [each["outcome"] for each in on_desktop.audit()[-3:]] == ["failed", "denied", "failed"]

    editor = person.open_editor("Letter")
    copy(person, b"a picture", "-target", "image/png")
    person.run("setxkbmap", "ru,us")
    model.script(call("paste_text", text="Привет\x1b\n"))
    task = on_desktop.ask()
    person.run("xdotool", "set_window", "--name", "Chat", person.window("Letter"))  # as when another tab is chosen
    person.wait_for_focus("Chat")
    task = on_desktop.answer(task, "once")
    assert task.question.calls[0].title.startswith("Paste into “Chat")
    on_desktop.answer(task, "once")
    assert model.results == ["Pasted."]
    wait_for_text(editor, "Привет")
    assert "image/png" in copied(person, "-target", "TARGETS") and copied(person, "-target", "image/png") == "a picture"

    person.start("Shell", "xterm", "-class", "Unheard", "-title", "Shell", "-e", "cat")
    with pytest.raises(Problem, match=r"terminal.*on the clipboard"):
        on_desktop.call(Paste(text="rm -r ~\nls"))
    assert copied(person) == "rm -r ~\nls"


def test_on_sway_windows_are_listed_and_pasted_into_and_elsewhere_on_wayland_the_text_is_copied():
    with (
        sway_desktop() as environment,
        sway_devices(environment),
        patch.dict(os.environ, environment),
        ExitStack() as stack,
    ):
        editors = []
        for title in ("First", "Second"):
            command = [sys.executable, OTHER_APP, "--edit", title]
            editors.append(stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True)))
            stack.callback(editors[-1].kill)
            until(lambda title=title: [each for each in others.listed() if each.active and each.title == title])
        second, first = others.listed()
        assert (first.title, second.title) == ("First", "Second") and others.picture(first).startswith(b"\x89PNG")
        assert others.last_used().key == second.key
        clipboard.write("what was copied")
        pasting.paste("Hello\nthere", first.key)
        wait_for_text(editors[0], "Hello\nthere")
        assert clipboard.read() == "what was copied"
        del os.environ["SWAYSOCK"]
        with pytest.raises(Problem, match=r"does not let.*on the clipboard"):
            pasting.paste("By hand", "")
        assert clipboard.read() == "By hand"
