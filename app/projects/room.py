"""The room's parts, put together. A daemon whose person has no project and no memory never imports this."""

from app.projects.ground import Ground
from app.projects.memory.memory import Memory
from app.projects.methods import project_methods
from app.projects.projects import Projects
from app.projects.search.search import Search


class Room:
    def __init__(self, ground: Ground) -> None:
        self.projects = Projects(ground)
        self.search = Search(ground, self.projects)
        self.memory = Memory(ground, self.projects)
        self.methods = [*project_methods(ground, self.projects), self.search, *self.memory.methods()]

    async def close(self) -> None:
        await self.search.close()
        await self.projects.close()
