"""Which paths a text names, and whether the project has them. In doubt, what looks like a path is taken for one."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable
from unicodedata import normalize

from app.workflows.team.proposals.examining import wording

ENDINGS = (
    "doc docx docm dotx xls xlsx xlsm xlsb ppt pptx odt ods odp wps pdf rtf txt md rst csv tsv eml msg ics vcf vsdx "
    "png jpg jpeg gif svg webp tif tiff bmp psd mp3 mp4 wav mov zip gz tar 7z rar html htm css scss xml json yaml yml "
    "toml ini cfg conf env lock log sql db sqlite py pyi ipynb js mjs jsx ts tsx vue java kt scala go rs rb php cs "
    "c h cc cpp hpp swift lua pl r sh bat ps1 tf proto gradle tex bib exe dll"
)
FOLDERS = "app apps bin build config configs data db dist doc docs lib libs migrations pkg scripts src test tests tools"
ROOTS = "Applications Library Users Volumes dev etc home media mnt opt private proc root srv tmp usr var"
"""A computer's own folders. Any other word that begins with a slash may be a route of a web service."""
BARE = (
    r"(?:Docker|Container|Make|Proc|Jenkins|Gem|Rake|Pip|Vagrant|Just|Caddy|Brew)file"
    r"|README|CHANGELOG|CONTRIBUTING|CODEOWNERS|LICEN[CS]E|\.(?:env|[a-z]+ignore|editorconfig|htaccess|[a-z]+rc)"
)
PRODUCTS = {"node.js", "next.js", "vue.js", "react.js", "nuxt.js", "express.js", "three.js", "d3.js", "chart.js"}
MOST_WORDS = 12
"""Of one name with spaces."""
_LINK = re.compile(r"\b(?:https?://|www\.)[!-~]+|[\w.+-]+@[\w-]+\.[\w.]+|</\w+>", re.ASCII)
"""Links, mail addresses and closing tags."""
_QUOTED = re.compile(r'`([^`\n]+)`|“([^“”\n]+)”|"([^"\n]+)"|《([^《》\n]+)》|「([^「」\n]+)」')
_WORD = re.compile(r"[\w.~/*-]+")
_TITLE = re.compile(r"[A-Z]\S*(?: \S+){1,2}")
_LINE = re.compile(r"(?::\d+(?:[-:]\d+)?|#L\d+(?:-L?\d+)?)$")
_LATIN = re.compile(r"[^\W\u3040-\u9fff\uac00-\ud7af]|[.~/*-]")
"""What belongs to the word beside it. Chinese has no spaces, so there a name may begin or end anywhere."""


