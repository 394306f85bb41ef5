"""The selected text on macOS, from the accessibility API. No key is sent, so the clipboard is never touched."""

import ctypes
from contextlib import ExitStack
from ctypes import byref, c_bool, c_char_p, c_int32, c_long, c_uint32, c_ulong, c_void_p
from functools import partial

from app.base.language import tr
from app.base.problem import Problem
from app.desktop.macos import function

UTF8 = 0x08000100

core = partial(function, "CoreFoundation")
services = partial(function, "ApplicationServices")


def need_permission() -> None:
    if not services("AXIsProcessTrusted", c_bool)():
        raise Problem(
            tr(
                "Deskhand may not read the selected text. Allow it in System Settings, under Privacy & Security, "
                "Accessibility."
            )
        )


def selected_text() -> str:
    need_permission()
    release = core("CFRelease", None, c_void_p)
    with ExitStack() as cleanup:
        found = c_void_p(services("AXUIElementCreateSystemWide", c_void_p)())
        cleanup.callback(release, found)
        for attribute in (b"AXFocusedUIElement", b"AXSelectedText"):
            name = core("CFStringCreateWithCString", c_void_p, c_void_p, c_char_p, c_uint32)(None, attribute, UTF8)
            cleanup.callback(release, name)
            owner, found = found, c_void_p()
            copy = services("AXUIElementCopyAttributeValue", c_int32, c_void_p, c_void_p, c_void_p)
            if copy(owner, name, byref(found)) or not found:
                return ""
            cleanup.callback(release, found)
        if core("CFGetTypeID", c_ulong, c_void_p)(found) != core("CFStringGetTypeID", c_ulong)():
            return ""
        text = ctypes.create_string_buffer(3 * core("CFStringGetLength", c_long, c_void_p)(found) + 1)
        core("CFStringGetCString", c_bool, c_void_p, c_char_p, c_long, c_uint32)(found, text, len(text), UTF8)
        return text.value.decode(errors="replace")
