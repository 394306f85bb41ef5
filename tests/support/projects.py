"""Projects as a person's scripts use them."""

from pathlib import Path

from app.protocol.projects import CloneProject, CreateProject, GetHistory, ListProjects, SaveProject, SyncProject

BY_HAND = "[projects]\nquiet_seconds = 3600\n"
"""Settings under which nothing is saved in the background. Others' work still arrives by itself."""


class Folder:
    def __init__(self, installation, path):
        self.installation = installation
        self.path = Path(path)

    @classmethod
    def create(cls, installation, name, files=(), forge=None):
        folder = cls(installation, installation.files / name).write(dict(files))
        installation.call(CreateProject(name=name, folder=str(folder.path), forge=forge))
        return folder

    @classmethod
    def clone(cls, installation, name, place, forge=None):
        installation.call(CloneProject(name=name, folder=str(installation.files / place), forge=forge))
        return cls(installation, installation.files / place)

    def __truediv__(self, name):
        return self.path / name

    def __str__(self):
        return str(self.path)

    def write(self, files):
        """None deletes a file."""
        for name, content in files.items():
            if content is None:
                (self / name).unlink()
            else:
                (self / name).parent.mkdir(parents=True, exist_ok=True)
                (self / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return self

    def read(self):
        found = {str(path.relative_to(self.path)): path for path in self.path.rglob("*")}
        own = {name: path for name, path in found.items() if not name.startswith((".deskhand/", ".git/"))}
        return {name: path.read_bytes() for name, path in own.items() if path.is_file()}

    def call(self, request, **fields):
        return self.installation.call(request(project=str(self.path), **fields))

    def save(self, message=""):
        return self.call(SaveProject, message=message)

    def sync(self):
        return self.call(SyncProject)

    def history(self):
        return self.call(GetHistory)

    def state(self):
        projects = self.installation.call(ListProjects())
        return next(each for project in projects for each in project.folders if each.path == str(self.path))
