"""A person who uses every feature, and leaves a word of their own in each."""

import io
import json

from PIL import Image

from app.protocol.connectors import SetSecrets
from app.protocol.conversations import Ask, Attachment
from app.protocol.documents import PreparePicture
from app.protocol.grants import GrantFolder
from app.protocol.items import Change, ChangeItem
from app.protocol.memory import ErasePage, WritePage
from app.protocol.projects import SearchProject
from app.protocol.schedules import AddSchedule, Job, RunSchedule, Timing
from app.protocol.signals import ReadSignals
from tests.support.directives import Directed
from tests.support.mail_gmail import GmailMail
from tests.support.mail_servers import letter
from tests.support.meetings import Office
from tests.support.minutes import action, taking_minutes
from tests.support.model import call, calls
from tests.support.projects import Folder
from tests.support.team import propose


class Life:
    def __init__(self, team: Directed, mark):
        self.team, self.deskhand, self.model, self.mark = team, team.deskhand, team.model, mark
        self.words = set()
        """All that an export must hold."""
        self.folder = self.deskhand.files / f"desk-{len(list(self.deskhand.files.iterdir()))}"
        self.folder.mkdir()

    def word(self, feature):
        self.words.add(word := self.mark + feature)
        return word

    def ask(self, *replies, text="Please.", **options):
        self.model.script(*replies)
        task = self.deskhand.ask(text, **options)
        assert not self.model.replies and task.state in ("done", "waiting"), task
        return task

    def works(self):
        """Chat, files, undo, grants, schedules, projects and memory."""
        deskhand, word = self.deskhand, self.word
        (self.folder / "old.txt").write_text(word("overwritten"))
        (attached := self.folder / "letter.txt").write_text(f"{word('attached')} " + "Filler words. " * 900)
        (granted := self.folder / word("granted")).mkdir()
        deskhand.call(GrantFolder(path=str(granted)))
        write = call("write_file", path="old.txt", content=word("written"))
        self.ask(write, word("answer"), text=word("question"), files=[attached], folder=str(self.folder))

        job = Job(text=word("schedule"), folder=str(granted))
        schedule = deskhand.call(AddSchedule(timing=Timing(when="in 20 days"), job=job, trial=False))
        self.model.script(word("run"))
        deskhand.wait(deskhand.call(RunSchedule(id=schedule.id)))

        files = {"plan.md": word("firstversion"), "scan.bin": b"\0" + word("binary").encode() + bytes(2**21)}
        self.project = Folder.create(deskhand, word("project"), files)
        self.project.write({"plan.md": word("secondversion")}).save(word("savemessage"))
        for path, text in (("about-me.md", word("memory")), ("gone.md", f"{self.mark}forgotten")):
            deskhand.call(WritePage(path=path, text=text))
        deskhand.call(ErasePage(path="gone.md"))
        self.item = self.team.add(word("item"))

    def does_all_else(self):
        deskhand, word, team = self.deskhand, self.word, self.team
        project = str(self.project)
        assert self.project.call(SearchProject, query=word("secondversion"), patience=60)
        deskhand.call(WritePage(project=project, path="notes.md", text=word("projectmemory")))
        task = self.ask(call("write_file", path="draft.md", content=word("checkout")), "Done.", project=project)
        aside = deskhand.person / f".local/share/deskhand-checkouts/{deskhand.paths.scope}-copies"
        deskhand.file(aside / task.conversation / f"Copies-{task.id}/draft.md", word("unsaved"))

        Image.new("RGB", (40, 40), "red").save(image := io.BytesIO(), "PNG")
        self.picture = deskhand.call(PreparePicture(image=image.getvalue()))
        capture = Attachment(kind="text", name="Capture", text=word("capture"), picture=self.picture)
        deskhand.wait(deskhand.call(Ask(text="What is it?", attachments=[capture])))
        (report := self.folder / "report.txt").write_text(f"The {word('summarised')} report is due.")
        assert deskhand.summarize(report).state == "done"
        self.ask(call("remember", fact=f"The {word('summarised')} report is due."), "Done.", files=[report])
        self.ask(call("run_command", command=f"echo {word('card')}"))

        with GmailMail() as mailbox:
            mailbox.deliver(letter("anna@example.com", word("subject"), word("mail")))
            mailbox.connect(deskhand)
            self.ask(calls(call("search_mail"), call("read_mail", mail=word("subject"))), "Done.")
        deskhand.call(SetSecrets(name="notes", secrets={"token": f"{self.mark}token"}))

        deskhand.call(ChangeItem(id=self.item.id, change=Change(comment=word("comment"))))
        team.tracker.inside(propose, team.add(word("proposal")))
        team.reaches(team.add(word("assigned"), team.agent(word("agent"))), "done")
        team.run(conventions=[word("convention")])
        said = {"type": "message", "user": "U01", "text": f"Always ask {self.mark}signal", "ts": "1798700000.0001"}
        deskhand.file(self.folder / "export/general/2026-12-31.json", json.dumps([said]))
        deskhand.wait(deskhand.call(ReadSignals(export=str(self.folder / "export"))))

        promise = f"I will book the {word('meeting')} room."
        self.model.otherwise = taking_minutes([], [action(f"Book the {word('meeting')} room", promise, "Mei Chen")])
        office = Office.__new__(Office)
        office.deskhand = deskhand
        assert office.follow_up(lines=[("Mei Chen", promise), ("Li Wei", "Thank you.")]).state == "waiting"
