"""The person's memory and that of their projects."""

from app.projects.ground import Ground
from app.projects.projects import Projects


class Memory:
    def __init__(self, ground: Ground, projects: Projects) -> None:
        self._projects = projects

    def methods(self) -> list[object]:
        return []
