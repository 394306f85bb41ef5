import os
import random
from datetime import UTC, datetime, timedelta

import pytest

from app.forge import contract, transfer
from app.forge.cell import checks, rewriting
from app.forge.cell.large import Large
from app.forge.cell.pushes import Pushes
from app.forge.cell.shelf import Shelf
from app.forge.folder import Folder
from app.forge.storage import Link
from app.forge.terms import Breach, Limits, NotAllowed, Pointer, StaleBase, Unreachable
from app.projects.sync import attributes
from app.projects.sync.files import File
from tests.forge.bench import ACCESS, Bench

PATHS = ["a", "A", "a/b", "a/B", "a/b/c", "é", "e\u0301", "é/x y", "d/e/f", "d/g", "D/h"]


def before_first(monkeypatch, owner, name, meanwhile):
    original = getattr(owner, name)

    def once(*arguments):
        monkeypatch.setattr(owner, name, original)
        meanwhile()
        return original(*arguments)

    monkeypatch.setattr(owner, name, once)


@pytest.mark.parametrize("seed", range(int(os.environ.get("FORGE_SEEDS", 1))))
def test_any_run_of_saves_erasures_and_compactions_agrees_with_a_plain_list_of_changes(tmp_path, seed):
    chance, files, log = random.Random(seed), {}, []
    with Bench(tmp_path, Limits(compact_after=6, compact_keep=2)) as bench:
        for step in range(30):
            if log and chance.random() < 0.12 and (known := sorted({path for edits in log for path in edits})):
                bench.cell.erase(ACCESS, erased := chance.choice(known))
                *log, files = [
                    {path: text for path, text in each.items() if contract.fold(path) != contract.fold(erased)}
                    for each in (*log, {}, files)
                ]
                continue
            edits = {path: None for path in files if chance.random() < 0.25}
            kept = {path: text for path, text in files.items() if path not in edits}
            for path in chance.sample(PATHS, 2):
                # Git itself cannot hold a file and a folder of one name.
                if not any(
                    f"{a}/".startswith(f"{b}/")
                    for each in kept
                    if each != path
                    for a, b in ((path, each), (each, path))
                ):
                    edits[path] = kept[path] = f"{path} in step {step}"
            if contract.twin_violations(kept):
                with pytest.raises(Breach, match="name-twin"):
                    bench.save(edits)
            else:
                bench.save(edits)
                files = kept
                log.append(edits)
        assert bench.files() == files
        assert [
            {file.path: file.after and bench.cell.blob(ACCESS, file.after).decode() for file in change.files}
            for change in bench.ledger()
        ] == log
        state = bench.state()
        assert (state["files"], state["bytes"]) == (len(files), len("".join(files.values()).encode()))
        assert state["folded"] > 0
        bench.check_stores()


def test_pushes_that_land_during_compaction_or_erasing_are_kept(tmp_path, monkeypatch):
    with Bench(tmp_path, Limits(compact_after=3, compact_keep=1)) as bench:

        def late(edits):
            bench.refresh(clerk := bench.clerk())
            bench.push(clerk, edits)

        for at in range(3):
            bench.save({"hush.md": f"hush {at}"})
        before_first(monkeypatch, rewriting, "replay", lambda: late({"b": "late"}))
        bench.save({"a": "early"})
        assert (bench.state()["folded"], bench.files()) == (3, {"hush.md": "hush 2", "a": "early", "b": "late"})
        before_first(monkeypatch, rewriting, "replay", lambda: late({"hush.md": "hush again", "c": "later"}))
        bench.cell.erase(ACCESS, "hush.md")
        bench.cell.upkeep.settle()
        assert bench.files() == {"a": "early", "b": "late", "c": "later"}
        assert b"hush" not in bench.everything()
        bench.check_stores()


def test_an_erased_name_leaves_every_version_of_gitattributes_and_the_lines_for_other_files_stay(tmp_path, monkeypatch):
    def ours(*large):
        return attributes.written(b"*.md text\n", {path: File("", 1, "an oid") for path in large}).decode()

    hush, tracked = "pay/Bo [hush] 工资", "Bo[[:space:]]\\[hush\\][[:space:]]工资 filter=lfs\r\n"
    with Bench(tmp_path, Limits(compact_after=3, compact_keep=1)) as bench:
        scan = bench.large(b"\0scan")
        bench.save({"draft": scan, ".gitattributes": ours("draft")}, "A hush matter")
        bench.save({"draft": None, hush: scan, ".gitattributes": ours(hush)})
        bench.save({"draft": bench.large(b"\0another"), ".gitattributes": ours(hush, "draft")})
        bench.save({"pay/.gitattributes": f"{tracked}other filter=lfs\r\n"})
        late = {"plan": scan, ".gitattributes": ours(hush, "draft", "plan")}
        before_first(monkeypatch, rewriting, "replay", lambda: (bench.refresh(bench.own), bench.push(bench.own, late)))
        bench.cell.erase(ACCESS, hush)
        bench.cell.upkeep.settle()

        assert b"hush" not in bench.everything()
        files, versions = bench.files(), [None]
        assert (files[".gitattributes"], files["pay/.gitattributes"]) == (ours("draft", "plan"), "other filter=lfs\r\n")
        for file in (file for change in bench.ledger() for file in change.files if file.path == ".gitattributes"):
            assert (file.before, file.size) == (versions[-1], len(bench.cell.blob(ACCESS, file.after)))
            versions.append(file.after)
        assert bench.state()["bytes"] == len(files[".gitattributes"] + files["pay/.gitattributes"]) + 8 + 5
        bench.check_stores()


