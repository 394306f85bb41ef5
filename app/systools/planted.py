"""Only what exists can be mounted read-only, and no link can. So after a command the rest is put right.

`shielded` are the paths that the sandbox hid or kept read-only, each with its inode.
"""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from app.agent.changes import Change
from app.agent.guard import STARTS_BY_ITSELF, matches
from app.agent.versions import LINK, MISSING, standing_at
from app.desktop import trash
from app.protocol.forge import RESERVED
from app.systools.survey import LIBRARIES, TRASH, Item, Survey


def remove_planted(
    before: Mapping[str, Item], shielded: Mapping[str, int], after: Survey, until: float
) -> list[Change]:
    """Trashes new hooks and start-up files, and keys that would let someone log in. Gives what went."""
    versions = {path: before[path].version for path in shielded if path in before}
    swapped = {path: old for path, old in versions.items() if old.startswith(LINK) and standing_at(Path(path)) != old}
    # What lies in a hidden folder and was listed all the same is a task's checkout, which the command could change.
    places = {*shielded, *_moved(shielded, after).values()} - {*swapped}
    as_before, hidden = tuple(path + os.sep for path in places - {*after.hidden}), places & {*after.hidden}
    removed = []
    for path in _starting_by_themselves(after):
        if str(path) in hidden or f"{path}{os.sep}".startswith(as_before) or not os.path.lexists(path):
            continue
        if (found := path.lstat()).st_ctime_ns <= until:
            removed.append(Change(str(path), standing_at(path), MISSING, trashed=found.st_ino))
            if path.is_symlink():
                path.unlink()
            else:
                path.chmod(0o700 if path.is_dir() else 0o600)
                trash.send(path)
    for name, link in swapped.items():
        with suppress(FileExistsError, FileNotFoundError):
            Path(name).symlink_to(link.removeprefix(LINK))
    return removed


def moved_by_others(before: Mapping[str, Item], shielded: Mapping[str, int], after: Survey) -> list[str]:
    """No command can move a folder above what is shielded. Gives those that moved, by their old and new names."""
    found = []
    for old, new in _moved(shielded, after).items():
        found += [str(each) for each in Path(old).parents if str(each) in before and str(each) not in after.items]
        found += [
            new,
            *(str(each) for each in Path(new).parents if str(each) in after.items and str(each) not in before),
        ]
    return found


def _starting_by_themselves(found: Survey) -> Iterator[Path]:
    """Of what is hidden that is only the likes of ~/.ssh. A new password file elsewhere harms nobody."""
    home = Path.home().resolve()
    yield from (
        path for path in map(Path, found.frozen) if path.name not in (RESERVED, *LIBRARIES) and not matches(path, TRASH)
    )
    for path in map(Path, found.hidden):
        at_home = path.parent == home and path.name.startswith(".")
        if (
            (at_home or matches(path, STARTS_BY_ITSELF))
            and (path.is_file() or path.is_dir())
            and not matches(path, TRASH)
        ):
            yield path


def _moved(shielded: Mapping[str, int], after: Survey) -> dict[str, str]:
    """Only where its folder went too. A command can remove a link, whose inode may then be given to a new file."""
    gone = {
        inode: path
        for path, inode in shielded.items()
        if not os.path.lexists(path) and not os.path.lexists(Path(path).parent)
    }
    there = (path for path in (*after.frozen, *after.hidden) if os.path.lexists(path) and not Path(path).is_symlink())
    return {gone[inode]: path for path in there if (inode := os.lstat(path).st_ino) in gone}
