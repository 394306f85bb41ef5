"""What reading pictures and recordings lacks, for `deskhand doctor`."""

import re

from app.base.language import system_tag, tr, tr_later
from app.base.phrases import first_and_rest
from app.base.problem import Problem
from app.base.settings import Settings
from app.documents.ocr import installed
from app.documents.speech import ffmpeg
from app.protocol.health import Finding

MODELS = {
    "ar": "ara", "be": "bel", "bg": "bul", "bs": "bos", "ca": "cat", "cs": "ces", "da": "dan", "de": "deu",
    "el": "ell", "en": "eng", "es": "spa", "et": "est", "eu": "eus", "fa": "fas", "fi": "fin", "fr": "fra",
    "ga": "gle", "gl": "glg", "he": "heb", "hi": "hin", "hr": "hrv", "hu": "hun", "hy": "hye", "id": "ind",
    "is": "isl", "it": "ita", "ja": "jpn", "ka": "kat", "kk": "kaz", "ko": "kor", "lt": "lit", "lv": "lav",
    "mk": "mkd", "mn": "mon", "ms": "msa", "mt": "mlt", "nb": "nor", "nl": "nld", "nn": "nor", "no": "nor",
    "pl": "pol", "pt": "por", "ro": "ron", "ru": "rus", "sk": "slk", "sl": "slv", "sq": "sqi", "sr": "srp",
    "sv": "swe", "th": "tha", "tr": "tur", "uk": "ukr", "vi": "vie", "zh": "chi_sim",
}  # fmt: skip
"""Tesseract's name for each language."""
MANY = 12


def findings(settings: Settings) -> list[Finding]:
    return [*_ocr(settings), _recordings()]


def _recordings() -> Finding:
    try:
        ffmpeg.program("ffmpeg")
        ffmpeg.program("ffprobe")
    except Problem as problem:
        return _lack(tr_later("recordings"), problem)
    return Finding(topic=tr_later("recordings"), ok=True, detail=tr("FFmpeg is installed."))


def _lack(topic: str, problem: Problem) -> Finding:
    detail, fix = first_and_rest(str(problem))
    return Finding(topic=topic, ok=False, detail=detail, fix=fix)


def _ocr(settings: Settings) -> list[Finding]:
    try:
        models = installed.models()
    except Problem as problem:
        return [_lack("OCR", problem)]
    return [Finding(topic="OCR", ok=True, detail=tr("Tesseract is installed.")), _languages(settings, models)]


def _languages(settings: Settings, models: list[str]) -> Finding:
    topic = tr_later("OCR languages")
    wanted = settings.ocr.languages or (*installed.STANDARD, *_system_language())
    if missing := [name for name in dict.fromkeys([*wanted, installed.ORIENTATION]) if name not in models]:
        return Finding(
            topic=topic,
            ok=False,
            detail=tr("Tesseract lacks {names}.", names=", ".join(missing)),
            fix=installed.fix(missing),
        )
    used = settings.ocr.languages or installed.languages(models)
    if len(used) > MANY and not settings.ocr.languages:
        detail = tr("Each picture is tried in {count} languages, which is slow.", count=len(used))
        return Finding(
            topic=topic, ok=False, detail=detail, fix=tr("List those that you need as ocr.languages in config.toml.")
        )
    return Finding(topic=topic, ok=True, detail=tr("Text is recognised in {names}.", names=", ".join(used)))


def _system_language() -> list[str]:
    code, *details = re.split(r"[-_.@]", system_tag().lower())
    if code == "zh" and {"hant", "tw", "hk", "mo"} & set(details):
        return ["chi_tra"]
    return [MODELS[code]] if code in MODELS else []
