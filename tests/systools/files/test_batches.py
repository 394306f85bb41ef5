import json
import os
from types import SimpleNamespace

import pytest

from app.agent.context import KIT_TOKENS
from app.agent.guard import Guard
from app.agent.passages import tokens
from app.base import durable
from app.desktop.cloud import is_placeholder
from app.protocol.grants import ListLocal, MarkLocal
from app.systools.files.kit import tools
from app.systools.files.planning import Planner
from app.systools.files.selection import Period, Selection, add_matches
from tests.support.installation import tree
from tests.support.model import call
from tests.support.office.files import dated, sort_downloads
from tests.support.pdf import OFFICE_MOVE


def hollow(path):
    """It has a size and no bytes."""
    path.parent.mkdir(exist_ok=True)
    path.touch()
    os.truncate(path, 50_000)
    if path.stat().st_blocks:
        pytest.skip("this disk has no sparse files")


def test_downloads_is_sorted_with_one_card_that_lapses_if_the_list_changes(deskhand, model):
    with sort_downloads(deskhand) as scene:
        model.script(*scene.script)
        late = dated(deskhand.person / "Downloads/late.txt", "2026-06-01")
        task = deskhand.ask(scene.text)
        late.unlink()
        assert "late.txt" in task.question.calls[0].preview
        task = deskhand.answer(task, "once")
        (card,) = task.question.calls
        assert card.title == "Sort 10 files in Downloads by type and month" and task.question.choices == ["once", "no"]
        assert "To PDFs/2026-03 (2)\n    Invoice 2291.pdf\n    Lease (signed).PDF\n" in card.preview
        assert card.preview.endswith("Left alone\n    video.mp4.crdownload is not finished.")
        scene.check(deskhand.answer(task, "once"))


def test_sorting_leaves_what_is_in_use_and_overwrites_nothing(deskhand, do, names, tmp_path):
    for name in ("a.pdf", "A.PDF", "pdfs/a.pdf", "b.docx", ".~lock.b.docx#", "c.zip", "c.zip.part", "go.lnk", "x.bat"):
        deskhand.file(name, name)
    deskhand.file("Other", "a file with a folder's name")
    deskhand.file("d.png", "d")
    (deskhand.files / os.fsdecode(b"caf\xe9\n.txt")).touch()
    (deskhand.files / "Images").symlink_to(tmp_path)
    before = tree(deskhand.files)
    sort = call("sort_folder", by="type")
    first, again = do(sort, sort)
    assert names() == [
        ".~lock.b.docx#", "Docs/caf\udce9\n.txt", "Images", "Images (2)/d.png", "Other (2)/Other", "Other (2)/x.bat",
        "b.docx", "c.zip", "c.zip.part", "go.lnk", "pdfs/A (2).PDF", "pdfs/a (3).pdf", "pdfs/a.pdf",
    ]  # fmt: skip
    assert "b.docx is open in another program" in first and again == first and len(do.cards) == 1
    assert "a.pdf  →  a (3).pdf" in do.cards[0].preview and "caf??.txt" in do.cards[0].preview
    assert not deskhand.undo(do.task).left and tree(deskhand.files) == before


