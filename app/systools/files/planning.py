"""Turning a selection into a plan. Nothing on disk changes here."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from app.agent.calls import digest
from app.agent.guard import RUNS_CODE, STARTS_BY_ITSELF, Refused, inside, matches, runs_code
from app.agent.tools import Scope
from app.agent.versions import FOLDER
from app.base.language import tr, tr_count
from app.base.phrases import and_joined
from app.base.problem import Problem
from app.protocol.tasks import Target
from app.systools.files.plan import Item, Names, Plan, Verb, files_in_words, folded, one_line, section
from app.systools.files.selection import Entry, Selection, is_closed, within
from app.systools.moving import ONLINE_ONLY, is_online_only, target_for
from app.systools.relocate import contents, taken
from app.systools.survey import Survey, survey

SEVERAL = tr("This changes several files at once. One undo takes it all back.")
Place = Callable[[Entry], Path]


class Planner:
    def __init__(self, scope: Scope, verb: Verb, chosen: Selection) -> None:
        self._scope = scope
        self._verb = verb
        self._chosen = chosen
        self._left = list(chosen.left)
        self._names = Names(on_disk=verb != "zip")
        self._items: list[Item] = []
        self._respelt: set[str] = set()
        self._state: list[object] = []
        self._inner: dict[str, int] = {}
        self._risky_folders: dict[Path, bool] = {}
        self._plants = False
        self._unsettles = False

    def take(self, place: Place | None = None, sorting: bool = False) -> "Planner":
        """`place` says where an entry should be. If that name is taken, it gets a number."""
        for entry in self._chosen.entries:
            wanted = place(entry) if place else None
            if wanted == entry.path and self._verb == "move":
                continue
            try:
                inner = self._survey(entry)
                why = self._hindrance(entry, inner, wanted)
                held = contents(entry.path) if entry.is_folder and not why else ""
            except Refused:
                raise
            except (Problem, OSError):  # their words would name it before the person has said yes
                why = tr("holds too many files, or some that cannot be listed")
            if why:
                self._left.append((entry.path, why))
                continue
            source, target = entry.path, wanted and self._free(entry, wanted)
            self._items.append(Item(str(source), entry.version, str(target or "")))
            self._state += [str(source), entry.version, bool(wanted and target != wanted)]
            if entry.is_folder:
                self._state.append(held)
                self._inner[str(source)] = len(inner.items)
            if self._verb in ("move", "trash"):
                self._unsettles |= matches(source, STARTS_BY_ITSELF)
            if target and self._verb != "zip":
                self._plants |= self._would_run(source, target, inner, sorting)
        return self

    def plan(self, title: str, done: str, to: Path | None = None, archive: Path | None = None) -> Plan:
        """`title` and `done` have {} for how many. `to` is a folder besides those that the files are in."""
        chosen = self._chosen
        targets = [*chosen.targets, *([within(to)] if to else [])]
        if self._verb == "move" and not to:  # a new name is a place too
            named = {str(each.path) for each in chosen.entries if not each.base}
            targets += [within(Path(each.target).parent) for each in self._items if each.source in named]
        targets = list({(each.name, each.only_read): each for each in targets}.values())
        self._flag(targets[-1])
        notes = [*chosen.missing, *(tr("{name} {why}.", name=self._short(path), why=why) for path, why in self._left)]
        single = self._items[0] if len(self._items) == 1 else None
        return Plan(
            self._verb,
            one_line(title.replace("{}", Path(single.source).name if single else how_many(self._items), 1)),
            one_line(done),
            self._items,
            str(archive or ""),
            targets,
            [str(each) for each in (*chosen.folders, *filter(None, [to]))],
            [one_line(each) for each in notes],
            "\n".join([*self._listing(archive), *section(tr("Left alone"), [one_line(each) for each in notes])]),
            digest(self._state),
        )

    def _flag(self, target: Target) -> None:
        target.runs_code |= self._plants or self._unsettles
        if self._verb in ("move", "trash"):
            folders = (Path(each.source) for each in self._items if each.before == FOLDER)
            cautions = (target_for(self._scope, each, FOLDER).caution for each in folders)
            target.caution = next(filter(None, cautions), SEVERAL * (len(self._items) > 1))

    def _survey(self, entry: Entry) -> Survey:
        """A folder that is named takes along what is local only in it. The gate then keeps the conversation here."""
        if not entry.is_folder:
            return Survey()
        return survey(self._scope.guard if entry.base else self._scope.guard.seeing(), [entry.path])

    def _hindrance(self, entry: Entry, inner: Survey, wanted: Path | None) -> str:
        off_limits = self._scope.guard.off_limits()
        if any(map(off_limits.holds, inner.hidden)):
            return tr("holds a folder that your company's policy keeps Deskhand out of")
        if inner.hidden:
            return tr("holds keys, or something else that Deskhand leaves where it is")
        folders = (path for path, item in inner.items.items() if item.version == FOLDER)
        if self._verb in ("copy", "zip") and any(os.path.realpath(each) != each for each in folders):
            return tr("holds a junction to another folder")  # which Windows does not call a link
        on_disk = wanted if self._verb != "zip" else None
        if on_disk and entry.is_folder and inside(on_disk.parent, entry.path):
            return tr("cannot go into itself")
        in_place = self._verb == "move" and bool(on_disk and on_disk.parent == entry.path.parent)
        if is_online_only(entry.path, inner, in_place):
            return ONLINE_ONLY
        off_limits.check(*filter(None, [on_disk]))
        if on_disk and is_closed(self._scope.guard, on_disk) and self._scope.guard.seeing().protects(on_disk):
            raise Refused(tr("That would put a file in a place for keys or Deskhand's own data."))
        return ""

    def _free(self, entry: Entry, wanted: Path) -> Path:
        respelt = self._verb == "move" and folded(str(wanted)) == folded(str(entry.path))
        if respelt and not taken(entry.path, wanted) and str(wanted) not in self._respelt:
            self._respelt.add(str(wanted))
            return wanted
        return self._names.free(wanted, entry.is_folder)

    def _would_run(self, source: Path, target: Path, inner: Survey, sorting: bool) -> bool:
        if target.parent not in self._risky_folders:
            self._risky_folders[target.parent] = runs_code(target.parent / "*")
        arrivals = (target / os.path.relpath(each, source) for each in inner.items)
        return (
            self._risky_folders[target.parent]
            or (not sorting and matches(target, RUNS_CODE))
            or any(matches(each, STARTS_BY_ITSELF) for each in arrivals)
        )

    def _listing(self, archive: Path | None) -> list[str]:
        """Every item, under the folder that it goes to."""
        groups: dict[str, list[str]] = {}
        for item in self._items:
            source, target = Path(item.source), Path(item.target)
            line = self._short(source)
            if item.before == FOLDER:
                items = tr_count("{count} item", "{count} items", self._inner[item.source])
                line += f"{os.sep} ({items})"
            if item.target and target.name != source.name:
                line += f"  →  {target.name}"
            if archive or not item.target:
                heading = tr("Into {name}", name=archive.name) if archive else tr("To the trash")
            else:
                folder = self._short(target.parent)
                heading = (
                    tr("In {folder}", folder=folder)
                    if target.parent == source.parent
                    else tr("To {folder}", folder=folder)
                )
            groups.setdefault(heading, []).append(one_line(line))
        return [
            line
            for heading, lines in sorted(groups.items())
            for line in section(f"{one_line(heading)} ({len(lines):,})", lines)
        ]

    @cached_property
    def _start(self) -> str:
        """The folder that everything is in. On several drives there is none."""
        chosen = self._chosen
        with suppress(ValueError):
            return os.path.commonpath(
                [*chosen.folders, *(each.path.parent for each in chosen.entries if not each.base)]
            )
        return ""

    def _short(self, path: Path) -> str:
        return str(path).removeprefix(f"{self._start}{os.sep}") if self._start else str(path)


def how_many(items: list[Item]) -> str:
    folders = sum(each.before == FOLDER for each in items)
    parts = [files_in_words(len(items) - folders)] * (len(items) > folders)
    parts += [tr_count("{count} folder", "{count} folders", folders)] * bool(folders)
    return and_joined(parts) or tr("files")
