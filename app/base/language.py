"""The language that Deskhand speaks to the person. It is chosen once in each process, so constants can be translated.

Words for a model, and words that code compares or stores as keys, are not translated.
"""

import gettext
import os
import re
import sys
from functools import cache
from pathlib import Path

TRANSLATIONS = Path(__file__).parents[2] / "resources" / "translations"
ENGLISH = "en"
CHINESE = "zh_CN"
HAN_RANGE = "\u3400-\u9fff"
HAN = f"[{HAN_RANGE}]"
OVERRIDE = "DESKHAND_LANGUAGE"
"""A variable of the environment that stands in for the system's language."""


def tr(text: str, /, **values: object) -> str:
    """One whole sentence or label, with `{name}` for each value."""
    return _filled(_catalogue().gettext(text), values)


def tr_count(one: str, many: str, count: int, /, **values: object) -> str:
    """As `tr`, where the words depend on `{count}`."""
    return _filled(_catalogue().ngettext(one, many, count), {"count": f"{count:,}", **values})


def tr_as(sense: str, text: str, /, **values: object) -> str:
    """As `tr`, for a word with several senses, such as "Open"."""
    return _filled(_catalogue().pgettext(sense, text), values)


def tr_later(text: str, /) -> str:
    """Lists English words for translation that are a key too. `tr` translates them where they are shown."""
    return text


@cache
def spellings(text: str, /) -> tuple[str, ...]:
    """In every language, to recognise words that may have been stored in another."""
    return text, _read(CHINESE).gettext(text)


@cache
def spoken() -> str:
    return CHINESE if re.match(r"zh\b", system_tag().replace("_", "-"), re.IGNORECASE) else ENGLISH


def system_tag() -> str:
    """Such as `de_AT.UTF-8` or `zh-Hans-CN`."""
    if chosen := os.environ.get(OVERRIDE):
        return chosen
    if sys.platform == "win32":
        import ctypes

        kernel = ctypes.WinDLL("kernel32")
        name = ctypes.create_unicode_buffer(85)  # LOCALE_NAME_MAX_LENGTH
        kernel.LCIDToLocaleName(kernel.GetUserDefaultUILanguage() & 0xFFFF, name, len(name), 0)
        return name.value or "C"
    if sys.platform == "darwin":
        import subprocess

        listed = subprocess.run(["defaults", "read", "-g", "AppleLanguages"], capture_output=True, timeout=5)
        first = re.search(r"[A-Za-z][\w-]+", listed.stdout.decode())
        return first[0] if first else "C"
    locale = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG") or "C"
    if locale in ("C", "POSIX"):  # as in gettext, LANGUAGE does not count then
        return locale
    return os.environ.get("LANGUAGE", "").partition(":")[0] or locale


@cache
def _catalogue() -> gettext.NullTranslations:
    return gettext.NullTranslations() if spoken() == ENGLISH else _read(spoken())


def _read(language: str) -> gettext.NullTranslations:
    with (TRANSLATIONS / f"{language}.mo").open("rb") as file:
        return gettext.GNUTranslations(file)


def _filled(text: str, values: dict[str, object]) -> str:
    if not values:
        return text
    return (text if text.isascii() else _closed_up(text, values)).format_map(values)


def _closed_up(text: str, values: dict[str, object]) -> str:
    """Chinese leaves a space beside a value for Latin letters or digits, and none where that is Chinese too."""

    def gap(found: re.Match[str]) -> str:
        edge = str(values.get(found[1], ""))[:1] if found[1] else str(values.get(found[2], ""))[-1:]
        return found[0].strip() if re.match(HAN, edge) else found[0]

    return re.sub(rf"(?<={HAN}) (?={{(\w+)}})|{{(\w+)}} (?={HAN})", gap, text)