@pytest.mark.peer_fault(2)
def test_files_are_copied_renamed_moved_and_trashed_and_one_undo_takes_it_all_back(deskhand, do, names):
    for name, day in {"scan 2.jpg": "2026-01-31", "scan 10.jpg": "2026-02-01", "old [1].log": "2025-01-01"}.items():
        dated(deskhand.files / name, day)
    for name in ("work/a draft.txt", "work/deep/b draft.txt", "work/.hidden"):
        deskhand.file(name, name)
    before = tree(deskhand.files)
    copy = call("copy_files", paths=["work", "*.JPG"], to="backup")
    do(copy, copy, call("copy_files", paths="work/a draft.txt", to="a final.txt"))
    assert not do.cards and tree(deskhand.files / "backup/work").items() < tree(deskhand.files / "work").items()
    assert names("backup") == ["scan 10.jpg", "scan 2.jpg", "work/.hidden", "work/a draft.txt", "work/deep/b draft.txt"]
    assert not deskhand.undo(do.task).left and tree(deskhand.files) == before

    do(
        call("rename_files", paths="*.jpg", names="{date} trip {n}"),
        call("rename_files", paths="work/**", names="v1.0", replace="draft"),
        call("rename_files", paths=["work/deep", "work/a v1.0.txt"], names=["Deep", "Report v1.2"]),
        call("move_files", paths="*", to="2026/January", since="2026", before="2026-02"),
        call("trash_files", paths=["old [1].log", "work/Deep", "work/Deep/b v1.0.txt", "absent.txt"]),
    )
    assert names() == [
        "2026-02-01 trip 2.jpg", "2026/January/2026-01-31 trip 1.jpg", "work/.hidden", "work/Report v1.2.txt",
    ]  # fmt: skip
    assert [card.title for card in do.cards] == [
        *["Rename 2 files"] * 2,
        "Rename 1 file and 1 folder",
        "Put 1 file and 1 folder in the trash",
    ]
    assert "There is no" in do.cards[-1].preview
    assert not deskhand.undo(do.task).left and tree(deskhand.files) == before

    do(call("copy_files", paths="work", to="kept"))
    deskhand.file("kept/work/deep/mine.txt", "the person's")
    assert "changed afterwards" in deskhand.undo(do.task).left[0] and "work/deep/mine.txt" in names("kept")


def test_mistakes_are_named_and_change_nothing(deskhand, do):
    deskhand.file("a.txt", "a")
    deskhand.file("folder/b.txt", "b")
    before = tree(deskhand.files)
    mistakes = {
        "Nothing matches": call("trash_files", paths="*.pdf"),
        "is not a date": call("trash_files", paths="*", before="03/04/2026"),
        "Name between 1": call("trash_files", paths=[]),
        "is empty": call("trash_files", paths=[""]),
        "is not a folder": call("move_files", paths="folder", to="a.txt"),
        "cannot go into itself": call("copy_files", paths="folder", to="folder/in"),
        "such as a slash": call("rename_files", paths="a.txt", names="../b"),
        "but not {year}": call("rename_files", paths="a.txt", names="{year}"),
        "one name for each": call("rename_files", paths="*", names=["x", "y"]),
        "There is no folder": call("sort_folder", folder="absent"),
    }
    assert all(words in result for words, result in zip(mistakes, do(*mistakes.values()), strict=True))
    assert tree(deskhand.files) == before


@pytest.mark.peer_fault(2)
def test_a_placeholder_is_never_taken_for_the_file(deskhand, do, names):
    hollow(deskhand.files / "a.pdf")
    hollow(deskhand.files / "cloud/b.pdf")
    deskhand.file(".c.pdf.icloud", "stub")
    before = tree(deskhand.files)
    results = do(
        *(call(tool, paths="*", to="out") for tool in ("copy_files", "move_files", "zip_files")),
        call("trash_files", paths=["a.pdf", "cloud", "c.pdf"]),
        call("sort_folder"),
        call("move_file", path="cloud", to="out/"),
        call("trash_file", path="a.pdf"),
        call("trash_file", path="c.pdf"),
        call("find_files", name="c.pdf"),
        call("search_files", query="anything"),
    )
    assert all("online only" in each for each in results), results
    assert tree(deskhand.files) == before
    do(call("copy_files", paths=str(deskhand.file("in/c.pdf", "other")), to="."))
    assert "c (2).pdf" in names()
    plain = {"st_mode": 0o100644, "st_size": 5}
    for marks in ({"st_file_attributes": 0x400020}, {"st_file_attributes": 0x1000}, {"st_flags": 0x40000000}):
        assert is_placeholder(deskhand.files / "in/c.pdf", SimpleNamespace(**plain, **marks))
    assert not is_placeholder(deskhand.files / "in/c.pdf", SimpleNamespace(**plain, st_blocks=0))


