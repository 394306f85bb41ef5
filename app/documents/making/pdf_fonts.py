"""The fonts of this computer that a PDF's letters are taken from. Only the letters in use are embedded."""

import os
import re
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import chain, groupby
from pathlib import Path
from typing import Any

import reportlab  # type: ignore[import-untyped]
from reportlab.pdfbase import pdfmetrics  # type: ignore[import-untyped]
from reportlab.pdfbase.ttfonts import TTFont  # type: ignore[import-untyped]

from app.base.language import tr
from app.base.problem import Problem
from app.documents.making.blocks import Span, plain
from app.documents.making.language import EAST_ASIAN, RIGHT_TO_LEFT

SHAPED = re.compile(f"{RIGHT_TO_LEFT.pattern}|[\u0900-\u109f\u1780-\u17ff]")
"""Scripts whose letters join or change places, which reportlab does not do."""
ENDINGS = ("-Regular", "-Bold", "-Italic", "-BoldItalic")
TEXT = (
    ("arial", "arialbd", "ariali", "arialbi"),
    ("Arial", "Arial Bold", "Arial Italic", "Arial Bold Italic"),
    tuple(f"LiberationSans{it}" for it in ENDINGS),
    tuple(f"NotoSans{it}" for it in ENDINGS),
    ("DejaVuSans", "DejaVuSans-Bold", "DejaVuSans-Oblique", "DejaVuSans-BoldOblique"),
    ("Vera", "VeraBd", "VeraIt", "VeraBI"),  # comes with reportlab
)
"""The names of the files for regular, bold, italic and both."""
CODE = (("consola",), ("Courier New",), ("DejaVuSansMono",), ("LiberationMono-Regular",), ("NotoSansMono-Regular",))
EASTERN = {
    "zh-CN": (
        ("msyh", "msyhbd"),
        ("simhei",),
        ("simsun",),
        ("STHeiti Light", "STHeiti Medium"),
        ("wqy-microhei",),
        ("wqy-zenhei",),
    ),
    "zh-TW": (("msjh", "msjhbd"), ("mingliu",)),
    "ja-JP": (("YuGothR", "YuGothB"), ("meiryo", "meiryob"), ("msgothic",), ("ipag",)),
    "ko-KR": (("malgun", "malgunbd"), ("AppleGothic",), ("NanumGothic", "NanumGothicBold")),
}
SYMBOLS = (
    ("seguisym",),
    ("Arial Unicode",),
    ("Apple Symbols",),
    ("NotoSansSymbols2-Regular",),
    ("NotoSansSymbols-Regular",),
    ("DroidSansFallbackFull",),
)
DOTS = {"🔴": "#C9302C", "🟠": "#E08A2E", "🟡": "#E6B800", "🟢": "#2E9E4F", "🔵": "#2563A8"}
"""They often are all that a table says of a status."""
PLAIN_SIGNS = str.maketrans(
    {"✅": "✓", "❌": "✗", "⭐": "★", "❗": "!", "❓": "?", "➡": "→", "\u2011": "-"} | dict.fromkeys(DOTS, "●")
)
"""Coloured signs are in no font that can be embedded."""
EMOJI = re.compile("[\u20e3\u231a-\u23ff\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]")
SPARE_SIGNS = {"✓": "√", "✗": "×", "★": "*", "●": "•", "☐": "□", "☑": "■"}
"""For a computer without a font of symbols."""


def font_folders() -> list[Path]:
    home = Path.home()
    if sys.platform == "win32":
        folders = [
            Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts"),
            home / "AppData/Local/Microsoft/Windows/Fonts",
        ]
    elif sys.platform == "darwin":
        folders = [Path("/System/Library/Fonts"), Path("/Library/Fonts"), home / "Library/Fonts"]
    else:
        folders = [
            Path("/usr/share/fonts"),
            Path("/usr/local/share/fonts"),
            home / ".local/share/fonts",
            home / ".fonts",
        ]
    return [*folders, Path(reportlab.__file__).with_name("fonts")]


