from app.desktop.windows import activate
from tests.desktop.scene import program, xdotool
from tests.support.waiting import until


def test_a_minimised_window_comes_back_and_takes_the_keyboard_from_the_one_in_use(x11):
    def focused():
        return xdotool(x11, "getwindowfocus getwindowname") == "Pattern" and xdotool(x11, "getactivewindow")

    with program("tests.desktop.scene", x11) as ours:
        window = until(focused)
        xdotool(x11, f"windowminimize --sync {window}")
        with program("tests.desktop.scene", x11) as theirs:
            until(lambda: focused() not in (False, "", window))
            xdotool(x11, "key a")
            assert theirs.hear() == "Key_A"
            activate(int(window))
            until(lambda: focused() == window)
            xdotool(x11, "key b")
            assert ours.hear() == "Key_B"
