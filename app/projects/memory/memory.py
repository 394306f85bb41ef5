"""The person's memory and that of their projects: the parts, put together."""

from app.projects.ground import Ground
from app.projects.memory.books import Books
from app.projects.memory.erasing import Erasing
from app.projects.memory.methods import MemoryMethods
from app.projects.memory.proposals import Proposals
from app.projects.memory.recall import Recall
from app.projects.projects import Projects
from app.projects.sync.store import Store
from app.protocol.events import Changed


class Memory:
    def __init__(self, ground: Ground, projects: Projects) -> None:
        self._ground = ground
        self.projects = projects
        self.books, self.proposals = Books(ground, projects), Proposals(ground)
        self.erasing = Erasing(ground, self.books, self.proposals)
        self.recall = Recall(ground, self.books, self.erasing)
        projects.on_head.append(self._moved)
        projects.on_erase.append(self._erased)

    def methods(self) -> list[object]:
        return [MemoryMethods(self._ground, self.projects, self.books, self.proposals, self.erasing)]

    async def close(self) -> None:
        await self.recall.close()

    def _moved(self, store: Store) -> None:
        self.books.moved(store)
        if self.books.whose(store) is not None:
            self._ground.publish(Changed(what="memory"))

    def _erased(self, store: Store) -> None:
        if self.books.close(store) and (project := self.books.whose(store)) is not None:
            self.erasing.heard(project, store)
            self._ground.publish(Changed(what="memory"))
