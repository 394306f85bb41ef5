"""The socket's methods for memory."""

from dataclasses import dataclass, replace

from app.agent.secrecy import NEVER, shows_secret
from app.base.language import tr
from app.base.problem import Problem
from app.projects.ground import Ground
from app.projects.memory.book import Book, Pages
from app.projects.memory.books import Books
from app.projects.memory.erasing import Erasing
from app.projects.memory.pages import LONGEST_PAGE, merged, page_named, title_of
from app.projects.memory.proposals import Proposals
from app.projects.memory.writing import Amendment, person
from app.projects.projects import Projects
from app.protocol import memory
from app.protocol.events import Changed
from app.protocol.forge import Change
from app.protocol.memory import MemoryPage, Proposal, Whose
from app.protocol.tasks import Effect


@dataclass(frozen=True)
class MemoryMethods:
    ground: Ground
    projects: Projects
    books: Books
    proposals: Proposals
    erasing: Erasing

    async def pages(self, request: memory.ListPages) -> list[MemoryPage]:
        book = await self.books.to_read(await self._project(request))
        return await _pages(book) if book else []

    async def write(self, request: memory.WritePage) -> MemoryPage:
        project = await self._project(request)
        with self.ground.calls.own_command("write_memory", _effect(project), project=project, page=request.path):
            if len(request.text) > LONGEST_PAGE:
                raise Problem(
                    tr(
                        "This is more than the {longest_page:,} characters that a page takes. Split it.",
                        longest_page=LONGEST_PAGE,
                    )
                )
            book = await self.books.to_write(project)
            await book.store.refresh()
            path = page_named(request.path, await book.pages())
            base = None if request.number is None else await book.version(path, request.number)
            text = request.text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\0", "")
            self._refuse_secrets(text, base or "")
            await self._refuse_erased(book, path, request.number, base)

            def make(pages: Pages) -> dict[str, str]:
                if request.number is None and path in pages:
                    raise Problem(tr("There is a page {path} already. Edit that, or choose another name.", path=path))
                return {path: text if pages.get(path, base) == base else merged(base or "", text, pages[path])}

            await book.change(make, tr("Edit a page") if base is not None else tr("Add a page"))
        return next(each for each in await _pages(book) if each.path == path)

    async def history(self, request: memory.PageHistory) -> list[Change]:
        book = await self.books.to_read(await self._project(request))
        return await book.history(request.path and await book.named(request.path)) if book else []

    async def version(self, request: memory.ReadVersion) -> str:
        book = await self._existing(request, request.path)
        if request.number is None:
            pages = await book.pages()
            text = pages.get(page_named(request.path, pages))
        else:
            text = await book.version(await book.named(request.path), request.number)
        if text is None:
            if request.number:
                raise Problem(
                    tr("There is no page {path} after change {number}.", path=request.path, number=request.number)
                )
            raise Problem(tr("There is no page {path}.", path=request.path))
        return text

    async def revert(self, request: memory.RevertPage) -> None:
        project = await self._project(request)
        named = {"project": project, "page": request.path, "number": request.number}
        with self.ground.calls.own_command("revert_memory", _effect(project), **named):
            book = await self._existing(request, request.path)
            path = await book.named(request.path)
            if not await book.history(path):
                raise Problem(tr("There is no page {path}.", path=request.path))
            if not 0 <= request.number <= book.store.snapshot.number:
                raise Problem(
                    tr(
                        "There is no change {number}. The newest is {number2}.",
                        number=request.number,
                        number2=book.store.snapshot.number,
                    )
                )
            text = await book.version(path, request.number)
            await book.change(lambda _: {path: text}, tr("Revert a page to change {number}", number=request.number))

    async def erase(self, request: memory.ErasePage) -> None:
        project = await self._project(request)
        with self.ground.calls.own_command("erase_memory", _effect(project), project=project, page=request.path):
            if (known := self.books.known(project)) and known.role == "reader":
                raise Problem(tr("You may only read this project. Ask an owner to erase the page."))
            await self.erasing.erase(await self._existing(request, request.path), request.path)
        self.ground.publish(Changed(what="memory"))

    async def list_proposals(self, request: memory.ListProposals) -> list[Proposal]:
        return self.proposals.waiting(await self._project(request))

    async def settle(self, request: memory.SettleProposal) -> None:
        project, entry = self.proposals.get(request.id)
        effect = _effect(project) if request.keep else Effect.WRITE
        with self.ground.calls.own_command("settle_proposal", effect, project=project, **dict(request)):
            if request.keep:
                source = f"{entry.source}; confirmed by {person(self.ground)}, {self.ground.clock():%Y-%m-%d}"
                amendment = Amendment(project=project, add=[replace(entry, source=source)])
                await amendment.make(await self.books.to_write(project), f"proposal-{request.id}", agent="")
            self.proposals.close(request.id)

    async def _project(self, request: Whose) -> str:
        return (await self.projects.find(request.project)).id if request.project else ""

    async def _existing(self, request: Whose, page: str) -> Book:
        if book := await self.books.to_read(await self._project(request)):
            return book
        raise Problem(tr("There is no page {page}.", page=page))

    def _refuse_secrets(self, text: str, base: str) -> None:
        old, known = set(base.split("\n")), self.ground.session.known()
        for number, line in enumerate(text.split("\n"), 1):
            if line not in old and shows_secret(line, known):
                raise Problem(
                    tr(
                        "Line {number} looks like a secret. {never} Take it out, and save again.",
                        number=number,
                        never=NEVER,
                    )
                )

    async def _refuse_erased(self, book: Book, path: str, number: int | None, base: str | None) -> None:
        """An editor that was open meanwhile would bring it all back."""
        if number is not None and base is None and book.store.snapshot.erasures:
            raise Problem(
                tr("{path} has been erased since you opened it. To keep a part, put that on a new page.", path=path)
            )


def _effect(project: str) -> Effect:
    return Effect.SEND if project else Effect.WRITE


async def _pages(book: Book) -> list[MemoryPage]:
    number, pages = book.store.snapshot.number, await book.pages()
    return [MemoryPage(path=path, title=title_of(path, text), text=text, number=number) for path, text in pages.items()]
