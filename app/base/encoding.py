"""The one place that says which encoding bytes from outside have."""

import re

PLAIN_STRETCH = re.compile(rb"[ \n](?<=[\t\n\r -~]{16})[\t\n\r -~]{32,}(?=[ \n])")
COLOUR_CODE = re.compile(rb"\x1b\[[0-9;]*m")
ENCODINGS = """
    ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1250 cp1251 cp1252 cp1253 cp1254 cp1257 iso8859-2
    iso8859-5 iso8859-7 koi8-r koi8-u cp866 cp850 mac-roman gb18030 big5 shift_jis cp932 euc-jp iso-2022-jp euc-kr cp949
"""
"""Those of offices in Europe and East Asia. Among all that exist, a euro sign is taken for a Hebrew letter."""
DOUBTFUL = 0.03
LIKELIER = {"cp1252": 1.6}
"""Settles the near ties of a file with only a few signs beyond ASCII."""


def guess(data: bytes) -> tuple[str | None, bool]:
    """The encoding, and whether there was too little to go by."""
    import chardet  # which a daemon at rest does not hold

    as_utf8 = data.decode(errors="replace")
    if 0 < 5 * as_utf8.count("\ufffd") < len(as_utf8) - len(as_utf8.encode("ascii", "ignore")):
        return "utf-8", False  # with a few lines that another program added
    # chardet weighs only the first 16 kB, where rows of numbers drown the few names that tell the encoding.
    telling = PLAIN_STRETCH.sub(lambda found: found[0] if b"charset=" in found[0][:4096].lower() else b"", data)
    telling = COLOUR_CODE.sub(b"", telling)  # a log that holds many would be taken for a program
    found = chardet.detect_all(
        telling,
        ignore_threshold=True,
        max_bytes=len(data) or 1,
        prefer_superset=True,
        compat_names=False,
        include_encodings=ENCODINGS.split(),
    )
    best = max(found, key=lambda each: each["confidence"] * LIKELIER.get(each["encoding"] or "", 1))
    return best["encoding"], best["confidence"] < DOUBTFUL and best["encoding"] not in LIKELIER
