"""What a change is called when the person has not named it."""

from collections import defaultdict
from collections.abc import Sequence

from app.base.language import tr, tr_as, tr_later
from app.base.phrases import and_joined
from app.projects.sync.files import Edits, Files, name_of

MOVED, RENAMED = tr_later("moved {names}"), tr_later("renamed {names}")
CHANGED, ADDED, DELETED = tr_later("changed {names}"), tr_later("added {names}"), tr_later("deleted {names}")


def summary(edits: Edits, base: Files) -> str:
    left = {base[path].blob: path for path, file in edits.items() if not file and path in base}
    done: dict[str, list[str]] = defaultdict(list)
    moved = set()
    for path, file in sorted(edits.items()):
        if file and path not in base and (old := left.pop(file.blob, None)):
            moved.add(old)
            done[MOVED if name_of(old) == name_of(path) else RENAMED].append(path)
        elif file:
            done[CHANGED if path in base else ADDED].append(path)
    if deleted := [path for path, file in sorted(edits.items()) if not file and path not in moved]:
        done[DELETED] = deleted
    words = tr_as("between clauses", "; ").join(tr(verb, names=named(paths)) for verb, paths in done.items())
    return words[:1].upper() + words[1:]


def named(paths: Sequence[str]) -> str:
    if len(paths) <= 2:
        return and_joined(map(name_of, paths))
    return tr("{name} and {count:,} more files", name=name_of(paths[0]), count=len(paths) - 1)
