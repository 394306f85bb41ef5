import os
import random

import pytest

from app.forge import contract, transfer
from app.forge.cell import checks, rewriting
from app.forge.cell.large import Large
from app.forge.cell.pushes import Pushes
from app.forge.cell.shelf import Shelf
from app.forge.terms import Breach, Limits, NotAllowed, StaleBase, Unreachable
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
        for step in range(45):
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
