"""The worker process that reads parsed text and copies it into checkouts."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any
from unicodedata import normalize

from app.forge.parsing.pages import Page
from app.projects.search.copies import Copies, Damaged, serve_jobs
from app.projects.search.reserved import fill

AROUND = 150


def pages(copies: Copies, text: str) -> list[Page]:
    return list(copies.pages(text))


def grep(copies: Copies, files: dict[str, str], pattern: str, limit: int) -> list[dict[str, Any]]:
    def matches(expression: re.Pattern[str]) -> Iterator[dict[str, Any]]:
        for path, text in sorted(files.items()):
            with suppress(Damaged):
                for page in copies.pages(text):
                    for line in _lines(expression, page.text):
                        yield {"path": path, "page": page.number, "place": page.place, "excerpt": line}

    pattern = normalize("NFC", pattern)
    with suppress(re.error, OverflowError, RecursionError):
        if found := list(islice(matches(re.compile(pattern, re.IGNORECASE | re.MULTILINE)), limit)):
            return found
        if not re.search(r"[$^*+?()\[\]{}\\]", pattern):
            return []
    return list(islice(matches(re.compile(re.escape(pattern), re.IGNORECASE)), limit))  # such as "$5 (net)"


def _lines(expression: re.Pattern[str], text: str) -> Iterator[str]:
    """Each line once, and of a long one the part around the match."""
    at = 0
    while at < len(text) and (found := expression.search(text, at)):
        start = text.rfind("\n", 0, found.start()) + 1
        end = text.find("\n", found.start()) % (len(text) + 1)
        before, after = (
            re.sub(" {2,}", "  ", part) for part in (text[start : found.start()], text[found.start() : end])
        )
        if line := f"{'…' * (len(before) > AROUND)}{before[-AROUND:]}{after[: 2 * AROUND]}".strip():
            yield line + "…" * (len(after) > 2 * AROUND)
        at = end + 1


if __name__ == "__main__":
    serve_jobs({"pages": pages, "grep": grep, "fill": fill})
