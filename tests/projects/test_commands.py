import io
import os
import signal
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

import docx
import pytest

from app.base.problem import Problem
from app.daemon import views
from app.forge import embedded
from app.forge.cell.cell import Cell
from app.projects.sync.checkout import Checkout
from app.projects.sync.disk import Disk
from app.projects.sync.notes import Notes
from app.protocol import projects as wire
from app.protocol.client import Disconnected
from app.protocol.grants import MarkLocal
from tests.support.projects import BY_HAND, Folder
from tests.support.waiting import until


def letter(text):
    document, content = docx.Document(), io.BytesIO()
    document.add_paragraph(text)
    document.save(content)
    return content.getvalue()


def plainly(told=None):
    """In the daemon: it starts no parsers, which nothing here needs, and its notifications go into a file."""
    embedded.EmbeddedForge = partial(embedded.EmbeddedForge, parse=False)
    if told:
        told.touch()
        views._notify = lambda title, body: told.write_text(f"{told.read_text()}{title}: {body}\n")


def test_a_person_shares_saves_compares_and_goes_back_by_commands(deskhand):
    deskhand.configure(BY_HAND)
    deskhand.start(partial(plainly, told := deskhand.home / "told"))
    project = partial(deskhand.run, "project")
    one, two = Folder(deskhand, deskhand.files / "new/one"), Folder(deskhand, deskhand.files / "two")
    project("create", "Tender 招标", "new/one")
    one.write({"offer.docx": letter("The price is 10."), "notes.txt": "a\nb\nc\n"})
    assert "Saved as change 1: First draft" in project("save", "new/one", "-m", "First draft").stdout
    two.write({"mine.txt": "mine\n", "notes.txt": "a\nb\nc\n"})
    project("clone", "tender 招标", two)
    assert set(two.read()) == {"offer.docx", "notes.txt", "mine.txt"}

    two.write({"offer.docx": letter("The price is 30."), "notes.txt": "a\nb\nC\n"})
    one.write({"offer.docx": letter("The price is 20."), "notes.txt": "A\nb\nc\n"}).save("Dearer")
    (clash,) = deskhand.json("project", "sync", two)["clashes"]
    until(lambda: one.read() == two.read())
    assert one.read()["notes.txt"] == b"A\nb\nC\n" and clash["other"].startswith("offer (conflict ")
    assert deskhand.call(wire.ListProjects())[0].clashes == 1 and one.call(wire.ListClashes)[0].first_by
    assert "-The price is 20.\n+The price is 30." in project("clashes", one, "offer.docx").stdout
    project("clashes", one, "new/one/offer.docx", "--keep", "other")
    assert set(two.read()) == {"offer.docx", "notes.txt", "mine.txt"} and not one.call(wire.ListClashes)
    assert "-The price is 10.\n+The price is 30." in one.call(wire.Compare, path="offer.docx", old=1).diff
    copy = Path(one.call(wire.CopyVersion, path="notes.txt", number=1))
    assert (copy.name, copy.read_text()) == ("notes.txt", "a\nb\nc\n")

    for _ in range(2):
        one.call(wire.TakeBack, number=2)
    assert "mine.txt" not in two.read() and len(one.history()) == 6
    two.write({"unsaved.txt": "unsaved\n"})
    project("restore", one, "--to", "1")
    assert set(one.read()) == {"offer.docx", "notes.txt"} and two.read()["notes.txt"] == b"a\nb\nc\n"
    one.call(wire.Restore, paths=["unsaved.txt"])
    assert two.read()["unsaved.txt"] == b"unsaved\n"
    log = deskhand.json("project", "log", "Tender 招标", "notes.txt")
    assert [each["number"] for each in log] == [8, 4, 3, 1]
    done = {line["tool"] for line in deskhand.audit() if line["approved_by"] == "own command"}
    assert {"create_project", "clone_project", "save_project", "settle_clash", "restore_project"} <= done

    (one.write({"run.sh": "#!/bin/sh\n"}) / "run.sh").chmod(0o755)
    (one / "link.txt").symlink_to("notes.txt")
    one.save()
    one.call(wire.TakeBack, number=one.write({"run.sh": None, "link.txt": None}).save().change.number)
    assert os.access(two / "run.sh", os.X_OK) and (two / "link.txt").is_symlink()

    refused = one.write({"what?.txt": "x", "fine.txt": "x"}) and project("save", one, "-m", "More", status=1)
    assert "what?.txt: " in refused.stderr and "(rule: name-character)" in refused.stderr
    assert "fine.txt" not in two.read()

    assert (
        told.read_text() == "A clash in Tender 招标: Two versions of offer.docx were kept. Choose one under Projects.\n"
    )
    deskhand.call(wire.StopSyncing(folder=str(two)))
    project("delete", one, status=3)
    one.call(wire.DeleteProject)
    assert deskhand.call(wire.ListProjects(fresh=True)) == []
    assert one.read()["notes.txt"] == two.read()["notes.txt"] and not (one / ".deskhand").exists()


def test_a_name_means_its_project_even_beside_a_folder_of_that_name_in_another(deskhand, tmp_path):
    deskhand.configure(BY_HAND)
    deskhand.start(plainly)
    Folder(deskhand, deskhand.files).write({"Budget/sums.txt": "1\n"})
    deskhand.run("project", "create", "Tender", ".")
    deskhand.run("project", "create", "Budget", tmp_path / "elsewhere")

    deskhand.run("memory", "write", "Facts", "--project", "Budget", input="- The sums are net.\r\n")
    assert deskhand.json("memory", "show", "Facts", "--project", "Budget") == "- The sums are net.\n"
    assert deskhand.json("memory", "list", "--project", "./Budget") == []

    deskhand.run("project", "delete", "Budget", "--yes")
    assert [each["name"] for each in deskhand.json("project", "list")] == ["Tender"]
    assert [each["files"][0]["path"] for each in deskhand.json("project", "log", "./Budget")] == ["Budget/sums.txt"]


