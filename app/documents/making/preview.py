"""Markdown for a file's card, in which the file's own text is never markup."""

import re
from collections.abc import Sequence

from app.base.phrases import clipped
from app.documents.making.blocks import Block, Text, is_heading

MOST_LINES = 8
LONGEST_LINE = 160


def escaped(text: str) -> str:
    return re.sub(r"([\\`*_~\[\]<>#|&])", r"\\\1", re.sub(r"\s+", " ", text))


def shortened(text: str, most: int = LONGEST_LINE) -> str:
    text = " ".join(text.split())
    return clipped(text, most)


def beginning(blocks: Sequence[Block], outline: bool = False) -> str:
    texts = [block for block in blocks if isinstance(block, Text)]
    if outline and any(map(is_heading, texts)):
        return "\n".join([f"- {escaped(shortened(it.text))}" for it in texts if is_heading(it) and it.level < 3][:12])
    forms = {"heading": "**{}**", "title": "**{}**", "bullet": "- {}", "number": "- {}"}
    return "\n\n".join(forms.get(it.kind, "{}").format(escaped(shortened(it.text))) for it in texts[:MOST_LINES])
