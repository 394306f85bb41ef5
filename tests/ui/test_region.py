"""The region picker, with a real pointer and keyboard, judged by the pixels that it gives."""

import os
import subprocess
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

import psutil
import pytest
from PIL import Image

from app.desktop.screen import Region, capture_png
from app.ui.region import RegionPicker
from tests.desktop.portal import desktop_portal
from tests.desktop.scene import opened, pattern, program, same, split_screen, xdotool
from tests.support.sway import sway_desktop, sway_devices, sway_windows
from tests.support.waiting import until
from tests.support.x11 import virtual_desktop

SCREEN = pattern(1280, 800)


class Desk:
    """A desktop that shows the pattern, with a picker running on it. `samples` are a small region of each monitor."""

    def __init__(self, environment, picker, samples):
        self.environment, self.picker, self.samples = environment, picker, samples

    def look(self, region=None):
        with patch.dict(os.environ, self.environment):
            return opened(capture_png(region))

    def shows_pattern(self):
        for number, sample in enumerate(self.samples):
            if self.look(sample).getpixel((0, 0))[2] != 64 * number + 8:
                return False
        return True

    def start(self):
        until(self.shows_pattern, what="the pattern")
        before = [self.look(sample) for sample in self.samples]
        self.picker.tell("start")
        for sample, bright in zip(self.samples, before, strict=True):
            until(lambda sample=sample, bright=bright: self.dimmed(sample, bright), what="the overlay")
        until(lambda: self.focused() == "Deskhand capture", what="the focus")

    def dimmed(self, sample, bright):
        return 0.4 < self.look(sample).getpixel((0, 0))[0] / bright.getpixel((0, 0))[0] < 0.7

    def picked(self):
        word, _, png = self.picker.hear().partition(" ")
        assert word == "picked", (word, png)
        return opened(bytes.fromhex(png))


class X11Desk(Desk):
    def focused(self):
        return xdotool(self.environment, "getwindowfocus getwindowname")

    def do(self, words):
        xdotool(self.environment, words)

    def drag(self, x, y, to_x, to_y):
        self.do(f"mousemove {x} {y} mousedown 1 mousemove {(x + to_x) // 2} {y} mousemove {to_x} {to_y} mouseup 1")


