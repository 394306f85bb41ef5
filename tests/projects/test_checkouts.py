import asyncio
import os
import shutil
import time

import pytest

from app.base.problem import Problem
from app.forge import pointers
from app.forge.git import git
from app.forge.terms import Breach
from app.projects.sync import disk
from app.projects.sync.files import PROGRAM
from app.projects.sync.presence import Emptied, Missing
from app.projects.sync.sending import Saving
from app.protocol.forge import Sieve
from tests.forge.clerk import Clerk, Link

pytestmark = pytest.mark.anyio

FILM = b"\0film" * 100_000


async def test_an_edit_at_the_very_moment_of_an_update_is_kept(desks, monkeypatch):
    ann, bob = await desks("Ann", "Bob", files={"a.txt": "1\n2\n3\n", "b.txt": "b\n"})
    await ann.write({"a.txt": "ann\n2\n3\n"}).sync()
    exchange = disk.exchange

    def overtaken(staged, target):
        monkeypatch.undo()
        target.write_text("1\n2\nbob\n")
        return exchange(staged, target)

    monkeypatch.setattr(disk, "exchange", overtaken)
    assert await bob.checkout.update() == []
    await bob.sync()
    assert bob.read()["a.txt"] == b"ann\n2\nbob\n"

    for text in ("c\n", "d\n"):  # the same size, and the same time by the disk's clock
        before = (bob / "b.txt").stat()
        bob.write({"b.txt": text})
        os.utime(bob / "b.txt", ns=(before.st_atime_ns, before.st_mtime_ns))
        assert [each.path for each in (await bob.sync()).change.files] == ["b.txt"]


async def test_a_file_that_is_open_in_office_waits_and_has_one_copy_however_often_it_is_saved(desks):
    ann, bob = await desks("Ann", "Bob", files={"Quarterly.docx": "\0old", "gone.ods": "\0"})
    bob.write({"~$arterly.docx": "lock", ".~lock.gone.ods#": "lock"})
    await ann.write({"Quarterly.docx": "\0ann", "gone.ods": None}).sync()
    assert {each.rule for each in (await bob.sync()).left_out} == {"in-use"}
    assert (bob.read()["Quarterly.docx"], bob.read()["gone.ods"]) == (b"\0old", b"\0")

    for text in ("\0bob 1", "\0bob 2"):
        await bob.write({"Quarterly.docx": text}).sync()
    await bob.write({"~$arterly.docx": None, ".~lock.gone.ods#": None}).sync()
    assert sorted(bob.read().values()) == [b"\0ann", b"\0bob 2"]


async def test_links_lead_nothing_out_and_nothing_in(desks, tmp_path):
    ann, bob = await desks("Ann", "Bob", files={"docs/a.txt": "a\n", "b.txt": "b\n"})
    (outside := tmp_path / "outside").mkdir()
    (outside / "secret.txt").write_text("secret")
    shutil.rmtree(bob / "docs")
    (bob / "docs").symlink_to(outside)
    (bob / "leak.txt").symlink_to("../../outside/secret.txt")
    (bob / "inside.txt").symlink_to("b.txt")
    os.mkfifo(bob / "pipe")
    await ann.write({"docs/new.txt": "new\n", "docs/secret.txt": "overwritten"}).sync()

    saved = await bob.sync()
    await ann.sync()
    assert {each.path for each in saved.left_out if each.rule == "link"} == {"docs", "leak.txt"}
    assert {path.name: path.read_text() for path in outside.iterdir()} == {"secret.txt": "secret"}
    assert set(ann.read()) == {"docs/a.txt", "docs/new.txt", "docs/secret.txt", "b.txt", "inside.txt"}
    assert str((ann / "inside.txt").readlink()) == "b.txt"


async def test_a_folder_that_is_gone_or_emptied_deletes_nothing(desks):
    files = {f"old/{number}.txt": f"{number}\n" for number in range(30)}
    (ann,) = await desks("Ann", files={**files, "keep.txt": "keep\n"})
    away = ann.path.rename(ann.path.with_name("away"))
    ann.path.mkdir()  # as a disk's mount point is
    with pytest.raises(Missing):
        await ann.save()
    ann.path.rmdir()
    away.rename(ann.path)

    shutil.rmtree(ann / ".deskhand")
    (ann / "old").rename(ann / "new")
    assert len((await ann.sync()).change.files) == 60
    shutil.rmtree(ann / "new")
    with pytest.raises(Emptied, match="30 of the project's 31"):
        await ann.sync()
    with pytest.raises(Emptied, match="All of"):
        await ann.write({"keep.txt": None}).save()
    assert len(await ann.checkout.bring_back([""])) == len(ann.read()) == 31
    await ann.write(dict.fromkeys(ann.read())).checkout.send(Saving(emptied=True))
    assert ann.store.snapshot.files == {}