def test_a_batch_neither_reaches_keys_nor_plants_a_hook_nor_leaves_the_folder(deskhand, model, do, names, tmp_path):
    for name in ("a.txt", "id_rsa", "home/.ssh/key", "bin/ls", "../outside/private.txt"):
        deskhand.file(name, "x")
    (deskhand.files / "way out").symlink_to(tmp_path / "outside")
    os.link(deskhand.paths.settings, deskhand.files / "twin.txt")
    before = tree(deskhand.files)
    for asked in (
        call("copy_files", paths="a.txt", to=".bashrc"),
        call("copy_files", paths="a.txt", to="run.bat"),
        call("copy_files", paths="bin", to=".local"),
        call("copy_files", paths="a.txt", to="../outside"),
        call("copy_files", paths="way out/*", to="here"),
        call("zip_files", paths="../outside/no such*"),
        call("rename_files", paths="a.txt", names="a.desktop", replace="a.txt"),
        call("find_files", folder="way out"),
    ):
        model.script(asked)
        task = deskhand.ask(folder=str(deskhand.files))
        assert deskhand.answer(task, "no").state == "done" and tree(deskhand.files) == before, asked
    refused = do(call("copy_files", paths="a.txt", to=".ssh/"), call("rename_files", paths="bin/ls", names="id_rsa"))
    assert all("keys" in each for each in refused)
    do(call("copy_files", paths=["*", "*/*.txt", "home"], to="out"))
    assert names("out") == ["a.txt", "bin/ls"] and "home holds keys" in model.results[0]


def test_what_is_local_only_stays_hidden_or_takes_its_mark_along(deskhand, model, do, names):
    for name in ("a.txt", "b.txt", "work/pay/Anna.txt"):
        deskhand.file(name, name)
    deskhand.call(MarkLocal(path=str(deskhand.files / "work/pay")))
    results = do(call("find_files"), call("copy_files", paths="**/*.txt", to="out"), call("sort_folder"))
    assert "Anna" not in str(results) and "local only" in results[0] and not do.task.local_only
    assert names("out") == ["a.txt", "b.txt"]
    deskhand.configure(f'[models.here]\nbase_url = "{model.url}"\nmodel = "m"\nlocal = true\ncontext_window = 32000')
    do(call("zip_files", paths="work"), call("unzip_file", path="work.zip"), call("copy_files", paths="work", to="out"))
    marked = {os.path.relpath(each.path, deskhand.files) for each in deskhand.call(ListLocal())}
    assert do.task.local_only and marked == {"work/pay", "work.zip", "work (2)", "out/work"}


def test_a_failure_halfway_says_what_was_done(deskhand, do, names, small_disk):
    for name, size in {"a.txt": 10, "b.txt": 2**21, "c.txt": 10}.items():
        deskhand.file(name, "x" * size)
    before = tree(deskhand.files)
    (result,) = do(call("move_files", paths="*.txt", to="disk"))
    assert result.startswith("Moved 2 files") and "Not done (1):\n    b.txt: No space left" in result
    assert names() == ["b.txt", "disk/a.txt", "disk/c.txt"]
    assert not deskhand.undo(do.task).left and tree(deskhand.files) == before


@pytest.mark.parametrize("rename", [durable.rename_new, durable._reserve_and_rename])
def test_a_rename_itself_refuses_a_name_that_has_just_been_taken(tmp_path, rename):
    for name in ("file", "other file"):
        (tmp_path / name).write_text(name)
    for name in ("folder", "other folder"):
        (tmp_path / name).mkdir()
    for name in ("file", "folder"):
        with pytest.raises(FileExistsError):
            rename(tmp_path / name, tmp_path / f"other {name}")
        rename(tmp_path / name, tmp_path / f"new {name}")
    assert {each.name: each.is_file() and each.read_text() for each in tmp_path.iterdir()} == {
        "new file": "file", "other file": "other file", "new folder": False, "other folder": False,
    }  # fmt: skip


