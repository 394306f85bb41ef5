"""What a change is called when the person has not named it."""

from collections import defaultdict
from collections.abc import Sequence

from app.base.language import tr
from app.base.phrases import and_joined
from app.projects.sync.files import Edits, Files, name_of


def summary(edits: Edits, base: Files) -> str:
    left = {base[path].blob: path for path, file in edits.items() if not file and path in base}
    done: dict[str, list[str]] = defaultdict(list)
    moved = set()
    for path, file in sorted(edits.items()):
        if file and path not in base and (old := left.pop(file.blob, None)):
            moved.add(old)
            done["moved" if name_of(old) == name_of(path) else "renamed"].append(path)
        elif file:
            done["changed" if path in base else "added"].append(path)
    if deleted := [path for path, file in sorted(edits.items()) if not file and path not in moved]:
        done["deleted"] = deleted
    words = "; ".join(f"{verb} {named(paths)}" for verb, paths in done.items())
    return words[:1].upper() + words[1:]


def shown(paths: Sequence[str]) -> str:
    """As `named`, in the person's language. The history, which all members read, is in English."""
    if len(paths) <= 2:
        return and_joined(map(name_of, paths))
    return tr("{name} and {count:,} more files", name=name_of(paths[0]), count=len(paths) - 1)


def named(paths: Sequence[str]) -> str:
    if len(paths) <= 2:
        return " and ".join(map(name_of, paths))
    return f"{name_of(paths[0])} and {len(paths) - 1:,} more files"
