"""Deskhand's line in the menu of GNOME's Files and of MATE's Caja, which run this in the system's Python."""

from importlib import import_module
from typing import Any

from gi.repository import Gio, GLib, GObject

Host = import_module("gi.repository.Caja" if "caja-python" in __file__ else "gi.repository.Nautilus")
LABELS = {"en": "Summarise with Deskhand", "zh_CN": "用 Deskhand 总结"}


class DeskhandMenu(GObject.GObject, Host.MenuProvider):
    def get_file_items(self, *arguments: Any) -> list[Any]:
        """In Caja, and in Files before version 43, the window comes ahead of the files."""
        files = arguments[-1]
        paths = [each.get_location().get_path() for each in files]
        if not paths or not all(paths) or any(each.is_directory() for each in files):
            return []
        label = next(LABELS[name] for name in (*GLib.get_language_names(), "en") if name in LABELS)
        item = Host.MenuItem(name="Deskhand::summarise", label=label)
        item.connect("activate", lambda _: Gio.Subprocess.new(["deskhand", "open", "--", *paths], 0))
        return [item]
