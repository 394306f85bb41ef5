"""Under which licences a library may be shipped, and the list that tells people of them.

A licence is known once its standard text, as SPDX publishes it, lies in `licence-texts`.
"""

import ast
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

TEXTS = Path(__file__).with_name("licence-texts")
LIST = "third-party-licences.txt"
FREEING = {"GCC-exception-3.1", "Bootloader-exception"}
"""Exceptions under which the GPL asks nothing of the program that links."""
MICROSOFT = "LicenseRef-Microsoft-redistributable"
OPENING = """\
Third-party software in Deskhand

Deskhand itself is under the MIT licence. It comes with the software below, whose own licences apply to it.
Where an author offers a choice of licences, the one that Deskhand takes is named.

Libraries under the LGPL, among them Qt, are unchanged and are separate files in the program's folder. You may replace
them with your own builds, and may reverse-engineer Deskhand to debug such changes. Each entry says where its source is.
"""


class Unshippable(Exception):
    pass


@dataclass(frozen=True)
class Notice:
    name: str
    licences: Sequence[str]
    source: str = ""
    about: str = ""
    texts: Sequence[str] = ()
    """Its own licence files. Without any, the standard texts stand for them."""

    @property
    def heading(self) -> str:
        return f"{self.name}: {', '.join(self.licences)}"


def taken(name: str, expression: str) -> list[str]:
    """The licences of an SPDX expression that a linked library is shipped under."""
    quoted = re.sub(r"[\w.+-]+(\s+WITH\s+[\w.-]+)?", _as_python, expression.replace("/", " OR "))
    try:
        found = _choice(ast.parse(quoted.strip(), mode="eval").body)
    except SyntaxError:
        found = []
    if not found:
        why = "is under the GPL or AGPL" if re.search(r"\bA?GPL", expression) else "has no licence that is known"
        raise Unshippable(f"{name} {why} ({expression or 'none stated'}). See docs/building.md, under Licences.")
    return list(dict.fromkeys(found))


def standard_texts(licence: str) -> list[Path]:
    names = (re.sub(r"(-only|-or-later|\+)$", "", each) for each in licence.split(" WITH "))
    return [file for name in names if (file := TEXTS / f"{name}.txt").is_file()]


def listing(notices: Iterable[Notice]) -> str:
    entries = list(notices)
    parts = [OPENING, _titled("Contents", *(each.heading for each in entries), between="\n")]
    first_in: dict[str, str] = {}
    for each in entries:
        texts = [
            text if first_in.setdefault(text, each.name) == each.name else f"The same text as for {first_in[text]}."
            for text in dict.fromkeys(text.strip() for text in each.texts)
        ]
        parts.append(_titled(each.heading, each.source and f"Source: {each.source}", each.about, *texts))
    standard = sorted({file for each in entries for licence in each.licences for file in standard_texts(licence)})
    parts += [_titled(f"Standard text: {file.stem}", file.read_text(encoding="utf-8").strip()) for file in standard]
    return "\n\n".join(parts)


def _as_python(word: re.Match[str]) -> str:
    return word[0].lower() if word[0].upper() in ("AND", "OR") else repr(" ".join(word[0].split()))


def _choice(node: ast.expr) -> list[str]:
    """Empty where there is no way to take it."""
    match node:
        case ast.Constant(str(licence)):
            return [licence] if _is_permitted(licence) else []
        case ast.BoolOp(ast.Or(), values):
            return next(filter(None, map(_choice, values)), [])
        case ast.BoolOp(ast.And(), values) if all(map(_choice, values)):
            return [licence for each in values for licence in _choice(each)]
    return []


def _is_permitted(licence: str) -> bool:
    base, _, exception = licence.partition(" WITH ")
    if base.startswith("GPL"):
        return exception in FREEING
    return base == MICROSOFT or bool(standard_texts(base))


def _titled(title: str, *paragraphs: str, between: str = "\n\n") -> str:
    return f"{'=' * 78}\n{title}\n{'=' * 78}\n\n{between.join(filter(None, paragraphs))}\n"
