"""Lists and sentences, put together and taken apart as the person's language does."""

import re
from collections.abc import Iterable

from app.base.language import tr_as


def in_a_row(names: Iterable[str]) -> str:
    return tr_as("between the names of a list", ", ").join(names)


def sentences(*parts: str) -> str:
    """Those that are not empty. A full-width stop brings its own space."""
    kept = [part for part in parts if part]
    return "".join(part if part[-1] in "。？！" else f"{part} " for part in kept[:-1]) + "".join(kept[-1:])


def first_and_rest(words: str) -> tuple[str, str]:
    """The first sentence, with its stop, and what follows it."""
    first, *rest = re.split(r"(?<=\.) |(?<=。) ?", words, maxsplit=1)
    return first, "".join(rest)
