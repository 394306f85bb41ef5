"""The plan of each tool."""

import os
import re
import sys
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from app.agent.calls import digest
from app.agent.grants import folders
from app.agent.guard import RUNS_CODE, inside, matches, runs_code
from app.agent.tools import Scope
from app.agent.versions import FOLDER, MISSING, standing_at
from app.base.language import tr, tr_as
from app.base.phrases import and_joined
from app.base.problem import Problem
from app.protocol.tasks import Target
from app.systools.files import archives
from app.systools.files.kinds import OTHER, kind_of, split
from app.systools.files.plan import (
    UNPRINTABLE,
    Item,
    Names,
    Plan,
    Verb,
    files_in_words,
    folded,
    one_line,
    section,
    size_in_words,
)
from app.systools.files.planning import Planner
from app.systools.files.selection import Entry, Period, Selection, add_matches, select, within
from app.systools.moving import absence
from app.systools.tracking import reason

LEVELS = {"type": tr_as("sort by", "type"), "month": tr_as("sort by", "month"), "year": tr_as("sort by", "year")}
SHORTCUTS = (".lnk", ".url", ".desktop", ".webloc")
ENDING = re.compile(r"\.(?:[a-z][a-z\d]{0,4}|[A-Z][A-Z\d]{2,3})")
FIELD = re.compile(r"\{(\w*)\}")


def sorting(scope: Scope, folder: str, by: str) -> Plan:
    """Only the files that lie directly in the folder."""
    root, *others = scope.folders(folder)
    if others:
        raise Problem(f"Name the folder to sort: {', '.join(map(str, (root, *others)))}.")
    if not root.is_dir():
        raise Problem(tr("There is no folder {root}.", root=root))
    chosen, shelves = Selection(), dict[Path, Path]()
    add_matches(chosen, scope.guard, root, ["*"], Period())
    chosen.left += [
        (each.path, tr("is a shortcut")) for each in chosen.entries if each.name.lower().endswith(SHORTCUTS)
    ]
    chosen.entries = [it for it in chosen.entries if not (it.is_folder or it.name.lower().endswith(SHORTCUTS))]

    def place(entry: Entry) -> Path:
        names = {"type": tr(kind_of(entry.name)), "month": f"{entry.day:%Y-%m}", "year": f"{entry.day:%Y}"}
        shelf = root
        for level in by.split(" and "):
            if (wanted := shelf / names[level]) not in shelves:
                shelves[wanted] = _shelf(scope, wanted)
            shelf = shelves[wanted]
        return shelf / entry.path.name

    planner = Planner(scope, "move", chosen).take(place, sorting=True)
    order = and_joined(LEVELS[level] for level in by.split(" and "))
    return planner.plan(
        tr("Sort {{}} in {name} by {order}", name=root.name, order=order),
        tr("Sorted {{}} in {root} by {order}.", root=root, order=order),
    )


def moving(scope: Scope, paths: Sequence[str], to: str, period: Period) -> Plan:
    return _sending(scope, "move", select(scope, paths, period), len(paths), to)


def copying(scope: Scope, paths: Sequence[str], to: str) -> Plan:
    return _sending(scope, "copy", select(scope, paths, Period(), only_read=True), len(paths), to)


def _sending(scope: Scope, verb: Verb, chosen: Selection, named: int, to: str) -> Plan:
    """One file may be given a name. A dot alone makes none of `Clients/St. Gallen` or `Archive 2026.03`."""
    one = chosen.entries[0] if named == len(chosen.entries) == 1 and not chosen.folders else None
    target: Path | None = None
    if one and not one.is_folder and not to.endswith(("/", os.sep)) and not (wanted := scope.path(to)).is_dir():
        same_ending = wanted.suffix and wanted.suffix.lower() == one.path.suffix.lower()
        if same_ending or ENDING.fullmatch(wanted.suffix):
            target = scope.guard.resolve(to, _beside(scope, one.path)) if Path(to).name == to else wanted
    folder = target.parent if target else _folder(scope, to)
    _without(chosen, folder)
    planner = Planner(scope, verb, chosen).take(lambda entry: target or folder / entry.path.name)
    if verb == "move":
        title, done = tr("Move {{}} to {name}", name=folder.name), tr("Moved {{}} to {folder}.", folder=folder)
    else:
        title, done = tr("Copy {{}} to {name}", name=folder.name), tr("Copied {{}} to {folder}.", folder=folder)
    return planner.plan(title, done, folder)


def renaming(scope: Scope, paths: Sequence[str], names: Sequence[str], replace: str) -> Plan:
    chosen = select(scope, paths, Period())
    if len(names) != 1 and (replace or chosen.folders or len(names) != len(paths)):
        raise Problem("Give one name for each path, or a single one with {name}, {n} or {date} in it.")
    if len(names) > 1:
        given = {scope.entry(path): name for path, name in zip(paths, names, strict=True)}
    else:
        given = dict.fromkeys((each.path for each in chosen.entries), names[0])
    numbers, width = count(1), len(str(len(chosen.entries)))

    def place(entry: Entry) -> Path:
        stem, ending = split(entry.name, entry.is_folder)
        fields = {"name": stem, "n": f"{next(numbers):0{width}}", "date": str(entry.day)}
        name = FIELD.sub(lambda found: _field(fields, found[1]), given[entry.path])
        typed = FIELD.sub("x", given[entry.path])  # the `.docx` of Contract.docx.pdf is no new ending
        if replace:
            if replace not in entry.name:
                return entry.path
            name = (
                stem.replace(replace, name).strip() + ending if replace in stem else entry.name.replace(replace, name)
            )
        elif ending and not (typed.lower().endswith(ending.lower()) or kind_of(typed) != OTHER):
            name = _checked(name) + ending
        return entry.path.with_name(_checked(name))

    return Planner(scope, "move", chosen).take(place).plan(tr("Rename {}"), tr("Renamed {}."))


