"""Searching a project."""

from app.projects.ground import Ground
from app.projects.projects import Projects


class Search:
    def __init__(self, ground: Ground, projects: Projects) -> None:
        self._projects = projects

    async def close(self) -> None: ...
