import os
from unittest.mock import patch

import pytest

from app.base.problem import Problem
from app.desktop.screen import Region, capture_png, freeze
from tests.desktop.portal import desktop_portal
from tests.desktop.scene import opened, pattern, program, same, split_screen
from tests.support.waiting import until
from tests.support.x11 import virtual_desktop

SCREEN = pattern(1280, 800)
PLAIN, SHARP = pattern(800, 600), pattern(1200, 1000, 1)


def shows(region, expected):
    return same(opened(capture_png(region)), expected)


@pytest.fixture
def patterned_sway(sway):
    with program("tests.desktop.scene", sway):
        until(lambda: shows(Region(0, 0, 800, 600), PLAIN) and shows(Region(800, 0, 600, 500), SHARP))
        yield


def test_x11_gives_the_whole_screen_a_region_or_the_part_of_it_that_is_there(x11):
    with program("tests.desktop.scene", x11):
        until(lambda: shows(None, SCREEN))
        assert shows(Region(301, 203, 77, 55), SCREEN.crop((301, 203, 378, 258)))
        assert shows(Region(-10, 700, 110, 5000), SCREEN.crop((0, 700, 100, 800)))


def test_x11_lists_each_monitor_and_a_gap_between_them_is_off_the_screen():
    with virtual_desktop(VD_KEYRING="none") as environment, patch.dict(os.environ, environment):
        split_screen(environment, (600, 800, 0, 0), (680, 700, 600, 100))
        assert set(freeze().monitors) == {Region(0, 0, 600, 800), Region(600, 100, 680, 700)}
        assert opened(capture_png()).size == (1280, 800)
        with pytest.raises(Problem, match="off the screen"):
            capture_png(Region(700, 0, 50, 50))


@pytest.mark.parametrize(
    ("region", "cause"),
    [(Region(5000, 0, 9, 9), "off the screen.*0,0,"), (Region(-9, 0, 9, 9), "off the"), (Region(5, 5, 0, 9), "empty")],
)
def test_a_region_with_nothing_in_it_is_refused(desktop, region, cause):
    with pytest.raises(Problem, match=cause):
        capture_png(region)


@pytest.mark.parametrize("variables", [{}, {"DISPLAY": "unix:987654"}, {"WAYLAND_DISPLAY": "/nonexistent"}])
def test_a_display_that_is_absent_or_gone_is_explained(variables):
    with patch.dict(os.environ, variables), pytest.raises(Problem, match="Start Deskhand from your desktop"):
        capture_png()


def test_grim_gives_each_monitor_its_own_pixels(patterned_sway):
    assert shows(Region(101, 103, 50, 60), PLAIN.crop((101, 103, 151, 163)))
    assert shows(Region(901, 103, 50, 60), SHARP.crop((202, 206, 302, 326)))
    assert opened(capture_png()).size == (2800, 1200)


def test_without_grim_the_portal_captures_and_its_file_is_removed(patterned_sway, tmp_path):
    with desktop_portal(tmp_path) as portal, patch.dict(os.environ, PATH=""):
        assert shows(Region(901, 103, 50, 60), SHARP.crop((202, 206, 302, 326)))
        assert same(opened(capture_png()).crop((1600, 0, 2800, 1000)), SHARP)
        assert [picture.region for picture in freeze().pictures] == [Region(0, 0, 1400, 600)]
        assert portal.dialogs == 3
        assert not portal.screenshot.exists()

        portal.allows = lambda _: False
        with pytest.raises(Problem, match="did not allow"):
            capture_png()
