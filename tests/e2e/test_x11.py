"""The whole product on a private X11 desktop, worked with real keys and a real pointer."""

import re

import pytest

from app.protocol.tasks import ListTasks
from tests.support.installation import Installation
from tests.support.model import call
from tests.support.pdf import OFFICE_MOVE
from tests.support.person import OTHER_MIDDLE, TRAY_ICON, Person
from tests.support.waiting import until
from tests.support.x11 import virtual_desktop

ON_SCREEN = "Invoice 2291 is due on Friday"


def middle(area):
    return area[0] + area[2] // 2, area[1] + area[3] // 2


def capture_the_other_window(person):
    left, top, width, height = person.area("Other")
    person.press("ctrl+alt+s")
    person.wait_for_focus("Deskhand capture")
    person.drag((left + 2, top + 2), (left + width - 2, top + height - 2))
    person.wait_for_focus()
    person.see("Translate")


def test_typing_starts_at_once_and_escape_the_hotkey_and_the_tray_hide_and_show(started, person, model):
    model.script("Good morning to you.")
    person.type("Hello there\n")
    person.see("Good morning")
    assert "Hello there" in model.shown()
    person.press("Escape")
    until(lambda: not person.window())
    person.press("ctrl+alt+space")
    person.wait_for_focus()
    person.click(TRAY_ICON)
    until(lambda: not person.window())
    person.click(TRAY_ICON)
    person.wait_for_focus()
    started.run()
    assert len(started.processes("app.ui.main")) == 1


def test_a_dragged_file_is_summarised_and_is_never_moved(started, person, model):
    model.script("- The move has a budget of 240,000 euros. [page 9]")
    other = person.open_other_app("A file", started.file("move.pdf", OFFICE_MOVE))
    person.drag(OTHER_MIDDLE, middle(person.area()))
    person.see("[page 2]")
    assert other.stdout.readline() == "CopyAction\n"


def test_the_floating_target_takes_a_drop_while_the_window_is_away(on_desktop, person, model):
    on_desktop.configure("[window]\ndrop_target = true", model)
    model.script("- The board must sign the lease. [page 3]")
    on_desktop.run()
    until(lambda: person.window("Drop target"))
    person.wait_for_focus()
    person.press("Escape")
    until(lambda: not person.window())
    person.open_other_app("A file", on_desktop.file("move.pdf", OFFICE_MOVE))
    person.drag(OTHER_MIDDLE, middle(person.area("Drop target")))
    assert person.see("sign the lease")


def test_the_hotkey_offers_the_selected_text(started, person, model):
    person.open_other_app(ON_SCREEN)
    person.click(OTHER_MIDDLE, times=2)
    until(lambda: person.run("xclip", "-o") == ON_SCREEN)
    person.press("ctrl+alt+space")
    person.wait_for_focus()
    person.see("Invoice 2291")
    person.press("alt+a")
    person.type("When?\n")
    until(lambda: model.requests)
    assert ON_SCREEN in model.shown()


def test_captured_text_is_edited_copied_and_asked_about(started, person, model):
    person.open_other_app(ON_SCREEN)
    capture_the_other_window(person)
    person.click(person.see("Invoice 2291"))
    person.press("ctrl+End")
    person.type(" at noon")
    person.click(person.see("Copy"))
    until(lambda: person.run("xclip", "-o", "-selection", "clipboard").split() == [*ON_SCREEN.split(), "at", "noon"])
    person.click(person.see("Ask anything"))
    person.type("When?\n")
    until(lambda: model.requests)
    assert "Friday at noon" in model.shown() and "When?" in model.shown()


def test_captured_text_is_translated_and_summarised(started, person, model):
    person.open_other_app(ON_SCREEN)
    capture_the_other_window(person)
    person.click(person.see("Translate"))
    person.press("Down", "Down", "Return")
    until(lambda: model.requests)
    assert "into Simplified Chinese" in model.shown() and "Invoice 2291" in model.shown()
    capture_the_other_window(person)
    person.click(person.see("Summarise"))
    until(lambda: len(model.requests) == 2)
    assert "Invoice 2291" in model.shown() and "tools" not in model.requests[1]