def test_a_push_under_way_is_not_accepted_past_an_erasure_or_a_removal(tmp_path, monkeypatch):
    def removed():
        raise NotAllowed("No longer a member")

    with Bench(tmp_path) as bench:
        bench.save({"hush.md": "hush", "a": "a"})
        with pytest.raises(NotAllowed):
            bench.push(bench.own, {"b": "b"}, again=removed)
        for step, name in (("_take", "hush.md"), ("_swap", "a")):
            before_first(monkeypatch, Pushes, step, lambda name=name: bench.cell.erase(ACCESS, name))
            with pytest.raises(StaleBase):
                bench.save({name: "hush, edited"}, key="same")
        assert bench.files() == {}
        assert b"hush" not in bench.everything()


@pytest.mark.parametrize(("owner", "step"), [(Pushes, "_take"), (checks, "check"), (Shelf, "admit")])
def test_a_push_whose_quarantine_an_erasure_sweeps_away_is_told_to_try_again(tmp_path, monkeypatch, owner, step):
    with Bench(tmp_path) as bench:
        bench.save({"a": "a"})
        before_first(monkeypatch, owner, step, lambda: Shelf(bench.shelf, 1).sweep({"live"}, erased=True))
        with pytest.raises(Unreachable, match="being erased"):
            bench.save({"b": "b"})
        assert bench.files() == {"a": "a"}
        before_first(monkeypatch, owner, step, lambda: Shelf(bench.shelf, 0).sweep({"live"}, erased=True))
        assert bench.save({"b": "begun since the erasure"}).number == 2


def test_an_upload_under_way_leaves_nothing_past_an_erasure_and_can_be_made_again(tmp_path, monkeypatch):
    with Bench(tmp_path) as bench:
        bench.save({"hush.md": "hush"})
        before_first(monkeypatch, Large, "_stored", lambda: bench.cell.erase(ACCESS, "hush.md"))
        with pytest.raises(Unreachable, match="being erased"):
            bench.large(b"\0hush")
        assert b"hush" not in bench.everything()
        assert bench.save({"again.bin": bench.large(b"\0hush")}).files[0].size == 5


def test_links_are_brief_and_what_one_brings_after_an_erasure_or_a_deletion_is_cleared(tmp_path, monkeypatch):
    now, objects = [datetime(2027, 1, 1, tzinfo=UTC)], Folder(tmp_path / "forge/objects")
    monkeypatch.setattr(Folder, "link", lambda _, key, *rest: Link(key, {}))

    def offered(*sizes):
        return bench.cell.large.batch(ACCESS, "upload", [Pointer(oid=f"{size:064}", size=size) for size in sizes])

    def left(*landing, minutes):
        for decision in landing:
            objects.put(decision.link.url, bench.own.folder / "HEAD")
        now[0] += timedelta(minutes=minutes)
        bench.cell.large.clear_strays()
        return [int(path.name) for path in (tmp_path / "forge/objects").glob("*/lfs/*")]

    with Bench(tmp_path, clock=lambda: now[0]) as bench:
        bench.save({"hush.md": "hush"})
        quick, slow, last = offered(10**7, 10**9, 1)
        assert [each.seconds for each in (quick, slow, last)] == [60, 100, 600]
        bench.cell.erase(ACCESS, "hush.md")
        assert left(quick, *offered(5), minutes=2) == [5]
        assert left(slow, minutes=180) == [5]
        bench.cell.drop(ACCESS.repository)
        assert left(last, minutes=24 * 60) == []
        assert bench.sql.all("SELECT oid FROM upload_links UNION SELECT oid FROM large_files") == []


def test_a_replaced_store_serves_its_readers_for_a_while_and_is_then_swept_with_what_crashes_left(tmp_path):
    with Bench(tmp_path, Limits(compact_after=2, compact_keep=1)) as bench:
        for at in range(2):
            bench.save({"a": str(at)})
        head, pack = bench.cell.snapshot(ACCESS, None)
        bench.save({"a": "2"})
        transfer.take_pack((reader := bench.clerk()).folder, pack)
        reader.base = head.commit
        assert (bench.state()["former"], reader.held()) == ("live", {"a": "1"})
        (bench.shelf / "scratch-0-crashed").mkdir()
        for path in bench.shelf.iterdir():
            os.utime(path, (0, 0))
        for at in range(2):
            bench.save({"b": str(at)})
        assert {path.name for path in bench.shelf.iterdir()} == {
            bench.state()[key] for key in ("live", "former", "archive")
        }
        bench.check_stores()


def test_packs_stay_few_and_a_lost_folder_is_named_and_not_swept(tmp_path):
    with Bench(tmp_path) as bench:
        for at in range(24):
            bench.push(bench.own, {f"{at}.txt": str(at)})
        bench.cell.upkeep.settle()
        assert len(list(bench.shelf.glob("live/pack/*.pack"))) == 1
        bench.check_stores()
        (bench.shelf / "live").rename(bench.shelf / "live-of-another-backup")
        for call in (bench.files, lambda: bench.save({"a": ""}), lambda: bench.cell.erase(ACCESS, "0.txt")):
            with pytest.raises(Unreachable, match="different backups"):
                call()
        assert [path.name for path in bench.shelf.iterdir()] == ["live-of-another-backup"]
