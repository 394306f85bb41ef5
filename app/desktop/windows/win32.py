"""Focus on Windows."""

import ctypes
import sys
import threading
from ctypes import wintypes

assert sys.platform == "win32"

SW_RESTORE = 9


def activate(window_id: int) -> None:
    user = ctypes.WinDLL("user32")
    user.GetForegroundWindow.restype = wintypes.HWND
    window = wintypes.HWND(window_id)
    if user.IsIconic(window):
        user.ShowWindow(window, SW_RESTORE)
    if user.SetForegroundWindow(window):  # allowed to the process that has just got a hotkey
        return
    # After a command there was no input, but a thread that shares the input of the one in front may still do it.
    front = wintypes.HWND(user.GetForegroundWindow())
    ours, theirs = threading.get_native_id(), user.GetWindowThreadProcessId(front, None)
    if not user.IsHungAppWindow(front) and user.AttachThreadInput(ours, theirs, True):
        user.SetForegroundWindow(window)
        user.AttachThreadInput(ours, theirs, False)
