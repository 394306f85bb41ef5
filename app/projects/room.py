"""The room's parts, put together. A daemon whose person has no project and no memory never imports this."""

from app.projects.folders import Folders
from app.projects.ground import Ground
from app.projects.memory.memory import Memory
from app.projects.methods import ProjectMethods
from app.projects.news import News
from app.projects.projects import Projects
from app.projects.restoring import Restoring
from app.projects.search.search import Search
from app.projects.versions import VersionMethods


class Room:
    def __init__(self, ground: Ground) -> None:
        self.projects = Projects(ground)
        self.folders = Folders(ground, self.projects)
        self.restoring = Restoring(self.projects, self.folders)
        self.search = Search(ground, self.projects)
        self.memory = Memory(ground, self.projects)
        news = News(ground, self.projects)
        own = ProjectMethods(ground, self.projects, self.folders, news), VersionMethods(ground, self.restoring, news)
        self.methods = [*own, self.search, *self.memory.methods()]

    async def close(self) -> None:
        await self.folders.close()
        await self.memory.close()
        await self.search.close()
        await self.projects.close()