def test_folders_sync_by_themselves_and_keep_what_must_stay(deskhand):
    deskhand.configure("[projects]\nquiet_seconds = 0.2\n")
    deskhand.start(partial(plainly, told := deskhand.home / "told"))
    one = Folder.create(deskhand, "Plans", {"a.txt": "a\n"})
    two = Folder.clone(deskhand, "Plans", "two")
    litter = ("~$a.docx", ".~lock.a.odt#", ".DS_Store", "x/Thumbs.db", "film.crdownload", "code/.git/config")
    one.write(dict.fromkeys([*litter, ".ssh/id_rsa", "vault.kdbx", "b.txt", "code/main.py"], "x") | {"aux.txt": "aux"})
    until(lambda: set(two.read()) == {"a.txt", "b.txt", "code/main.py"})
    until(lambda: one.state().state == "synced")
    left_out = {each.path: each.rule for each in one.state().left_out}
    assert left_out == {".ssh/id_rsa": "keys", "vault.kdbx": "keys", "aux.txt": "device-name"}
    until(lambda: told.read_text().startswith("Plans: aux.txt not synced: Windows"))
    assert one.history()[0].message == "Added b.txt and main.py"
    assert [line["targets"] for line in deskhand.audit() if line["approved_by"] == "synced folder"] == [
        ["b.txt", "code/main.py"]
    ]

    deskhand.run("stop")
    deskhand.disconnect()
    two.write({"while stopped.txt": "x"})
    deskhand.start(plainly)
    until(lambda: "while stopped.txt" in one.read())

    moved = Folder(deskhand, two.path.rename(deskhand.files / "moved")).write({"a.txt": "moved\n"})
    with pytest.raises(Problem, match="Nothing was deleted"):
        two.sync()
    assert two.state().state == "stopped"
    one.write({"b.txt": None}).sync()
    Folder.clone(deskhand, "Plans", "moved")
    assert moved.read() == {"a.txt": b"moved\n", "code/main.py": b"x", "while stopped.txt": b"x"}
    assert len(deskhand.call(wire.ListProjects())[0].folders) == 2

    (private := deskhand.files / "private/pay").mkdir(parents=True)
    deskhand.call(MarkLocal(path=str(private)))
    places = {
        one / "code": "inside each other",
        deskhand.person: "all of your own",
        deskhand.home / "x": "own data",
        private.parent: "local only",
        deskhand.person / ".config/autostart": "start by themselves",
        one / "a.txt": "is a file",
    }
    for place, words in places.items():
        with pytest.raises(Problem, match=words):
            deskhand.call(wire.CreateProject(name="Other", folder=str(place)))
    assert len(deskhand.call(wire.ListProjects(fresh=True))) == 1


def die_at(boundary):
    """After any step of Bob's save that lasts: a note, the push, or a file's being put in its place."""
    passed, armed, send = count(), [], Checkout.send

    def arming(checkout, saving):
        armed.extend(["Bob"] * saving.message.startswith("Bob"))
        return send(checkout, saving)

    def reach():
        if armed and next(passed) == boundary:
            os.kill(os.getpid(), signal.SIGKILL)

    def dying(method):
        def step(*arguments, **more):
            result = method(*arguments, **more)
            if any(arguments[1:]) or more:
                reach()
            return result

        return step

    Checkout.send, Notes.write, Cell.push = arming, dying(Notes.write), dying(Cell.push)
    plainly()
    Disk.place, Disk.take_away = dying(Disk.place), dying(Disk.take_away)


def test_a_kill_at_any_step_of_a_save_doubles_nothing_and_loses_nothing(deskhand):
    deskhand.configure(BY_HAND)
    deskhand.start(partial(die_at, 0))
    ann = Folder.create(deskhand, "Plans", {"list.txt": "top\nmiddle\nend\n"})
    bob = Folder.clone(deskhand, "Plans", "bob")
    for boundary in count():
        bob.write({"list.txt": bob.read()["list.txt"].decode() + f"bob {boundary}\n", f"{boundary}.bin": "\0bob"})
        ann.write({"list.txt": f"ann {boundary}\n" + ann.read()["list.txt"].decode(), f"{boundary}.bin": "\0ann"})
        ann.save(f"Ann {boundary}")
        with suppress(Disconnected):
            bob.save(f"Bob {boundary}")
            break
        deskhand.close()
        bob.write({"list.txt": bob.read()["list.txt"].decode().replace(f"bob {boundary}\n", f"Bob {boundary}\n")})
        deskhand.start(partial(die_at, boundary + 1))
        bob.sync()
        ann.sync()
        rows = [*(f"ann {n}" for n in range(boundary, -1, -1)), "top", "middle", "end"]
        assert ann.read()["list.txt"].decode().splitlines() == [*rows, *(f"Bob {n}" for n in range(boundary + 1))]
        assert ann.read() == bob.read() and len(ann.read()) == 1 + 2 * (boundary + 1)
        assert [each.message for each in ann.history()].count(f"Bob {boundary}") == 1
    assert boundary > 6