class Paths:
    def __init__(self, files: Iterable[str]) -> None:
        self._files = set(files)
        self._all = self._files | {path[:at] for path in self._files for at, it in enumerate(path) if it == "/"}
        self._longest = max(map(len, self._files), default=0) + len("./")
        self._named: defaultdict[str, list[str]] = defaultdict(list)
        for path in self._all:
            self._named[posixpath.basename(path).casefold()].append(path)
        self._stems = {posixpath.splitext(name)[0] for name in self._named}
        self._folders = {posixpath.basename(path).casefold() for path in self._all - self._files} | {*FOLDERS.split()}
        own = {posixpath.splitext(path)[1][1:].casefold() for path in self._files}
        endings = {*ENDINGS.split(), *(each for each in own if re.fullmatch(r"\d?[a-z][a-z\d]{0,9}", each))}
        long, short = ("|".join(each for each in endings if (len(each) > 1) == wanted) for wanted in (True, False))
        self._ending = re.compile(
            rf"(?:(?<=[\w)）\]])\.(?i:{long})|(?<=\w\w)\.(?:{short})|(?<![A-Za-z0-9_.])(?:{BARE}))"
            r"(?![A-Za-z0-9_(]|\.[A-Za-z])"
        )

    def exact(self, named: str) -> str | None:
        """The file or folder as the project spells it. Its name alone will do, where only one has that."""
        wanted = _plain(named).strip(" `\"'“”").removeprefix("./").rstrip("/")
        for spelt in (wanted, _LINE.sub("", wanted)):
            found = [spelt] if spelt in self._all else self._ending_in(spelt)
            if len(found) == 1:
                return found[0]
        return None

    def missing(self, text: str) -> list[str]:
        """What the text names and the project does not have."""
        text, lacking = _LINK.sub(" ", _plain(text)), list[str]()
        for quoted in _QUOTED.finditer(text):
            name = quoted[quoted.lastindex or 0].strip()
            if self._is_one_name(name) and not self._ending_in(name.removeprefix("./")):
                lacking.append(name)
        called = (name for name in wording.called_files(text) if not self._ending.search(name))
        lacking += [name for name in called if not (self._has(name) or _is_no_path(name))]
        words = list(_WORD.finditer(text))
        for at, word in enumerate(words):
            ends = [it.end() for it in self._ending.finditer(text, word.start(), word.end() + 1)]
            if ends:
                starts = [self._start(text, end, end) for end in ends]
                known = None not in starts
                longer = (wording.longer_name(text, it, end) for it, end in zip(starts, ends, strict=True) if it)
                lacking += filter(None, longer)
            else:  # a space within a name ends the word, but not the path
                later = (end for it in words[at : at + MOST_WORDS] for end in self._ends_in(text, it))
                known = not self._is_folder(text, word) or any(
                    self._start(text, word.end(), it) is not None for it in later
                )
            if not (known or _bare(word).casefold() in PRODUCTS):
                lacking.append(_bare(word))
        return list(dict.fromkeys(lacking))

    def _ending_in(self, tail: str) -> list[str]:
        tail = tail.casefold()
        return [it for it in self._named.get(posixpath.basename(tail), ()) if f"/{it.casefold()}".endswith(f"/{tail}")]

    def _is_one_name(self, quoted: str) -> bool:
        """Quotation marks show where a name with spaces, or a Chinese one, begins. A sentence or a command is none."""
        ends_so = any(it.end() == len(quoted) and it[0][0] == "." for it in self._ending.finditer(quoted))
        return (
            ends_so
            and quoted.casefold() not in PRODUCTS
            and (" " not in quoted or _TITLE.fullmatch(quoted) is not None)
        )

    def _has(self, name: str) -> bool:
        """A file may be called by its name without the ending."""
        name = name.strip().removeprefix("./").rstrip("/")
        return bool(self._ending_in(name)) or name.casefold() in self._stems

    def _is_folder(self, text: str, found: re.Match[str]) -> bool:
        """As against "and/or", "km/h", a date and a route. A file without an ending looks the same."""
        if "/" not in (word := _bare(found)) or not any(map(str.isalpha, word)):
            return False
        parts = [*filter(None, word.split("/"))]
        if word.startswith("/") and parts[0] not in ROOTS.split() and text[found.start() - 1 : found.start()] != ":":
            first = parts[0].casefold()
            in_the_project = first in self._folders and first != "api"
            return in_the_project and not wording.is_called_a_route(text, *found.span())
        if wording.is_pointed_at(text, found.start(), word):
            return True
        marked = word.startswith(("/", "./", "../", "~/")) or word.endswith("/") or "_" in word or "." in parts[-1]
        deep = len(parts) > 2 and word.isascii() and word.islower()
        return marked or deep or any(parts[0].casefold().endswith(it) for it in self._folders if _may_end(parts[0], it))

    def _ends_in(self, text: str, word: re.Match[str]) -> list[int]:
        files = [it.end() for it in self._ending.finditer(text, word.start(), word.end() + 1)]
        return files or [word.start() + len(_bare(word).rstrip("/"))]

    def _start(self, text: str, before: int, end: int) -> int | None:
        """Of the longest path of the project, or its last parts, that begins `before` a place and ends at another."""
        found = None
        for start in range(end - 1, max(0, end - self._longest) - 1, -1):
            name, left = text[start:end], text[start - 1 : start]
            if left == "/" and not self._ending_in(name):
                break
            begins = start < before and left != "/" and not (_LATIN.match(left) and _LATIN.match(name))
            if begins and (self._ending_in(name.removeprefix("./")) or self._has_stem(name)):
                found = start
        return found

    def _has_stem(self, name: str) -> bool:
        """The README may be README.md."""
        return bool(re.fullmatch(BARE, name)) and any(it.partition(".")[0] == name.casefold() for it in self._named)


def _bare(word: re.Match[str]) -> str:
    return word[0].rstrip(".-*")


def _is_no_path(name: str) -> bool:
    """As in “a CSV/TSV file” and “the UTF8 file”."""
    return name.isupper() and "_" not in name


def _may_end(word: str, folder: str) -> bool:
    return len(word) == len(folder) or (len(word) > len(folder) and not _LATIN.match(word[-len(folder) - 1]))


def _plain(text: str) -> str:
    """Without Markdown's bold, and with Windows' paths written as the others."""
    return re.sub(r"\\(?=\w\w)", "/", re.sub(r"\*\*(.+?)\*\*", r"\1", normalize("NFC", text)))