async def test_what_does_not_fit_is_known_before_it_is_sent(desks):
    (ann,) = await desks("Ann", file_mb=1, project_mb=0.6)
    saved = await ann.write({"huge": bytes(2**21), "one": FILM, "two": FILM + b"2", "a": "a", "A": "b"}).sync()
    rules = {each.path: each.rule for each in saved.left_out}
    assert rules == {"huge": "file-size", "two": "project-size", "a": "name-twin"}
    assert set(ann.store.snapshot.files) == {"one", "A"}
    (ann / "one").rename(ann / "one?")
    await ann.write({"two": None}).sync()
    assert set(ann.store.snapshot.files) == {"one", "A"}


async def test_an_agent_has_pointers_that_it_can_move_and_fetch(desks):
    files = {"film.mp4": FILM, "other.mp4": FILM + b"2", "letter.docx": b"PK\0small", "a.txt": "a\n"}
    (ann,) = await desks("Ann", files=files)
    (agent,) = await desks("Agent", task="task")
    assert pointers.parsed(agent.read()["film.mp4"]).size == len(FILM)
    assert await agent.checkout.pointers() == {"film.mp4": len(FILM), "other.mp4": len(FILM) + 1}
    assert agent.read()["letter.docx"] == b"PK\0small"

    (agent / "film.mp4").rename(agent / "moved.mp4")
    await agent.checkout.fetch(["moved.mp4"])
    assert agent.read()["moved.mp4"] == FILM
    shutil.copy(agent / "other.mp4", agent / "copy.mp4")
    pointer = agent.read()["other.mp4"]
    with pytest.raises(Breach, match=r"other\.mp4: It was only a pointer"):
        await agent.write({"other.mp4": pointer + b"more"}).save("Spoilt")
    first = await agent.write({"other.mp4": pointer}).save("Tidied", key="one")
    assert (await agent.write({"a.txt": "later\n"}).save("Tidied", key="one")).change == first.change

    await ann.write({"about pointers.txt": pointer}).sync()
    await agent.checkout.update()
    await agent.checkout.fetch(["."])
    moved = {"moved.mp4": FILM, "copy.mp4": FILM + b"2", "other.mp4": FILM + b"2", "about pointers.txt": pointer}
    assert moved.items() <= ann.read().items() and moved.items() <= agent.read().items()
    assert list(await agent.checkout.changed()) == ["a.txt"]


async def test_what_a_power_cut_spoilt_in_an_agents_checkout_comes_again_and_is_no_edit(desks, monkeypatch):
    files = dict.fromkeys(["cut", "zeroed", "edited", "whole"], b"some words\n")
    await desks("Ann", files=files)
    (agent,) = await desks("Agent", task="task")
    assert not await agent.checkout.mend()
    placed = (agent / "zeroed").stat()
    agent.write({"cut": "", "zeroed": bytes(placed.st_size), "edited": "the agent's\n"})
    os.utime(agent / "zeroed", ns=(placed.st_atime_ns, placed.st_mtime_ns))
    monkeypatch.setattr("psutil.boot_time", time.time)
    assert await agent.checkout.mend()
    await agent.checkout.update()
    assert agent.read() == {**files, "edited": b"the agent's\n"} and [*await agent.checkout.changed()] == ["edited"]


async def test_what_is_local_only_stays_here_from_the_moment_it_is_marked(desks):
    ann, bob = await desks("Ann", "Bob", files={"pay/list.txt": "old\n"})
    ann.local_only.append(ann / "pay")
    saved = await ann.write({"pay/list.txt": "secret\n", "pay/new.txt": "secret\n", "open.txt": "open\n"}).save()
    assert {it.path: it.rule for it in saved.left_out} == dict.fromkeys(["pay/list.txt", "pay/new.txt"], "local-only")
    await bob.write({"pay/list.txt": "bob\n"}).sync()
    await ann.sync()
    assert bob.read() == {"pay/list.txt": b"bob\n", "open.txt": b"open\n"}
    assert ann.read()["pay/list.txt"] == b"secret\n"


