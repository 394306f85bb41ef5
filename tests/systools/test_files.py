import os

import pytest

from tests.support.model import Reply, call
from tests.support.pdf import OFFICE_MOVE


@pytest.fixture
def use(deskhand, model):
    """Runs the calls in the granted folder, one a round, and gives their results."""

    def run(*replies, **options):
        model.script(*replies, "Done.")
        run.task = deskhand.ask(folder=str(deskhand.files), **options)
        assert run.task.state == "done", run.task
        return model.results

    return run


def test_added_lines_keep_all_that_a_file_held_in_its_form_and_come_once(deskhand, use):
    forms = {"a.txt": ("utf-8", "\n"), "b.csv": ("utf-16", "\r\n"), "c.md": ("utf-8-sig", "\r\n")}
    files = [deskhand.file(name, f"één{end}two".encode(code)) for name, (code, end) in forms.items()]
    broken = deskhand.file("d.txt", b"\xef\xbb\xbfone\xff\n")
    adds = [call("add_to_file", path=name, lines="3\n四\n") for name in (*forms, "d.txt", "new.txt", "a.txt")]
    assert "no text" in use(*adds)[3] and broken.read_bytes() == b"\xef\xbb\xbfone\xff\n"
    for file, (code, end) in zip(files, forms.values(), strict=True):
        assert file.read_bytes() == end.join(["één", "two", "3", "四", ""]).encode(code)
    assert (deskhand.files / "new.txt").read_text() == "3\n四\n"
    deskhand.undo(use.task)
    assert files[0].read_text() == "één\ntwo" and not (deskhand.files / "new.txt").exists()


@pytest.mark.peer_fault(2)
def test_a_write_keeps_the_old_bytes_and_the_files_mode(deskhand, use):
    old = "старый текст".encode("cp1251")
    file = deskhand.file("a.txt", old)
    file.chmod(0o640)
    use(call("write_file", path="a.txt", content="new\r\n"))
    assert file.read_bytes() == b"new\r\n" and file.stat().st_mode & 0o777 == 0o640
    assert [kept.read_bytes() for kept in deskhand.paths.kept.glob("*/*")] == [old]
    assert [path.name for path in deskhand.files.iterdir()] == ["a.txt"]


@pytest.mark.parametrize("first", [call("read_file", path="a.txt"), call("write_file", path="a.txt", content="mine")])
@pytest.mark.peer_fault(18)
def test_a_write_fails_over_an_edit_that_the_task_has_not_seen(deskhand, use, first):
    file = deskhand.file("a.txt", "old")

    def edit_then_write(request):
        file.write_text("the person's edit")
        return call("write_file", path="a.txt", content="overwritten")

    assert "has changed since" in use(first, edit_then_write)[-1]
    assert file.read_text() == "the person's edit"
    again = [call("read_file", path="a.txt"), call("write_file", path="a.txt", content="merged")]
    use(*again, conversation=use.task.conversation)
    assert file.read_text() == "merged"


def test_text_is_never_written_over_a_document_or_a_read_only_file(deskhand, use):
    deskhand.file("move.pdf", OFFICE_MOVE)
    deskhand.file("final.txt", "final").chmod(0o444)
    results = use(Reply(calls=[("write_file", {"path": name, "content": "x"}) for name in ("move.pdf", "final.txt")]))
    assert "not plain text" in results[0] and "read-only" in results[1]
    assert (deskhand.files / "move.pdf").read_bytes() == OFFICE_MOVE


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.csv"])
def test_plain_text_is_read_as_it_is_so_that_it_can_be_edited(deskhand, use, name):
    text = 'name;note\n  indented  twice;"a; b"\n\n\n007;ž'
    deskhand.file(name, text)
    assert use(call("read_file", path=name)) == [text]


def test_a_long_file_is_read_on_from_where_the_last_part_ended(deskhand, model, use):
    deskhand.configure(model=model, window=8000)
    text = "\n".join(f"Line {number} of the long list." for number in range(300))
    deskhand.file("a.txt", text)
    read = ""
    while len(read) < len(text):
        part, _, note = use(call("read_file", path="a.txt", start=len(read)))[0].partition("\n[This is a part")
        read += part
        assert not note or f"start={len(read)}." in note
    assert read == text and len(model.requests) > 2


