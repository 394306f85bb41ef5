"""The socket's methods for projects, their folders and their members."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

from app.base.language import tr
from app.base.problem import Problem
from app.projects.folders import Folders
from app.projects.forges import address_of
from app.projects.ground import Ground
from app.projects.known import Known
from app.projects.news import News
from app.projects.projects import Projects
from app.projects.sync.sending import Saving
from app.protocol import projects as wire
from app.protocol.forge import Member
from app.protocol.projects import GitAccess, Project, Saved
from app.protocol.tasks import Effect

NO_FOLDER = tr("You have no folder of {} on this computer. Get it into a folder first.")


@dataclass
class ProjectMethods:
    ground: Ground
    projects: Projects
    folders: Folders
    news: News

    async def listed(self, request: wire.ListProjects) -> list[Project]:
        if request.fresh:
            await self.projects.ask_all()
            await asyncio.gather(*map(self._visit, self.projects.known()))
            await self.news.settle()
        return [self._shown(known) for known in self.projects.register.all()]

    async def create(self, request: wire.CreateProject) -> Project:
        address = address_of(request.forge)
        with self.ground.calls.own_command("create_project", Effect.SEND, **dict(request)):
            self.folders.place(request.folder)
            await self._add(address)
            forge = await self.projects.forge(address)
            known = self.projects.register.note(address, await forge.create(request.name), await forge.me())
            return await self._join(known, request.folder)

    async def clone(self, request: wire.CloneProject) -> Project:
        address = address_of(request.forge)
        with self.ground.calls.own_command("clone_project", Effect.SEND, **dict(request)):
            await self._add(address)
            try:
                known = await self.projects.find(request.name, address)
            except Problem:
                if address:
                    raise
                known = await self.projects.find(request.name)
            if not self.folders.of(known) and not self.projects.register.tally(known.id)[0]:
                head = await (await self.projects.store(known.forge, known.id)).remote.head()
                self.projects.register.see(known.id, head.number)  # all before their coming is no news
            return await self._join(known, request.folder)

    async def add_forge(self, request: wire.AddForge) -> bool:
        address = address_of(request.forge)
        await self._add(address)
        return bool(address) and self.projects.forges.needs_sign_in(address)

    async def remove_forge(self, request: wire.RemoveForge) -> None:
        address = address_of(request.forge)
        there = [each for each in self.projects.register.all() if address and each.forge == address]
        with self.ground.calls.own_command("remove_forge", Effect.CONFIGURE, forge=address):
            if address not in self.projects.forges.addresses():
                raise Problem(tr("{forge} is not one of your servers.", forge=request.forge))
            for known in there:
                await self._leave(known)
            self.projects.forges.remove(address)

    async def forges(self, request: wire.ListForges) -> list[str]:
        return self.projects.forges.addresses()

    async def unlink(self, request: wire.StopSyncing) -> None:
        with self.ground.calls.own_command("unlink_project", Effect.CONFIGURE, folder=request.folder):
            if (link := self.projects.register.link_at(request.folder)) is None:
                raise Problem(tr("{folder} is not a project's folder.", folder=request.folder))
            await self.folders.unlink(link)

    async def delete(self, request: wire.DeleteProject) -> None:
        known = await self.projects.find(request.project)
        with self.ground.calls.own_command("delete_project", Effect.SEND, project=known.name, forge=known.forge):
            await (await self.projects.forge(known.forge)).delete(known.id)
            await self._leave(known)

    async def save(self, request: wire.SaveProject) -> Saved:
        return await self._sync(request.project, "save_project", Saving(request.message, emptied=request.emptied))

    async def sync(self, request: wire.SyncProject) -> Saved:
        return await self._sync(request.project, "sync_project", Saving(whole=False))

    async def members(self, request: wire.ListMembers) -> list[Member]:
        known = await self.projects.find(request.project)
        return await (await self.projects.forge(known.forge)).members(known.id)

    async def set_member(self, request: wire.SetMember) -> None:
        known = await self.projects.find(request.project)
        arguments = {"project": known.name, "login": request.login, "role": request.role}
        with self.ground.calls.own_command("set_project_member", Effect.CONFIGURE, **arguments):
            await (await self.projects.forge(known.forge)).set_member(known.id, request.login, request.role)
        await self.projects.ask(known.forge)
        self.projects.changed()

    async def git_access(self, request: wire.GetGitAccess) -> GitAccess:
        known = (
            await self._at(request.project) if "://" in request.project else await self.projects.find(request.project)
        )
        with self.ground.calls.own_command("git_access", Effect.CONFIGURE, project=known.name):
            return await (await self.projects.forge(known.forge)).repository(known.id).git_access()

    async def _at(self, url: str) -> Known:
        """A credential goes only to the server that issued it."""
        for address in self.projects.forges.addresses():
            if address_of(url).startswith(f"{address}/"):
                await self.projects.ask(address)
                names = {name.removesuffix(".git") for name in urlsplit(url).path.split("/")}
                for known in self.projects.known():
                    if known.forge == address and known.id in names:
                        return known
        raise Problem(tr("None of your projects is at {url}.", url=url))

    async def _add(self, address: str) -> None:
        if address and address not in self.projects.forges.addresses():
            with self.ground.calls.own_command("add_forge", Effect.CONFIGURE, forge=address):
                await self.projects.forges.add(address)

    async def _join(self, known: Known, folder: str) -> Project:
        synced = await self.folders.link(folder, known)
        await (synced.receive() if known.role == "reader" else synced.sync(Saving(whole=False)))
        await self.news.settle()
        return self._shown(known)

    async def _leave(self, known: Known) -> None:
        for folder in self.folders.of(known):
            await self.folders.unlink(folder.link)
        self.projects.register.forget(known.id)
        await self.projects.drop(known)
        self.projects.changed()

    async def _sync(self, named: str, command: str, saving: Saving) -> Saved:
        known = await self.projects.find(named)
        if not (folders := self.folders.named(named, known)):
            raise Problem(NO_FOLDER.format(known.name))
        total, problems = Saved(), []
        for folder in folders:
            arguments = {"project": known.name, "folder": str(folder.link.path), "message": saving.message}
            try:
                with self.ground.calls.own_command(command, Effect.SEND, **arguments):
                    saved = await folder.sync(saving)
            except Problem as problem:  # one folder's trouble must not hold back the others
                problems.append(problem)
                continue
            total.change = saved.change or total.change
            total.received += saved.received
            total.clashes += saved.clashes
            total.left_out += saved.left_out
        if problems:
            raise problems[0]
        for folder in folders[:-1]:
            total.received += await folder.receive()
        if known.forge and not saving.whole:
            await self._visit(known)
        await self.news.settle()
        return total

    async def _visit(self, known: Known) -> None:
        if known.forge not in self.projects.problems:
            for id in (known.id, known.memory):
                with suppress(Problem):
                    await (await self.projects.store(known.forge, id)).refresh()

    def _shown(self, known: Known) -> Project:
        _, news, clashes = self.projects.register.tally(known.id)
        return Project(
            **{name: getattr(known, name) for name in ("id", "name", "forge", "role", "login")},
            folders=[each.state() for each in self.folders.of(known)],
            news=news,
            clashes=len(clashes),
            problem=known.gone or self.projects.problems.get(known.forge, ""),
            gone=bool(known.gone),
            sign_in=bool(known.forge) and self.projects.forges.needs_sign_in(known.forge),
        )
