"""Which language each stretch of a text is read in. A voice reads only its own script, so the script decides."""

import re
from typing import NamedTuple

from app.base.language import HAN_RANGE

SCRIPTS = {
    "zh": f"[{HAN_RANGE}\u3040-\u30ff]",
    "ko": "[\uac00-\ud7af]",
    "ru": "[\u0400-\u04ff]",
    "el": "[\u0370-\u03ff]",
    "he": "[\u05d0-\u05ea]",
    "ar": "[\u0620-\u06ff]",
    "hi": "[\u0900-\u097f]",
    "th": "[\u0e00-\u0e7f]",
    "en": "[A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u024f]",
}
"""By the language that is assumed for each."""
TELLING = {"zh": {"ja": "[\u3040-\u30ff]"}, "ru": {"sr": "[ђјљњћџ]", "uk": "[іїєґ]"}}
"""Letters that show another language of the same script."""
ENGLISH = re.compile(r"\b(the|and|you|your|with|that|this|are|have|from)\b", re.IGNORECASE)
OTHER_SCRIPTS = {*SCRIPTS, "ja", "uk", "bg", "be", "mk", "kk", "fa", "ur", "c", "posix"}
"""System languages that say nothing about how to read Latin letters."""
ORDERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]|\[(?=\[)")
"""eSpeak and `say` take control characters, and what follows [[, for commands."""


class Stretch(NamedTuple):
    language: str
    text: str


def stretches(text: str, system_tag: str) -> list[Stretch]:
    """Latin letters are read in the system's language, unless the text is plainly English."""
    text = ORDERS.sub(" ", text)
    own = re.split(r"[-_.@]", system_tag.lower())[0]
    languages = {"en": "en" if own in OTHER_SCRIPTS or len(ENGLISH.findall(text)) > len(text) / 200 else own}
    for script, others in TELLING.items():
        languages[script] = next((code for code, letters in others.items() if re.search(letters, text, re.I)), script)
    starts: list[tuple[int, str]] = []
    for word in re.finditer("|".join(f"(?P<{code}>{letters}+)" for code, letters in SCRIPTS.items()), text):
        language = languages.get(str(word.lastgroup), str(word.lastgroup))
        if not starts or starts[-1][1] != language:
            starts.append((word.start() if starts else 0, language))
    starts = starts or [(0, languages["en"])]
    ends = [at for at, _ in starts[1:]] + [len(text)]
    return [Stretch(code, text[at:end]) for (at, code), end in zip(starts, ends, strict=True) if text[at:end].strip()]
