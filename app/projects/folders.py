"""All of the person's synced folders, and where one may be."""

import asyncio
import os
from contextlib import suppress
from pathlib import Path

from app.agent.guard import inside, runs_code
from app.base.background import Background
from app.base.database import new_id
from app.base.language import tr
from app.base.phrases import system_words
from app.base.problem import Problem
from app.projects.folder import SyncedFolder
from app.projects.ground import Ground
from app.projects.known import Known, Link
from app.projects.projects import Projects
from app.projects.sync import presence
from app.projects.sync.objects import remove
from app.projects.sync.store import Store
from app.protocol.forge import RESERVED

RESTING = tr("They were synced for another account, and go on when that one is in use again. Their files stay.")


class Folders:
    def __init__(self, ground: Ground, projects: Projects) -> None:
        self._ground = ground
        self._projects = projects
        self._register = projects.register
        self._running: dict[str, SyncedFolder] = {}
        self._turn = asyncio.Lock()
        self._works = Background()
        projects.on_head.append(self._new_head)

    def of(self, known: Known) -> list[SyncedFolder]:
        owner = self._ground.session.owner()
        links = [link for link in self._register.links() if (link.owner, link.project) == (owner, known.id)]
        for link in links:
            if link.id not in self._running:
                self._running[link.id] = SyncedFolder(self._ground, self._projects, link, known)
        return [self._running[link.id] for link in links]

    def named(self, named: str, known: Known) -> list[SyncedFolder]:
        """The folder that a path lies in, or else all of the project's."""
        link = self._register.link_at(named) if Path(named).is_absolute() else None
        return [each for each in self.of(known) if link is None or each.link.id == link.id]

    def start(self) -> None:
        for known in self._register.all():
            for folder in self.of(known):
                folder.hurry()

    def follow_owner(self) -> None:
        async def follow() -> None:
            async with self._turn:
                owner = self._ground.session.owner()
                if others := [each.link for each in self._running.values() if each.link.owner != owner]:
                    self._ground.notify(tr("Some project folders are no longer synced"), RESTING)
                for link in others:
                    await self._stop(link)
                await self._projects.follow_owner()
                self.start()
                self._projects.changed()

        self._works.start(follow())

    def place(self, folder: str, known: Known | None = None) -> Path:
        """Everything in it goes to others, and they can write anything there."""
        ground = self._ground
        path, unseen = ground.guard.resolve(folder), ground.agent.gate.places.unseen()
        if os.path.lexists(path) and not path.is_dir():
            raise Problem(tr("{path} is a file. Name a folder.", path=path))
        if inside(Path.home().resolve(), path):
            raise Problem(tr("{path} holds all of your own files. Choose a folder inside it, or a new one.", path=path))
        own = (*ground.guard.own, ground.paths.checkouts.resolve(), ground.paths.skills.resolve())
        if any(inside(each, path) or inside(path, each) for each in own):
            raise Problem(tr("Deskhand keeps its own data in {path}. Choose another folder.", path=path))
        if runs_code(path / "file"):
            raise Problem(tr("Programs start by themselves from {path}, so others must not write there.", path=path))
        if unseen.holds(path) or unseen.lies_in(path):
            raise Problem(
                tr("Something in {path} is marked local only. Choose another folder, or remove the mark.", path=path)
            )
        for link in self._register.links():
            again = known and (link.path, link.project, link.owner) == (path, known.id, ground.session.owner())
            if not again and (inside(path, link.path) or inside(link.path, path)):
                raise Problem(
                    tr(
                        "{path} is a project's folder already, and those cannot lie inside each other. Choose "
                        "another, or stop syncing that one.",
                        path=link.path,
                    )
                )
        there = next(each for each in (path, *path.parents) if each.exists())
        if not (there.is_dir() and os.access(there, os.W_OK)):
            raise Problem(tr("You cannot keep files in {there}. Choose another folder.", there=there))
        return path

    async def link(self, folder: str, known: Known) -> SyncedFolder:
        """A folder that was synced and has been moved goes on where it was."""
        async with self._turn:
            path, owner = self.place(folder, known), self._ground.session.owner()
            own = [each for each in self._register.links() if (each.owner, each.project) == (owner, known.id)]
            marked, id = presence.marked(path), new_id()
            for link in own:
                if link.id == marked and (link.path == path or presence.marked(link.path) != marked):
                    await self._stop(link)
                    id = link.id
                elif link.path == path:
                    await self._unlink(link)
            try:
                path.mkdir(parents=True, exist_ok=True)
                await asyncio.to_thread(presence.mark, path, id)
            except OSError as error:
                raise Problem(
                    tr("The folder {path} cannot be made: {strerror}.", path=path, strerror=system_words(error))
                ) from None
            self._register.add_link(Link(path, id, owner, known.id))
        self._projects.changed()
        return next(each for each in self.of(known) if each.link.id == id)

    async def unlink(self, link: Link) -> None:
        async with self._turn:
            await self._unlink(link)
        self._projects.changed()

    async def close(self) -> None:
        for folder in [*self._running.values()]:
            await folder.stop()

    async def _unlink(self, link: Link) -> None:
        self._register.remove_link(link)
        await self._stop(link)
        remove(self._projects.notes_of(link.id))
        if presence.marked(link.path) == link.id:
            with suppress(OSError):
                await asyncio.to_thread(remove, link.path / RESERVED)

    async def _stop(self, link: Link) -> None:
        if folder := self._running.pop(link.id, None):
            await folder.stop()
        await self._projects.shut(link.id)

    def _new_head(self, store: Store) -> None:
        for folder in self._running.values():
            if folder.link.project == store.id:
                folder.hurry()
