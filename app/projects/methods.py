"""The socket's methods for projects."""

from app.projects.ground import Ground
from app.projects.projects import Projects


def project_methods(ground: Ground, projects: Projects) -> list[object]:
    return []