class SwayDesk(Desk):
    def focused(self):
        return next((window["name"] for window in sway_windows(self.environment) if window["focused"]), None)

    def drag(self, x, y, to_x, to_y):
        self.mouse.move(x, y)
        self.mouse.press()
        self.mouse.move((x + to_x) // 2, y)
        self.mouse.move(to_x, to_y)
        self.mouse.release()
        self.mouse.move(5, 5)


@contextmanager
def x11_desk(*monitors, **variables):
    with ExitStack() as cleanup:
        environment = cleanup.enter_context(virtual_desktop(VD_KEYRING="none"))
        split_screen(environment, *monitors)
        if monitors:
            subprocess.run(["openbox", "--restart"], env=environment, check=True)
        cleanup.enter_context(program("tests.desktop.scene", environment))
        picker = cleanup.enter_context(program("tests.desktop.picking", environment | variables))
        corners = [monitor[2:] for monitor in monitors] or [(0, 0)]
        yield X11Desk(environment, picker, [Region(x + 200, y + 300, 2, 2) for x, y in corners])


@contextmanager
def sway_desk(outputs, samples, **variables):
    with sway_desktop(outputs=outputs) as environment, sway_devices(environment) as mouse, ExitStack() as cleanup:
        cleanup.enter_context(program("tests.desktop.scene", environment))
        desk = SwayDesk(
            environment, cleanup.enter_context(program("tests.desktop.picking", environment | variables)), samples
        )
        desk.mouse = mouse
        mouse.move(5, 5)  # a headless sway draws the pointer into its screenshots
        yield desk


@pytest.fixture(scope="module")
def desk():
    with x11_desk() as desk:
        yield desk


@pytest.mark.parametrize("drag", [(101, 203, 640, 555), (640, 555, 101, 203), (101, 555, 640, 203)])
def test_a_drag_in_any_direction_gives_exactly_those_pixels_undimmed(desk, drag):
    desk.start()
    desk.drag(*drag)
    assert same(desk.picked(), SCREEN.crop((101, 203, 640, 555)))


@pytest.mark.parametrize("gesture", ["key Escape", "click 3", "key alt+F4", "mousedown 1 key Escape mouseup 1"])
def test_escape_a_right_click_and_closing_all_cancel(desk, gesture):
    desk.start()
    desk.do(f"mousemove 500 500 {gesture}")
    assert desk.picker.hear() == "cancelled"
    until(desk.shows_pattern)


def test_a_click_without_a_drag_picks_nothing_and_enter_takes_the_whole_screen(desk):
    desk.start()
    desk.do("mousemove 500 500 click 1 key Return")
    assert same(desk.picked(), SCREEN)


def test_arrows_move_and_resize_a_box(desk):
    desk.start()
    desk.do("key Left Left Down ctrl+Down shift+Right ctrl+shift+Up Return")
    assert same(desk.picked(), SCREEN.crop((300, 221, 300 + 660, 221 + 399)))


def test_the_box_stops_at_the_edge(desk):
    desk.start()
    desk.do("key " + "Up " * 14 + "Return")
    assert same(desk.picked(), SCREEN.crop((320, 0, 960, 400)))


def test_a_second_start_adds_no_overlay_and_nothing_is_kept_afterwards(desk):
    def held():
        desk.picker.tell("count")
        return desk.picker.hear()

    desk.start()
    desk.picker.tell("start")
    desk.do("key Left")
    assert held() == "1 ['Choose a region of the screen']"
    desk.do("key Return")
    desk.picked()
    until(lambda: held() == "0 []")


def test_the_memory_of_a_large_screen_is_given_back():
    def heap():
        memory = psutil.Process(picker.process.pid).memory_info()
        return memory.rss - memory.shared

    large = virtual_desktop(VD_KEYRING="none", VD_SCREEN="3840x2160x24")
    with large as environment, program("tests.desktop.picking", environment) as picker:
        desk = X11Desk(environment, picker, [])
        picker.tell("count")
        picker.hear()
        before = heap()
        for _ in range(3):
            desk.start()
            desk.drag(100, 100, 1500, 900)
            desk.picked()
        until(lambda: heap() - before < 3840 * 2160 * 3, seconds=10)


@pytest.mark.parametrize("factor", ["2", "1.5"])
def test_a_scaled_screen_gives_its_own_pixels(factor):
    with x11_desk(QT_SCALE_FACTOR=factor) as desk:
        desk.start()
        desk.drag(101, 203, 1241, 755)
        assert same(desk.picked(), SCREEN.crop((101, 203, 1241, 755)))


@pytest.mark.parametrize("factors", ["1;1", "1.5;2"])
def test_a_drag_crosses_from_one_monitor_to_the_other(factors):
    whole = Image.new("RGB", (1280, 800))
    whole.paste(pattern(600, 800))
    whole.paste(pattern(680, 700, 1), (600, 100))
    with x11_desk((600, 800, 0, 0), (680, 700, 600, 100), QT_SCREEN_SCALE_FACTORS=factors) as desk:
        for drag in ((301, 203, 1001, 555), (1001, 555, 301, 203)):
            desk.start()
            desk.drag(*drag)
            assert same(desk.picked(), whole.crop((301, 203, 1001, 555)))


def test_on_wayland_each_monitor_gives_its_own_pixels_and_a_drag_across_keeps_the_sharper():
    outputs = ["resolution 800x600 position 0 0", "resolution 1200x1000 scale 2 position 800 0"]
    plain, sharp = pattern(800, 600), pattern(1200, 1000, 1)
    with sway_desk(outputs, [Region(200, 300, 2, 2), Region(900, 150, 2, 2)]) as desk:
        desk.start()
        desk.drag(101, 103, 500, 400)
        assert same(desk.picked(), plain.crop((101, 103, 500, 400)))

        desk.start()
        desk.drag(901, 103, 1300, 400)
        assert same(desk.picked(), sharp.crop((202, 206, 1000, 800)))

        for drag in ((600, 100, 1000, 200), (1000, 200, 600, 100)):
            desk.start()
            desk.drag(*drag)
            both = desk.picked()
            assert both.size == (800, 200)
            assert same(both.crop((400, 0, 800, 200)), sharp.crop((0, 200, 400, 400)))
            assert both.getpixel((100, 100)) == pytest.approx(plain.getpixel((650, 150)), abs=1)

        desk.start()
        subprocess.run(["wtype", "-s", "200", "-k", "Escape"], env=desk.environment, check=True)
        assert desk.picker.hear() == "cancelled"


@pytest.mark.parametrize("factor", ["1", "2"])
def test_on_wayland_a_fractional_scale_gives_the_monitors_own_pixels(factor):
    with sway_desk(["resolution 1200x900 scale 1.5"], [Region(110, 200, 2, 2)], QT_SCALE_FACTOR=factor) as desk:
        until(desk.shows_pattern)
        whole = desk.look()
        assert whole.size == (1200, 900)
        desk.start()
        desk.drag(100, 100, 500, 400)
        assert same(desk.picked(), whole.crop((150, 150, 750, 600)))


def test_the_portals_one_picture_of_all_monitors_serves_as_well(tmp_path):
    outputs = ["resolution 800x600 position 0 0", "resolution 1200x1000 scale 2 position 800 0"]
    samples = [Region(200, 300, 2, 2), Region(900, 150, 2, 2)]
    with (
        sway_desk(outputs, samples, PATH="") as desk,
        patch.dict(os.environ, desk.environment),
        desktop_portal(tmp_path) as portal,
    ):
        desk.start()
        desk.drag(901, 103, 1300, 400)
        assert same(desk.picked(), pattern(1200, 1000, 1).crop((202, 206, 1000, 800)))
        assert portal.dialogs == 1


def test_without_a_display_it_fails_with_advice_and_can_start_again(qtbot):
    picker = RegionPicker()
    for _ in range(2):
        with qtbot.waitSignal(picker.failed) as failure:
            picker.start()
        assert "no display" in failure.args[0]
