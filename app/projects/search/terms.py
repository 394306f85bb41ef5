"""From text to the terms that are indexed and asked for."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import chain

import Stemmer

UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U000323af"  # noqa: E501
"""Scripts without spaces, or with endings joined on. Each character is a term, and a word is a phrase of them."""
LONGEST = 40

_MARKS = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u200b-\u200f\u2060\ufe00-\ufe0f]")
_PLAIN = str.maketrans({"đ": "d", "Đ": "D", "ł": "l", "Ł": "L", "ø": "o", "Ø": "O", "æ": "ae", "œ": "oe", "ı": "i"})
_LETTER = rf"(?:[^\W\d_{UNSPACED}]|[\u0900-\u0963\u0971-\u0dff])"
_WORD = re.compile(rf"[{UNSPACED}]|\d{{1,3}}(?:[,.'’]\d{{3}})+(?!\d)|\d+|{_LETTER}+(?:['’]s\b)?")
_IS_UNSPACED = re.compile(f"[{UNSPACED}]")
_CHUNK = re.compile(rf"[{UNSPACED}]|[^\s{UNSPACED}]{{1,200}}")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_CYRILLIC = re.compile("[а-я]")


def words(text: str) -> list[str]:
    """Without accents and wide forms, but still in their case. Letters and digits are apart."""
    if not text.isascii():
        # ™ would become letters of the word before it.
        bare = _MARKS.sub("", unicodedata.normalize("NFKD", text.replace("™", " ").replace("℠", " ")))
        text = unicodedata.normalize("NFC", bare).translate(_PLAIN)
    return [word[:-2] if word.endswith(("'s", "’s")) else word for word in _WORD.findall(text)]


def term(word: str) -> str:
    if word[0].isdecimal():
        return "".join(str(int(digit)) for digit in word[:LONGEST] if digit.isdecimal()).lstrip("0") or "0"
    if is_unspaced(word):
        return _simplifier()(word)
    word = word.casefold()[:LONGEST]
    return str(_stemmer("russian" if _CYRILLIC.match(word) else "english").stemWord(word))


def terms(text: str) -> list[str]:
    chunks = _chunks(text)
    # A cache of long pieces, such as encoded data, would only fill the memory.
    each = _recurring if max(map(len, chunks), default=0) <= 200 else _long_or_recurring
    return list(chain.from_iterable(map(each, chunks)))


def located(text: str, inner: bool = False) -> Iterator[tuple[str, int]]:
    """Each term, with where in the text its word begins. The `inner` ones are those of `humped`."""
    for chunk in _CHUNK.finditer(text):
        for each in (_inner_terms if inner else _recurring)(chunk[0]):
            yield each, chunk.start()


def humps(word: str) -> list[str]:
    """The words in `QuarterlyPlan`."""
    return _HUMP.split(word)


def humped(text: str) -> list[str]:
    """The terms inside all such words of a text."""
    return [each for chunk in dict.fromkeys(_chunks(text)) if not chunk.islower() for each in _inner_terms(chunk[:200])]


def is_unspaced(word: str) -> bool:
    return bool(_IS_UNSPACED.match(word))


def edition() -> str:
    """An index whose terms were made otherwise is of no use."""
    import opencc

    return f"{Stemmer.version()} {opencc.__version__} {unicodedata.unidata_version}"


def _chunks(text: str) -> list[str]:
    """Small pieces that recur, so that nearly all of them are in the cache."""
    if _IS_UNSPACED.search(text):
        return _CHUNK.findall(unicodedata.normalize("NFKC", text.replace("™", " ")))
    return text.split()


def _long_or_recurring(chunk: str) -> tuple[str, ...]:
    return _recurring(chunk) if len(chunk) <= 200 else _recurring.__wrapped__(chunk)


@lru_cache(100_000)
def _recurring(chunk: str) -> tuple[str, ...]:
    return tuple(map(term, words(chunk)))


@lru_cache(50_000)
def _inner_terms(chunk: str) -> tuple[str, ...]:
    return tuple(term(part) for word in words(chunk) if len(parts := humps(word)) > 1 for part in parts)


@cache
def _stemmer(language: str) -> Stemmer.Stemmer:
    return Stemmer.Stemmer(language, 0)


@cache
def _simplifier() -> Callable[[str], str]:
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC("t2s").convert
    return convert
