"""A key with its modifiers, written as Qt's portable text: `Ctrl+Alt+Space`."""

import re
import string
import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

from app.base.language import tr
from app.base.problem import Problem

ACTIONS = {"show": tr("show its window"), "capture": tr("capture a region of the screen"), "dictate": tr("dictate")}
"""The names that can be bound."""
MODIFIERS = ("Meta", "Ctrl", "Alt", "Shift")


class Codes(NamedTuple):
    keysym: str
    """The name on X11 and Wayland."""
    windows: int | None
    """The virtual key. Punctuation has none, as it moves with the layout."""
    macos: int | None


MAC_LETTERS = (0, 11, 8, 2, 14, 3, 5, 4, 34, 38, 40, 37, 46, 45, 31, 35, 12, 15, 1, 17, 32, 9, 13, 7, 16, 6)
MAC_DIGITS = (29, 18, 19, 20, 21, 23, 22, 26, 28, 25)
MAC_FUNCTIONS = (122, 120, 99, 118, 96, 97, 98, 100, 101, 109, 103, 111, 105, 107, 113, 106, 64, 79, 80, 90)
SHIFTED = {
    "!": "exclam", '"': "quotedbl", "#": "numbersign", "$": "dollar", "%": "percent", "&": "ampersand",
    "(": "parenleft", ")": "parenright", "*": "asterisk", "+": "plus", ":": "colon", "<": "less", ">": "greater",
    "?": "question", "@": "at", "^": "asciicircum", "_": "underscore", "{": "braceleft", "|": "bar",
    "}": "braceright", "~": "asciitilde",
}  # fmt: skip
MAC_SHIFTED = (18, 39, 20, 21, 23, 26, 25, 29, 28, 24, 41, 43, 47, 44, 19, 22, 27, 33, 42, 30, 50)

KEYS = {
    **{key: Codes(key.lower(), ord(key), mac) for key, mac in zip(string.ascii_uppercase, MAC_LETTERS, strict=True)},
    **{key: Codes(key, ord(key), mac) for key, mac in zip(string.digits, MAC_DIGITS, strict=True)},
    **{f"F{n}": Codes(f"F{n}", 0x6F + n, mac) for n, mac in enumerate((*MAC_FUNCTIONS, None, None, None, None), 1)},
    **{key: Codes(name, None, mac) for (key, name), mac in zip(SHIFTED.items(), MAC_SHIFTED, strict=True)},
    "'": Codes("apostrophe", None, 39),
    ",": Codes("comma", None, 43),
    "-": Codes("minus", None, 27),
    ".": Codes("period", None, 47),
    "/": Codes("slash", None, 44),
    ";": Codes("semicolon", None, 41),
    "=": Codes("equal", None, 24),
    "[": Codes("bracketleft", None, 33),
    "\\": Codes("backslash", None, 42),
    "]": Codes("bracketright", None, 30),
    "`": Codes("grave", None, 50),
    "Space": Codes("space", 0x20, 49),
    "Return": Codes("Return", 0x0D, 36),
    "Tab": Codes("Tab", 0x09, 48),
    "Esc": Codes("Escape", 0x1B, 53),
    "Backspace": Codes("BackSpace", 0x08, 51),
    "Ins": Codes("Insert", 0x2D, None),
    "Del": Codes("Delete", 0x2E, 117),
    "Home": Codes("Home", 0x24, 115),
    "End": Codes("End", 0x23, 119),
    "PgUp": Codes("Prior", 0x21, 116),
    "PgDown": Codes("Next", 0x22, 121),
    "Left": Codes("Left", 0x25, 123),
    "Up": Codes("Up", 0x26, 126),
    "Right": Codes("Right", 0x27, 124),
    "Down": Codes("Down", 0x28, 125),
    "Print": Codes("Print", 0x2C, None),
    "Pause": Codes("Pause", 0x13, None),
    "Menu": Codes("Menu", 0x5D, None),
}
SPELLINGS = {name.lower(): name for name in (*MODIFIERS, *KEYS)} | {
    "control": "Ctrl", "strg": "Ctrl", "option": "Alt", "super": "Meta", "win": "Meta", "windows": "Meta",
    "enter": "Return", "escape": "Esc", "insert": "Ins", "delete": "Del", "pageup": "PgUp", "pagedown": "PgDown",
    "pgdn": "PgDown", "spacebar": "Space", "printscreen": "Print", "prtsc": "Print", "backtab": "Tab",
}  # fmt: skip


@dataclass(frozen=True)
class Chord:
    modifiers: tuple[str, ...]
    key: str

    def __str__(self) -> str:
        return "+".join((*self.modifiers, self.key))

    @property
    def codes(self) -> Codes:
        return KEYS[self.key]


def parse(keys: str) -> Chord:
    example = tr("Write them like Ctrl+Alt+Space.")
    typed = "".join(unicodedata.normalize("NFKC", keys).split())
    if not typed:
        raise Problem(tr("No keys are given. {example}", example=example))
    names = []
    for part in re.split(r"\+(?=.)", typed):  # a plus at the end is the key itself
        if part.lower() not in SPELLINGS:
            raise Problem(
                tr(
                    "{keys} cannot be a hotkey: “{part}” is not Ctrl, Alt, Shift, Meta, a letter from A to Z, a "
                    "digit, a punctuation mark or a key such as F9. {example}",
                    keys=keys,
                    part=part,
                    example=example,
                )
            )
        names.append(SPELLINGS[part.lower()])
    pressed = [name for name in names if name not in MODIFIERS]
    if len(pressed) != 1:
        raise Problem(
            tr(
                "{keys} cannot be a hotkey: it takes exactly one key beside the modifiers. {example}",
                keys=keys,
                example=example,
            )
        )
    if not {"Ctrl", "Alt", "Meta"} & set(names):
        raise Problem(
            tr("{keys} cannot be a hotkey: it would get in the way of typing. Add Ctrl, Alt or Meta.", keys=keys)
        )
    return Chord(tuple(name for name in MODIFIERS if name in names), pressed[0])