def trashing(scope: Scope, paths: Sequence[str], period: Period) -> Plan:
    planner = Planner(scope, "trash", select(scope, paths, period)).take()
    return planner.plan(tr("Put {} in the trash"), tr("Put {} in the trash."))


def zipping(scope: Scope, paths: Sequence[str], to: str) -> Plan:
    chosen = select(scope, paths, Period(), only_read=True)
    first = chosen.folders[0] / "*" if chosen.folders else Path(chosen.targets[0].name)
    name = split(first.name, first.is_dir())[0] if len(paths) == 1 and not chosen.folders else first.parent.name
    to = scope.spelt_out(to.strip())
    wanted = scope.guard.resolve(to, _beside(scope, first)) if Path(to).name == to else scope.path(to)
    if not to or to.endswith(("/", os.sep)) or (wanted.is_dir() and Path(to).name != to):
        wanted /= name or "Archive"
    wanted = wanted.with_name(wanted.name + ".zip" * (wanted.suffix.lower() != ".zip"))
    chosen.entries = [each for each in chosen.entries if each.path != wanted]
    if any(each.is_folder and inside(wanted, each.path) for each in chosen.entries):
        raise Problem("An archive cannot lie in a folder that it packs. Put it elsewhere, or pack FOLDER/*.")
    archive = scope.guard.resolve(str(Names().free(wanted)))
    planner = Planner(scope, "zip", chosen).take(lambda entry: entry.path.relative_to(entry.base or entry.path.parent))
    plan = planner.plan(
        tr("Zip {{}} as {name}", name=archive.name),
        tr("Zipped {{}} as {archive}.", archive=archive),
        archive.parent,
        archive,
    )
    plan.targets[-1].runs_code = runs_code(archive)
    plan.state = digest(plan.state, archive == wanted)
    return plan


def unzipping(scope: Scope, path: str, to: str) -> Plan:
    """Always into a new folder, so that nothing mixes with what is there."""
    file = scope.path(path)
    wanted = scope.path(to) if to.strip() else _beside(scope, file)
    if not to.strip() or wanted.is_dir() or wanted == scope.output:
        wanted /= file.stem.strip(". ") or "Unzipped"
    folder = scope.guard.resolve(str(Names().free(wanted, folder=True)))
    now, place = standing_at(file), within(folder.parent)
    targets = [Target(kind="file", name=str(file), only_read=True), place]
    plan = Plan("unzip", one_line(tr("Unzip {name}", name=file.name)), targets=targets, folders=[str(folder.parent)])
    try:
        if now == MISSING:
            raise Problem(absence(file))
        found = archives.index(file, folder, scope.guard)
    except (Problem, OSError) as error:
        plan.notes = [reason(error)]
        return plan
    names = [one_line(name) for info, name in found.members if not info.is_dir()]
    what = f"{files_in_words(len(names))} ({size_in_words(found.size)})"
    place.runs_code = runs_code(folder / "*") or any(matches(folder / name, RUNS_CODE) for _, name in found.members)
    plan.items, plan.notes = [Item(str(file), now, str(folder))], found.left
    plan.done, plan.state = (
        one_line(tr("Unzipped {what} into {folder}.", what=what, folder=folder)),
        digest(now, folder == wanted),
    )
    plan.preview = "\n".join(
        [
            *section(one_line(tr("To {folder}: {what}", folder=folder, what=what)), names),
            *section(tr("Left alone"), found.left),
        ]
    )
    return plan


def _folder(scope: Scope, to: str) -> Path:
    if not to.strip():
        raise Problem("Name the folder that they should go to.")
    folder = scope.path(to)
    if standing_at(folder) not in (FOLDER, MISSING):
        raise Problem(tr("{folder} is not a folder.", folder=folder))
    return folder


def _without(chosen: Selection, folder: Path) -> None:
    """A pattern does not mean the folder that its matches go to, or what is there already."""
    chosen.entries = [
        each
        for each in chosen.entries
        if not (each.base and each.base in folder.parents and each.path.is_relative_to(folder))
    ]


def _beside(scope: Scope, path: Path) -> Path:
    """Its own folder where that is granted, and else where new files go."""
    granted = [scope.output, *folders(scope.grants, standing=True), *folders(scope.grants, standing=False)]
    if any(inside(path.parent, each) for each in granted):
        return path.parent
    return scope.output if inside(scope.base, path) else scope.base


def _shelf(scope: Scope, wanted: Path) -> Path:
    """A folder of that name that is there is used, unless it is a link or closed."""
    there = sorted(wanted.parent.iterdir()) if wanted.parent.is_dir() else []
    for number in count(1):
        name = wanted.name if number == 1 else f"{wanted.name} ({number})"
        shelf = next((each for each in there if folded(each.name) == folded(name)), wanted.with_name(name))
        if standing_at(shelf) in (FOLDER, MISSING) and not (scope.guard.protects(shelf) and shelf.exists()):
            return shelf
    raise AssertionError


def _field(fields: dict[str, str], name: str) -> str:
    if name not in fields:
        raise Problem(f"A new name can hold {{name}}, {{n}} and {{date}}, but not {{{name}}}.")
    return fields[name]


def _checked(name: str) -> str:
    on_windows = sys.platform == "win32" and archives.NOT_ON_WINDOWS.search(name)
    if not name.strip(". ") or "/" in name or os.sep in name or UNPRINTABLE.search(name) or on_windows:
        raise Problem("One of the new names is empty, or has a sign that no name may have, such as a slash.")
    return name