class Fonts:
    def __init__(self, eastern: str, folders: list[Path] | None = None) -> None:
        self._folders = folders or font_folders()
        self._eastern = (*EASTERN.get(eastern, ()), *(it for each in EASTERN.values() for it in each))
        self._chosen: dict[tuple[str, int, bool], tuple[Any, bool] | None] = {}
        self.left_out: dict[str, None] = {}
        """The emoji that no font has."""

    def showable(self, spans: Sequence[Span]) -> list[Span]:
        """Without those emoji. Where they are all that is said, their names stand for them."""
        text = plain(spans)
        lacking = "".join(dict.fromkeys(it for it in EMOJI.findall(text) if not any(self.pieces(Span(it)))))
        if not lacking:
            return list(spans)
        gone = re.compile(f"[{lacking}][{lacking}\ufe0f\u200d]*")
        if not gone.sub("", text).strip():
            return [replace(spans[0], text=f"({', '.join(unicodedata.name(it, 'emoji').lower() for it in lacking)})")]
        gone = re.compile(f"(?<!\\S){gone.pattern} | {gone.pattern}(?![\\w])|{gone.pattern}")
        return [replace(it, text=gone.sub("", it.text)) for it in spans]

    def pieces(self, span: Span) -> Iterator[tuple[str, Any, bool]]:
        """Stretches of one font, and whether that must be thickened for want of a bold one."""
        letters = unicodedata.normalize("NFC", span.text).translate(PLAIN_SIGNS)
        spelt = (it if self._font(it, span) else SPARE_SIGNS.get(it, it) for it in letters if _is_drawn(it))
        for chosen, stretch in groupby(spelt, lambda letter: self._font(letter, span)):
            if chosen:
                yield "".join(stretch), *chosen
            else:
                self.left_out.update(dict.fromkeys(stretch))

    def width(self, span: Span, size: float) -> float:
        return sum(font.stringWidth(text, size) for text, font, _ in self.pieces(span))

    def _font(self, letter: str, span: Span) -> tuple[Any, bool] | None:
        key = (letter, span.bold + 2 * span.italic, span.code)
        if key not in self._chosen:
            self._chosen[key] = self._search(*key)
        return self._chosen[key]

    def _search(self, letter: str, face: int, code: bool) -> tuple[Any, bool] | None:
        named = f"“{letter}” ({unicodedata.name(letter, 'unnamed').lower()})"
        if SHAPED.match(letter):
            raise Problem(
                tr("Deskhand cannot set the script of {named} in a PDF. Make a .docx file instead.", named=named)
            )
        sign = bool(EMOJI.match(letter)) or letter in SPARE_SIGNS
        if sign and letter > "\uffff":
            return None
        usual = (*self._eastern, *TEXT) if EAST_ASIAN.match(letter) else (*TEXT, *SYMBOLS, *self._eastern)
        others = ((name,) for name, file in self._files.items() if not sign and _has(file, letter))
        for family in chain(CODE if code else (), usual, others):
            for index in (it for it in dict.fromkeys((face, face % 2, 0)) if it < len(family)):
                file = self._files.get(family[index].lower())
                if file and (font := _load(file)) and font.face.charToGlyph.get(ord(letter)):
                    pdfmetrics.registerFont(font)
                    return font, face % 2 > index % 2
        if sign:
            return None
        raise Problem(
            tr(
                "No TrueType font on this computer has {named}, so a PDF would show a box. Leave it out, make a "
                ".docx file instead, or install a font that has it (for Chinese on Linux, fonts-wqy-microhei).",
                named=named,
            )
        )

    @cached_property
    def _files(self) -> dict[str, Path]:
        found = (it for folder in self._folders for it in sorted(folder.rglob("*.[tT][tT][fFcC]")))
        return {it.stem.lower(): it for it in found}


def _is_drawn(letter: str) -> bool:
    return unicodedata.category(letter) not in ("Cc", "Cf") and letter not in "\ufe0e\ufe0f"


def _has(file: Path, letter: str) -> bool:
    """Keeps nothing in memory, as it may be asked of every font."""
    font = _load.__wrapped__(file)
    return bool(font and font.face.charToGlyph.get(ord(letter)))


@cache
def _load(file: Path) -> Any | None:
    try:
        return TTFont(file.stem, str(file), shapable=False)
    except Exception:  # its outlines are of another kind, or it may not be embedded
        return None