def test_a_search_reads_documents_cites_their_pages_and_says_what_it_could_not_read(deskhand, use):
    deskhand.file("board/move.pdf", OFFICE_MOVE)
    deskhand.file("预算.txt", "明年的部门预算是三十万元，其中差旅费用五万元，培训费用两万元。".encode("gbk"))
    deskhand.file("menu.txt", "Soup and bread.")
    deskhand.file("broken.pdf", OFFICE_MOVE[:200])
    os.mkfifo(deskhand.files / "pipe")
    (deskhand.files / "leak.txt").symlink_to(deskhand.person / "private.txt")
    (deskhand.person / "private.txt").write_text("A private budget.")
    english, chinese = use(call("search_files", query="Budgets"), call("search_files", query="差旅费"))
    assert english.startswith("[board/move.pdf, page 2]\nBudget") and "broken.pdf" in english
    assert "Soup" not in english and "private" not in english
    assert "三十万元" in chinese


def test_a_listing_names_files_and_folders(deskhand, use):
    deskhand.file("b.txt", "12345")
    deskhand.file("Archive/c.txt", "")
    deskhand.file(os.fsdecode(b"caf\xe9.txt"), "x")
    listing, missing = use(call("list_files"), call("list_files", folder="nowhere"))
    assert [line.partition(",")[0] for line in listing.splitlines()] == [
        "Archive/",
        "b.txt (5 bytes",
        "caf?.txt (1 bytes",
    ]
    assert "No such file" in missing


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_write_keeps_the_encoding_and_the_line_ends(deskhand, use, encoding):
    text = "Name;Ort\nMüller;Köln\nJäger;Düsseldorf\n"
    file = deskhand.file("a.csv", text.replace("\n", "\r\n").encode(encoding))
    use(call("write_file", path="a.csv", content=f"{text}Weiß;Bonn\n"))
    assert file.read_bytes() == f"{text}Weiß;Bonn\n".replace("\n", "\r\n").encode(encoding)


@pytest.mark.parametrize(
    ("name", "old", "reason"),
    [("a.html", "<p><b>Teh</b> title", "only this file's text"), ("a.csv", "1;2;3\n" * 20_000, "only a part")],
    ids=["markup", "long"],
)
def test_writing_back_what_was_seen_only_in_part_is_asked_even_in_a_granted_folder(deskhand, model, name, old, reason):
    file = deskhand.file(name, old)
    model.script(call("read_file", path=name), call("write_file", path=name, content="The title"))
    task = deskhand.ask(folder=str(deskhand.files))
    assert reason in task.question.reason and file.read_text() == old


@pytest.mark.parametrize(
    ("old", "first"), [("budget", call("search_files", query="budget")), ("", call("read_file", path="a.txt"))]
)
def test_a_search_and_an_empty_file_count_as_having_read(deskhand, use, old, first):
    file = deskhand.file("a.txt", old)

    def edit_then_write(request):
        file.write_text("the person's edit")
        return call("write_file", path="a.txt", content="overwritten")

    assert "has changed since" in use(first, edit_then_write)[-1]


@pytest.mark.parametrize(
    ("query", "text"),
    [("budget", "Das Marketingbudget"), ("税", "增值税为五万元"), ("12,500", "Sum 12500"), ("taxes", "Tax is due")],
)
def test_a_search_finds_compounds_plurals_and_figures_however_they_are_grouped(deskhand, use, query, text):
    deskhand.file("a.txt", text)
    assert text in use(call("search_files", query=query))[0]


def test_a_name_is_found_in_a_granted_folder_however_its_accents_are_composed(deskhand, model):
    deskhand.file("a.txt", "granted")
    decomposed = deskhand.file("Cafe\u0301/the\u0301.txt", "composed")
    deskhand.run("grant", "add", deskhand.files)
    model.script(call("read_file", path="a.txt"), call("read_file", path=str(decomposed).replace("e\u0301", "é")))
    deskhand.ask()
    assert model.results == ["granted", "composed"]


@pytest.mark.parametrize(
    "name", ["snap/chromium/common/chromium/Default/Cookies", ".config/git/credentials", "x/logins.json"]
)
def test_a_browsers_or_programs_keys_stay_closed_in_a_granted_folder(deskhand, use, name):
    deskhand.file(name, "dummy")
    assert "holds keys" in use(call("read_file", path=name))[0]


def test_a_new_file_goes_to_the_tasks_folder_and_not_over_its_namesake_in_a_granted_one(deskhand, model):
    namesake = deskhand.file("granted/notes.txt", "theirs")
    (own := deskhand.files / "task").mkdir()
    deskhand.run("grant", "add", namesake.parent)
    model.script(call("write_file", path="notes.txt", content="new"))
    deskhand.ask(folder=str(own))
    assert namesake.read_text() == "theirs" and (own / "notes.txt").read_text() == "new"
