import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import pytest

from app.protocol import launch
from app.protocol.conversations import GetTranscript
from app.protocol.projects import CreateProject, GetHistory, SaveProject
from tests.support.installation import Installation
from tests.support.waiting import until

SETTINGS = """
[memory]
learn = false
[models.office]
base_url = "{}"
model = "scripted"
context_window = 200000
local = true
"""


@dataclass
class Shared:
    deskhand: Installation
    folder: Path
    id: str

    def ask(self, text="Please.", **options):
        return self.deskhand.ask(text, project=self.id, **options)

    def history(self):
        return self.deskhand.call(GetHistory(project=self.id))

    def write(self, name, text):
        """As the person does."""
        (self.folder / name).write_text(text)
        with launch.connect(self.deskhand.paths) as own:  # the model's thread does it too
            own.call(SaveProject(project=str(self.folder)), 60)

    def read(self, name):
        return (self.folder / name).read_text()

    def cards(self, task):
        entries = self.deskhand.call(GetTranscript(id=task.conversation)).entries
        return [Path(card.path) for entry in entries if entry.task == task.id for card in entry.files]

    def given_back(self):
        with closing(sqlite3.connect(self.deskhand.paths.database)) as database:
            until(lambda: not database.execute("SELECT * FROM task_checkouts").fetchall())
        return True


@pytest.fixture
def share(model):
    def make(deskhand, name, files, folder=None, forge=None, settings=""):
        deskhand.configure(settings + SETTINGS.format(model.url))
        folder = folder or deskhand.person / name
        folder.mkdir(parents=True)
        for path, content in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content.encode() if isinstance(content, str) else content)
        return Shared(deskhand, folder, deskhand.call(CreateProject(name=name, folder=str(folder), forge=forge)).id)

    return make
