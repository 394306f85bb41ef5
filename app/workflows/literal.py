"""Outside text within Markdown."""

import re


def literal(text: str) -> str:
    """Keeps it from being read as Markdown. An underscore inside a word is safe as it is."""
    return re.sub(r"[\\`*\[\]<>~]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", " ".join(text.split()))