@pytest.mark.peer_fault(24)
def test_killing_the_window_stops_no_work_and_its_end_is_notified(started, person, model):
    reply = model.held("Here it comes")
    person.type("Write the report\n")
    person.see("Here it comes")
    [tray] = started.processes("app.ui.main")
    tray.kill()
    until(lambda: not person.window())
    reply.hold.set()
    until(lambda: ("Done", "Write the report") in person.notifications())
    assert [task.answer for task in started.call(ListTasks())] == ["Here it comes"]


def test_waiting_work_changes_the_icon_notifies_and_is_where_the_window_opens(started, person, model):
    person.press("Escape")
    icon = (0, 0, 24, 24)
    idle = person.look(icon)
    model.script(call("read_clipboard"))
    started.ask("What did I copy?")
    until(lambda: person.look(icon) != idle)
    until(lambda: ("Deskhand needs your answer", "What did I copy?") in person.notifications())
    person.click(TRAY_ICON)
    person.see("Read the clipboard")
    person.click(person.see("Always"))
    until(lambda: len(model.requests) == 2)
    until(lambda: person.look(icon) == idle)


def test_the_tools_reach_the_real_clipboard_and_screen(on_desktop, person, model):
    person.open_other_app(ON_SCREEN)
    model.script(call("write_clipboard", text="Đorđe 你好"), call("read_clipboard"), call("screenshot"))
    on_desktop.run("ask", "Go.", "--allow", "write_clipboard", "--allow", "read_clipboard", "--allow", "screenshot")
    assert person.run("xclip", "-o", "-selection", "clipboard") == model.results[1] == "Đorđe 你好"
    assert ON_SCREEN in " ".join(model.results[2].split())
    region = ",".join(map(str, person.area("Other")))
    assert on_desktop.run("capture", "--region", region, "--print").stdout.split() == ON_SCREEN.split()


def test_a_hotkey_is_changed_in_the_window(started, person):
    person.press("ctrl+comma")
    person.click(person.see("+Alt+Space"))
    person.press("ctrl+alt+j")
    until(lambda: "Ctrl+Alt+J" in started.paths.settings.read_text())
    person.click(TRAY_ICON)
    until(lambda: not person.window())
    person.press("ctrl+alt+j")
    person.wait_for_focus()


def test_a_hotkey_that_another_program_holds_is_reported(started, person, tmp_path, model):
    until(lambda: all(each["ok"] for each in started.json("doctor", status=None) if each["topic"] == "hotkey"))
    person.press("Escape")
    with Installation(tmp_path / "second", started.environment) as second:
        second.run()
        person.see("+Alt+Space")
        assert re.search(r"Ctrl\+Alt\+Space.*taken", second.run("doctor", status=None).stdout)


def test_without_a_tray_or_keyring_the_window_works_and_doctor_names_both(tmp_path, model):
    with (
        virtual_desktop(VD_KEYRING="none", VD_TRAY="none") as environment,
        Installation(tmp_path, environment) as deskhand,
        Person(deskhand.environment) as person,
    ):
        deskhand.configure(model=model)
        deskhand.run()
        person.wait_for_focus()
        person.type("Hello\n")
        person.see("Done.")
        person.press("Escape")
        until(lambda: not person.window())
        person.press("ctrl+alt+space")
        person.wait_for_focus()
        lacks = [each for each in deskhand.json("doctor", status=None) if not each["ok"]]
        assert {each["topic"] for each in lacks} - {"microphone"} == {"tray", "keyring"} and all(
            each["fix"] for each in lacks
        )


def test_a_crash_loop_is_notified(on_desktop, person):
    on_desktop.run("start")

    def told():
        for daemon in on_desktop.processes("app.daemon.main"):
            daemon.kill()
        return [body for _, body in person.notifications() if "deskhand start" in body]

    assert until(told, 60)
