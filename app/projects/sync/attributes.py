"""The `.gitattributes` by which stock `git lfs` knows exactly which files are pointers."""

import re
from collections import defaultdict

from app.projects.sync.files import Files, name_of

BEGIN, END = b"# Deskhand keeps the lines from here to its end mark up to date.", b"# End of Deskhand's lines."
IN_LFS, IN_GIT = "filter=lfs diff=lfs merge=lfs -text", "!filter !diff !merge"
_OURS = re.compile(rb"%b.*?(%b\s*|\Z)" % (re.escape(BEGIN), re.escape(END)), re.DOTALL)
_ENDING = re.compile(r".+(\.[A-Za-z0-9_-]{1,16})")


def theirs(content: bytes) -> bytes:
    """What people with their own Git have written."""
    return _OURS.sub(b"", content)


def written(old: bytes, files: Files) -> bytes:
    """Ours stand last, so that they count. An ending has one line where that is shorter than a line for each file."""
    kinds: dict[str, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for path, file in files.items():
        if file.size and not file.link:
            ending = _ENDING.fullmatch(name_of(path))
            kinds[ending[1] if ending else ""][not file.oid].append(path)
    patterns, exceptions = [], []
    for kind, (large, plain) in kinds.items():
        if kind and len(large) > len(plain):
            patterns.append(f"*{kind} {IN_LFS}")
            exceptions += [f"{_exactly(path)} {IN_GIT}" for path in plain]
        else:
            exceptions += [f"{_exactly(path)} {IN_LFS}" for path in large]
    lines = [line.encode() for line in (*sorted(patterns), *sorted(exceptions))]
    own = theirs(old)
    if not lines:
        return own
    return b"\n".join([*filter(None, [own.rstrip(b"\r\n")]), BEGIN, *lines, END, b""])


def _exactly(path: str) -> str:
    pattern = re.sub(r"([\[\]*?\\])", r"\\\1", f"/{path}")
    return '"{}"'.format(pattern.replace("\\", "\\\\").replace('"', '\\"'))
