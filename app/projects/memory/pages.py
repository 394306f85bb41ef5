"""The text of a page. Deskhand writes one list item an entry, and reads whatever people make of that."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import PurePosixPath

from app.base.language import tr
from app.base.problem import Problem

LONGEST_PAGE = 200_000
LONGEST_ENTRY = 600
OWN_PAGES = {"person": "about-me.md", "preference": "preferences.md", "work": "work.md"}
PROJECT_PAGES = {"decision": "decisions.md", "convention": "conventions.md", "fact": "facts.md"}
"""By topic."""

_MARKER = re.compile(r"\s*(?:>\s*)*(?:(?:[-*+•]|\d{1,3}[.)])\s+(?:\[[ xX]\]\s+)?)?")
_HEADING = re.compile(r" {0,3}#{1,6}\s+(.*)")
_SOURCE = "(Source: "
_ADDRESS = re.compile(r"(?ai)((?:(?:[a-z]{2,12}://|www\.|mailto:)[!-_a-~]*[\w/]|[\w.+-]+@[\w-]+\.[\w.-]*\w)++)")
_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])|`([^`]*)`")
_CHAT = re.compile(r"\bchat ([0-9a-f]{12})\b")


@dataclass(frozen=True)
class Entry:
    page: str
    text: str
    source: str = ""
    heading: str = ""
    lines: tuple[int, ...] = ()

    @property
    def mark(self) -> str:
        return mark_of(self.text)

    def in_full(self) -> str:
        return f"{self.heading} {self.text}"

    @property
    def is_prose(self) -> bool:
        """A paragraph that someone wrote, which may hold more than the one fact."""
        return not self.source and len(self.text) > 160

    @property
    def chat(self) -> str | None:
        """The conversation in which it was said."""
        found = _CHAT.search(self.source)
        return found[1] if found else None


def mark_of(text: str) -> str:
    """Stands for a text, whatever its case and punctuation, where the text itself must not be kept."""
    return hashlib.sha256(" ".join(re.findall(r"\w+[+#]*", text.casefold())).encode()).hexdigest()[:32]


def one_line(text: str) -> str:
    """Without the characters that people cannot see, in which orders could hide from whoever confirms it."""
    seen = (each for each in text if each.isspace() or unicodedata.category(each) not in ("Cc", "Cf", "Cs"))
    return " ".join("".join(seen).split())


def entries_of(page: str, text: str) -> list[Entry]:
    """A list item, a table's row or a line of prose, each with the lines that it was wrapped to."""
    blocks: list[tuple[str, int, list[str]]] = []
    heading, open_block = "", False
    for at, line in enumerate(text.split("\n")):
        marker = _MARKER.match(line)
        assert marker
        words = line[marker.end() :].strip()
        if found := _HEADING.fullmatch(line):
            heading, open_block = found[1].strip("# "), False
        elif not re.search(r"\w", words) or words.startswith("```"):
            open_block = False
        elif open_block and not marker[0].strip() and (marker[0] or _runs_on(blocks[-1][2][-1], words)):
            blocks[-1][2].append(words)
        else:
            blocks.append((heading, at, [words]))
            open_block = True
    return [_entry(page, " ".join(lines), heading, tuple(range(at, at + len(lines)))) for heading, at, lines in blocks]


def _runs_on(before: str, line: str) -> bool:
    return line.startswith(_SOURCE) or (line[0].islower() and before[-1] not in ".!?)" and len(before) > 50)


def _entry(page: str, written: str, heading: str, lines: tuple[int, ...]) -> Entry:
    text, found, source = written.rpartition(_SOURCE)
    if not (found and text and source.endswith(")")):
        text, source = written, ""
    return Entry(page, _plain(text), _plain(source[:-1]), heading, lines)


def _plain(markdown: str) -> str:
    return _ESCAPED.sub(lambda found: found[1] or found[2], markdown).strip()


def _as_text(text: str) -> str:
    """Addresses are set as code, since a viewer would make links of them."""
    parts = _ADDRESS.split(one_line(text))
    parts[::2] = [re.sub(r"[\\`*_\[\]<>~|]|&(?=#?\w+;)", r"\\\g<0>", each) for each in parts[::2]]
    parts[1::2] = [f"`{each}`" for each in parts[1::2]]
    return "".join(parts).replace(_SOURCE, "(Source\\: ")


def line_of(entry: Entry) -> str:
    text = re.sub(r"^(\d*)((?<=\d)[.)](?=\s)|(?<!\d)[#+=-])", r"\1\\\2", _as_text(entry.text))
    return f"- {text} {_SOURCE}{_as_text(entry.source)})"


def amended(page: str, text: str | None, add: Sequence[Entry], drop: Collection[str]) -> str:
    """`drop` are marks. All other lines stay as they are."""
    text = f"# {title_of(page, '')}\n" if text is None else text
    present = entries_of(page, text)
    gone = {at for each in present if each.mark in drop for at in each.lines}
    new = {each.mark: line_of(each) for each in add if each.mark not in {it.mark for it in present}}
    if not (gone or new):
        return text
    kept = "\n".join(line for at, line in enumerate(text.split("\n")) if at not in gone).rstrip()
    gap = [""] if new and not kept.rpartition("\n")[2].startswith("- ") else []
    return "\n".join([kept, *gap, *new.values(), ""])


def merged(base: str, mine: str, theirs: str) -> str:
    """Line by line. Where both changed a line, both versions stay, which on a page of entries reads well enough."""
    old, own, other = (each.splitlines() for each in (base, mine, theirs))
    gone, added = set[int](), defaultdict[int, list[str]](list)
    fresh = {line for line in set(own) - set(old) if line.strip()}
    for kind, start, end, first, last in SequenceMatcher(None, old, other).get_opcodes():
        if kind != "equal":
            gone.update(range(start, end))
            added[end] += [line for line in other[first:last] if line not in fresh]
    lines: list[str] = []
    for kind, start, end, first, last in SequenceMatcher(None, old, own).get_opcodes():
        for at in range(start, end):
            lines += [*added[at], *([old[at]] if kind == "equal" and at not in gone else [])]
        lines += own[first:last] if kind != "equal" else []
    return "\n".join([*lines, *added[len(old)]]).strip("\n") + "\n"


def title_of(page: str, text: str) -> str:
    if found := _HEADING.match(text.lstrip()):
        return _plain(found[1].strip("# "))
    name = PurePosixPath(page).stem.replace("-", " ")
    return name[:1].upper() + name[1:]


def page_named(name: str, present: Collection[str]) -> str:
    """People leave out the ending, and say "About me" for `about-me.md`."""

    def key(path: str) -> str:
        return path.casefold().removesuffix(".md").replace("-", " ")

    name = unicodedata.normalize("NFC", name.strip())
    if name in present:
        return name
    if found := next((each for each in present if key(each) == key(name)), None):
        return found
    if not re.fullmatch(r"\w[\w .,()&'+-]{0,79}", name):
        raise Problem(tr("Name the page with up to 80 letters, digits, spaces and dashes, such as “Travel”."))
    usual = (each for each in (*OWN_PAGES.values(), *PROJECT_PAGES.values()) if key(each) == key(name))
    return next(usual, name if name.casefold().endswith(".md") else f"{name}.md")
