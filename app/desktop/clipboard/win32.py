"""The selected text on Windows, from UI Automation. No key is sent, so the clipboard is never touched."""

import ctypes
import sys
from contextlib import ExitStack, suppress
from ctypes import POINTER, byref, c_int, c_void_p
from typing import Any
from uuid import UUID

assert sys.platform == "win32"

AUTOMATION_CLASS = UUID("ff48dba4-60ef-4201-aa87-54103eef594e").bytes_le
AUTOMATION = UUID("30cbe57d-d9d0-452a-ab13-7ac5ac4825ee").bytes_le
TEXT_PATTERN = UUID("32eba289-3583-42c9-9c59-3b6d9a1e9b6a").bytes_le
TEXT_PATTERN_ID = 10014
IN_PROCESS = 1

# Places in the method tables of UIAutomationClient.h.
RELEASE = 2
GET_FOCUSED_ELEMENT = 8
GET_CURRENT_PATTERN_AS = 14
GET_SELECTION = 5
GET_LENGTH = 3
GET_ELEMENT = 4
GET_TEXT = 12


def selected_text() -> str:
    """Call it on a thread of its own, which it joins to COM's multithreaded apartment."""
    ole, strings = ctypes.OleDLL("ole32"), ctypes.WinDLL("oleaut32")
    with suppress(OSError), ExitStack() as cleanup:  # OSError: the focused control offers no text

        def get(owner: c_void_p, method: int, *arguments: Any) -> c_void_p:
            found = c_void_p()
            _call(owner, method, *arguments, byref(found))
            if not found:
                raise OSError
            cleanup.callback(_call, found, RELEASE)
            return found

        ole.CoInitializeEx(None, 0)
        cleanup.callback(ctypes.WinDLL("ole32").CoUninitialize)
        automation = c_void_p()
        ole.CoCreateInstance(AUTOMATION_CLASS, None, IN_PROCESS, AUTOMATION, byref(automation))
        cleanup.callback(_call, automation, RELEASE)
        pattern = get(get(automation, GET_FOCUSED_ELEMENT), GET_CURRENT_PATTERN_AS, TEXT_PATTERN_ID, TEXT_PATTERN)
        ranges, length = get(pattern, GET_SELECTION), c_int()
        _call(ranges, GET_LENGTH, byref(length))
        parts = []
        for index in range(length.value):
            text = c_void_p()
            _call(get(ranges, GET_ELEMENT, index), GET_TEXT, -1, byref(text))
            if text:
                parts.append(ctypes.wstring_at(text, strings.SysStringLen(text)))
                strings.SysFreeString(text)
        return "\n".join(parts)
    return ""


def _call(owner: c_void_p, method: int, *arguments: Any) -> None:
    """Calls a COM method. ctypes turns a failing HRESULT into an OSError."""
    table = ctypes.cast(owner, POINTER(POINTER(c_void_p)))[0]
    types = [c_int if isinstance(argument, int) else c_void_p for argument in arguments]
    ctypes.WINFUNCTYPE(ctypes.HRESULT, c_void_p, *types)(table[method])(owner, *arguments)