def test_files_are_found_by_name_type_date_size_and_content(deskhand, do):
    dated(deskhand.files / "2026/Re\u0301sume\u0301 Anna.txt", "2026-03-01", "Ten years in\nlogistics")
    dated(deskhand.files / "合同.docx", "2026-02-28", "x" * 3_000_000)
    dated(deskhand.person / "Desktop/note.txt", "2026-01-01")
    deskhand.file("move.pdf", OFFICE_MOVE)
    for number in range(900):
        deskhand.file(f"many/picture number {number}.png", "")
    searches = [
        ({"name": "anna RÉSUMÉ"}, "Anna.txt (22 bytes, 2026-03-01)"),
        ({"type": "Word", "before": "2026-03"}, "合同.docx"),
        ({"min_mb": 2}, "合同.docx (3.0 MB"),
        ({"since": "2026-03-01", "before": "2026-03-02"}, "Anna.txt"),
        ({"containing": "years in LOGISTICS", "type": "txt, pdf"}, "…Ten years in logistics…"),
        ({"containing": "240,000", "name": "*.pdf"}, "move.pdf"),
        ({"folder": "desktop"}, "Desktop/note.txt"),
    ]
    *results, many = do(*(call("find_files", **asked) for asked, _ in searches), call("find_files", type="photos"))
    for (asked, words), result in zip(searches, results, strict=True):
        assert result.startswith("Found 1 ") and words in result, (asked, result)
    assert many.startswith("Found 900 ") and f"[{902 - len(many.splitlines())} more" in many and len(do.cards) == 1


def test_the_kit_is_small_enough_for_a_small_model():
    schemas = [each.schema.wire for each in tools(SimpleNamespace(tracking=SimpleNamespace(check=None)))]
    assert tokens(json.dumps(schemas)) < KIT_TOKENS / 3


def test_a_dot_in_a_name_is_not_taken_for_an_ending(deskhand, do, names):
    for name in ("Contract.docx.pdf", "a.txt", "b.txt", "c.jpg", "d.png"):
        deskhand.file(name, name)
    before = tree(deskhand.files)
    *_, found = do(
        call("rename_files", paths="*.pdf", names="Old {name}"),
        call("copy_files", paths="a.txt", to="Clients/St. Gallen"),
        call("copy_files", paths="a.txt", to="Archive 2026.03"),
        call("move_files", paths="b.txt", to="Clients/notes.txt"),
        call("move_files", paths="*.{jpg,png}", to="Photos"),
        call("find_files", name="**/*.png", type="any"),
    )
    assert found.startswith("Found 1 ") and names() == [
        "Archive 2026.03/a.txt", "Clients/St. Gallen/a.txt", "Clients/notes.txt", "Old Contract.docx.pdf",
        "Photos/c.jpg", "Photos/d.png", "a.txt",
    ]  # fmt: skip
    assert not deskhand.undo(do.task).left and tree(deskhand.files) == before


def test_no_name_from_a_folder_that_is_not_granted_reaches_the_model_before_a_yes(deskhand, model):
    outside = deskhand.file("../outside/Merger.pdf", "x").parent
    for asked in (
        call("sort_folder", folder=str(outside)),
        call("trash_files", paths=f"{outside}/*"),
        call("zip_files", paths=f"{outside}/*.pdf"),
        call("rename_files", paths=f"{outside}/*", names="{name} old"),
        call("move_files", paths=f"{outside}/*", to=str(outside)),
    ):
        model.script(asked)
        deskhand.answer(deskhand.ask(folder=str(deskhand.files)), "no")
    assert "Merger" not in str(model.requests)


def test_a_folder_that_is_too_large_is_left_alone_and_stops_no_other(tmp_path, monkeypatch):
    monkeypatch.setattr("app.systools.survey.MOST_ITEMS", 1)
    for name in ("large/a", "large/b", "small/a"):
        (tmp_path / name).mkdir(parents=True)
    add_matches(chosen := Selection(), guard := Guard([]), tmp_path, ["*"], Period())
    plan = Planner(SimpleNamespace(guard=guard), "zip", chosen).take().plan("Zip {}", "")
    assert plan.title == "Zip small" and plan.notes[0].startswith("large holds too many files")