async def test_closing_a_checkout_ends_its_transfer(desks):
    ann, bob = await desks("Ann", "Bob")
    await ann.write({"film.mp4": FILM}).sync()
    began = asyncio.Event()

    async def endless(*_):
        began.set()
        await asyncio.Future()

    bob.store.remote.download = endless
    update = asyncio.create_task(bob.checkout.update())
    await began.wait()
    await bob.checkout.close()
    with pytest.raises(Problem, match="no longer synced"):
        await update
    assert bob.read() == {}


async def test_erasing_leaves_nothing_in_a_store_and_spares_unsaved_work(desks):
    ann, bob = await desks("Ann", "Bob", files={"secret.txt": "the secret\n", "a.txt": "1\n2\n3\n"})
    secret = bob.store.snapshot.files["secret.txt"].blob
    (bob.store.derived / "index").write_text("the secret")
    bob.write({"a.txt": "1\n2\nbob\n"})
    await ann.write({"a.txt": "ann\n2\n3\n"}).sync()
    await ann.store.remote.erase("secret.txt")

    await bob.sync()
    assert bob.read() == {"a.txt": b"ann\n2\nbob\n"}
    assert bob.erasures == [bob.store] and not [*bob.store.derived.iterdir()]
    assert secret not in git(bob.store.folder / "git", "cat-file", "--batch-all-objects", "--batch-check").decode()


@pytest.mark.parametrize("since", [0, 3])
async def test_what_a_forge_lost_by_going_back_to_a_backup_is_saved_again(desks, tmp_path, since):
    (ann,) = await desks("Ann", files={"a.txt": "old\n", "same.txt": "same\n"})
    forge, backup = tmp_path / "forge", tmp_path / "backup"

    async def restarted(work):
        await desks.forge.close()
        work()
        desks.forge.__init__(forge, desks.forge._person, parse=False)

    await restarted(lambda: shutil.copytree(forge, backup))
    await ann.write({"a.txt": "new\n", "b.txt": "only here\n"}).sync()
    await restarted(lambda: (shutil.rmtree(forge), backup.rename(forge)))
    (bob,) = await desks("Bob")
    for number in range(since):
        await bob.write({"bob.txt": str(number)}).sync()

    await ann.checkout.update()
    await ann.sync()
    await bob.sync()
    assert {b"new\n", b"only here\n", b"same\n"} <= {*bob.read().values()} and len(bob.read()) == 4 + bool(since)


async def test_the_work_of_stock_git_is_kept_and_its_attributes_name_exactly_the_pointers(desks, tmp_path):
    large = {"a.docx": "\0a", "b.docx": "\0b", "odd [1] #!é.dat": "\0", "big.csv": "x\n" * 9000, "no ending": "\0"}
    (ann,) = await desks("Ann", files={**large, "plain.docx": "text", "small.csv": "x\n", "sub/no ending": "text"})
    clerk = Clerk(ann.store.remote, tmp_path / "clerk")
    own = "*.svg filter=lfs diff=lfs merge=lfs -text\n"
    theirs = {"link.csv": Link("small.csv"), "deep/.gitattributes": "*.txt filter=lfs\n", "Start.lnk": "x"}
    await clerk.save({**theirs, ".gitattributes": (await clerk.files())[".gitattributes"] + own, ".DS_Store": "x"})
    ann.write({"run.sh": "#!/bin/sh\n", "logo.svg": "<svg/>", "deep/a.txt": "a\n"})
    (ann / "run.sh").chmod(0o755)

    assert [each.path for each in (await ann.sync()).left_out] == ["Start.lnk"]
    (bob,) = await desks("Bob")
    await bob.write({"run.sh": "echo\n"}).sync()
    assert bob.store.snapshot.files["run.sh"].mode == PROGRAM and os.access(bob / "run.sh", os.X_OK)
    assert not {".gitattributes", "deep/.gitattributes", "Start.lnk", ".DS_Store"} & {*bob.read()}
    assert bob.read()["link.csv"] == b"x\n" and bob.read()["logo.svg"] == b"<svg/>"
    assert ".gitattributes" not in str(await bob.store.history.changes(Sieve()))

    files = await clerk.files()
    assert own in files[".gitattributes"] and "Start.lnk" in files
    git(clerk.folder, "read-tree", clerk.base)
    said = git(clerk.folder, "check-attr", "--cached", "-z", "filter", "--", *files).decode().split("\0")
    named = {path for path, value in zip(said[::3], said[2::3], strict=False) if value == "lfs"}
    assert (
        named == {path for path in files if pointers.parsed(files[path].encode())} == {*large, "logo.svg", "deep/a.txt"}
    )
