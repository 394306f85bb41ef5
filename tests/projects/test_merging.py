import asyncio
import random
import re
from datetime import UTC, datetime
from unicodedata import normalize

import pytest

from app.forge.contract import name_violation
from app.forge.embedded import EmbeddedRemote
from app.forge.terms import Unreachable
from app.projects.sync import lines, sending
from app.projects.sync.clashes import clashes_in, copy_of
from app.projects.sync.sending import Saving

pytestmark = pytest.mark.anyio

MEANT = Saving(whole=False, emptied=True)
BOM = "\ufeff"
LONG = "".join(f"row {number}\n" for number in range(3000))
TEXTS = {
    "neighbouring lines": ("a\nb\nc\n", "A\nb\nc\n", "a\nB\nc\n", "A\nB\nc\n"),
    "the same change": ("a\nb\nc\n", "A\nb\nC\n", "A\nb\nc\n", "A\nb\nC\n"),
    "CRLF": ("a\r\nb\r\n", "A\r\nb\r\n", "a\r\nB\r\n", "A\r\nB\r\n"),
    "saved by Notepad": ("é\nb\n", f"{BOM}é\r\nB\r\n", "É\nb\n", f"{BOM}É\r\nB\r\n"),
    "mixed ends stay": ("a\r\nb\nc\nd\n", "a\r\nB\nc\nd\n", "a\r\nb\nc\nD\n", "a\r\nB\nc\nD\n"),
    "no last line end": ("a\nb", "a\nB", "a\nb\nc", "a\nB\nc"),
    "both add a row": ("a\n", "a\nours\n", "a\ntheirs\n", "a\ntheirs\nours\n"),
    "one added more": ("a\n", "a\nb\nc\n", "a\nb\n", "a\nb\nc\n"),
    "deleted beside edited": ("a\nb\nc\n", "b\nc\n", "a\nB\nc\n", "B\nc\n"),
    "one line": ("a\nb\n", "x\nb\n", "y\nb\n", None),
    "deleted and edited": ("a\nb\nc\n", "a\nc\n", "a\nB\nc\n", None),
    "added within deleted": ("a\nb\nc\nd\n", "a\nd\n", "a\nb\nx\nc\nd\n", None),
    "both add one row among others": ("a\n", "a\nx\ny\n", "a\nz\nx\n", None),
    "both add one row, one edits beside it": ("a\nb\n", "a\nx\nb\n", "a\nx\nB\n", None),
    "neighbours get one value": ("h\na\nb\n", "h\nyes\nb\n", "h\na\nyes\n", "h\nyes\nyes\n"),
    "a new column and a new row": ("a,b\n\n1,2\n", "a,c,b\n\n1,0,2\n", "a,b\n3,4\n\n1,2\n", None),
    "swapped columns and a new row": ("a,b\n1,1\n", "b,a\n1,1\n", "a,b\n1,1\n3,4\n", None),
    "another unit and a new row": ("a,kg\n1,2\n", "a,g\n1,2000\n", "a,kg\n1,2\n3,4\n", None),
    "a new heading and a new row": ("a,b\n1,2\n", 'a,"B, c"\n1,2\n', "a,b\n1,2\n3,4\n", 'a,"B, c"\n1,2\n3,4\n'),
    "both filled an empty file": ("", "x\n", "y\n", None),
}


def merged(folder, name, *versions):
    paths = [folder / each for each in ("base", "ours", "theirs", "result")]
    for path, content in zip(paths, versions, strict=False):
        path.write_bytes(content)
    return paths[3].read_bytes() if lines.merge(name, *paths) else None


@pytest.mark.parametrize("case", TEXTS)
def test_different_lines_merge_however_the_text_was_saved(tmp_path, case):
    *versions, expected = (text if text is None else text.encode() for text in TEXTS[case])
    assert merged(tmp_path, "list.csv", *versions) == expected


def test_no_merge_mixes_encodings_or_guesses_the_order_of_code(tmp_path):
    wide = [
        f"{BOM}{text}".encode("utf-16-le") for text in ("甲\r\n乙\r\n", "丙\r\n乙\r\n", "甲\r\n丁\r\n", "丙\r\n丁\r\n")
    ]
    assert merged(tmp_path, "a.txt", *wide[:3]) == wide[3]
    assert merged(tmp_path, "a.txt", b"a\nb\n", b"\xe9\nb\n", b"a\n\xfc\n") == b"\xe9\n\xfc\n"
    assert merged(tmp_path, "a.txt", b"a\nb\n", b"\xe9\nb\n", "a\nü\n".encode()) is None
    assert merged(tmp_path, "a.txt", b"a\nb\n", f"{BOM}A\nb\n".encode(), "a\n预算\n".encode("gbk")) is None
    assert merged(tmp_path, "a.yaml", b"a:\nb:\n  x\n", b"a:\n", b"a:\nb:\n  x\n  y\n") is None
    assert merged(tmp_path, "a.json", b"{\n}\n", b'{\n"a": 1\n}\n', b'{\n"a": 2\n}\n') is None


@pytest.mark.parametrize(
    "path", ["a.tar.gz", "README", ".env", "é" * 120 + ".docx", "d" * 150 + "/" + "n" * 60 + ".txt"]
)
def test_the_copy_of_a_clash_has_a_valid_name_that_leads_back_to_its_file(path):
    when, files = datetime(2027, 1, 2, 3, 4, tzinfo=UTC), {path: None}
    for _ in range(2):
        files[copy_of(path, 'Ann "A/B": O\'Neil (Sales)' * 3, when, files.__contains__)] = None
    assert not any(map(name_violation, files))
    assert [each.path for each in clashes_in(files)] == [path, path]


def plainly(files):
    return {re.sub(r" \d{4}-\d\d-\d\d \d\d\.\d\d\)", ")", path): text.decode("latin-1") for path, text in files.items()}


async def test_nobodys_work_is_lost_whatever_two_people_do_at_once(desks):
    names = ["deleted", "edited", "moved", "we-move", "chain", "both-move"]
    start = {f"{name}.txt": f"{name}\n1\n2\n" for name in names}
    start |= {"long.csv": LONG, "letter.docx": "PK\0old", "note.rtf": "a\nb\nc\n", "Old/inner.txt": "inner\n"}
    ann, bob = await desks("Ann", "Bob", files=start)
    accented = "café.txt"

    ann.write({"chain.txt": "chain\nann\n2\n"})
    await ann.sync()
    for old, new in (("moved.txt", "Old/elsewhere.txt"), ("chain.txt", "chain 2.txt"), ("both-move.txt", "ann's.txt")):
        (ann / old).rename(ann / new)
    ann.write({"deleted.txt": None, "edited.txt": "ann\n", "we-move.txt": "we-move\nann\n2\n", "new.txt": "ann\n"})
    ann.write({"long.csv": LONG.replace("row 7\n", "ann\n"), "letter.docx": "PK\0ann", "note.rtf": "A\nb\nc\n"})
    ann.write({"thing": "ann\n", "place/a.txt": "ann\n", "Case.txt": "ann\n", "Docs/a.txt": "ann\n", accented: "ann\n"})
    await ann.write({"same.txt": "same\n"}).sync()

    (bob / "we-move.txt").rename(bob / "ours.txt")
    (bob / "both-move.txt").rename(bob / "bob's.txt")
    bob.write({"deleted.txt": "bob\n", "edited.txt": None, "moved.txt": "bob\n", "chain.txt": "chain\n1\nbob\n"})
    bob.write({"long.csv": LONG.replace("row 8\n", "bob\n"), "letter.docx": "PK\0bob", "note.rtf": "a\nb\nC\n"})
    bob.write({"thing/b.txt": "bob\n", "place": "bob\n", "case.txt": "bob\n", "docs/b.txt": "bob\n"})
    bob.write({"new.txt": "bob\n", "same.txt": "same\n", normalize("NFD", accented): "bob\n"})
    await bob.checkout.update()
    saved = await bob.save()
    await ann.sync()

    assert ann.read() == bob.read()
    assert plainly(bob.read()) == {
        "deleted.txt": "bob\n",
        "edited.txt": "ann\n",
        "same.txt": "same\n",
        "Old/inner.txt": "inner\n",
        "Old/elsewhere.txt": "bob\n",
        "ours.txt": "we-move\nann\n2\n",
        "chain 2.txt": "chain\nann\nbob\n",
        "ann's.txt": start["both-move.txt"],
        "bob's.txt": start["both-move.txt"],
        "long.csv": LONG.replace("row 7\nrow 8\n", "ann\nbob\n"),
        "letter.docx": "PK\0ann",
        "letter (conflict Bob).docx": "PK\0bob",
        "note.rtf": "A\nb\nc\n",
        "note (conflict Bob).rtf": "a\nb\nC\n",
        "new.txt": "ann\n",
        "new (conflict Bob).txt": "bob\n",
        "thing (conflict Ann)": "ann\n",
        "thing/b.txt": "bob\n",
        "place (conflict Bob)": "bob\n",
        "place/a.txt": "ann\n",
        "Case.txt": "ann\n",
        "Case (conflict Bob).txt": "bob\n",
        "Docs/a.txt": "ann\n",
        "Docs/b.txt": "bob\n",
        accented: "ann\n",
        "café (conflict Bob).txt": "bob\n",
    }
    assert (saved.change.number, len(saved.clashes)) == (4, 7)
    assert bob.store.snapshot.files["long.csv"].pointer


async def test_an_edit_follows_a_moved_file_and_not_another_of_its_name(desks):
    old, new, rows = "day,sum\n1,5\n2,6\n", "day,sum\n8,1\n9,2\n", "a\nb\nc\n"
    ann, bob = await desks("Ann", "Bob", files={"Jan/a.csv": old, "Jan/b.csv": old + "\n", "Jan/c.txt": rows})
    ann.write({"Jan/a.csv": None, "Feb/a.csv": new, "Jan/c.txt": None, "Feb/c.txt": rows.replace("a", "A")})
    await ann.write({"Jan/b.csv": old + "\n3,7\n"}).sync()
    bob.write({"Jan/a.csv": old + "3,7\n", "Jan/c.txt": rows + "d\n", "Jan/b.csv": None, "Feb/b.csv": new + "\n" * 2})
    await bob.sync()
    assert plainly(bob.read()) == {
        "Jan/a.csv": old + "3,7\n",
        "Jan/b.csv": old + "\n3,7\n",
        "Feb/a.csv": new,
        "Feb/b.csv": new + "\n" * 2,
        "Feb/c.txt": "A\nb\nc\nd\n",
    }


async def test_an_editor_that_shows_an_older_version_does_not_undo_the_newer(desks, monkeypatch):
    ann, bob = await desks("Ann", "Bob", files=dict.fromkeys(["at once", "later", "reloaded", "undone"], "1\n2\n3\n"))
    await ann.write(dict.fromkeys(ann.read(), "ann\n2\n3\n")).sync()
    await bob.sync()
    await bob.write({"at once": "1\n2\nbob\n"}).sync()
    monkeypatch.setattr(sending, "UNSEEN_SECONDS", -1)
    await bob.write({"later": "1\n2\nbob\n", "reloaded": "Ann\n2\nbob\n", "undone": "1\n2\n3\n"}).sync()
    await bob.write({"later": "1\n2\nbob\nmore\n"}).sync()
    assert plainly(bob.read()) == {
        "at once": "ann\n2\nbob\n",
        "later": "ann\n2\n3\n",
        "later (conflict Bob)": "1\n2\nbob\nmore\n",
        "reloaded": "Ann\n2\nbob\n",
        "undone": "1\n2\n3\n",
    }


class Person:
    """Each thing that they write holds a new word. A word may go only if someone has seen it and removed it."""

    NAMES = ("a.txt", "A.txt", "b.csv", "c.docx", "d", "d/e.txt", "D/f.docx", "g/long.txt")

    def __init__(self, desk, chance, words):
        self.desk, self.chance, self.words = desk, chance, words

    def word(self):
        self.words[word := f"<{len(self.words)}>"] = True
        return word

    def drop(self, text):
        self.words.update(dict.fromkeys(re.findall(r"<\d+>", text), False))

    def work(self):
        files, new = self.desk.read(), self.chance.choice(self.NAMES)
        taken = {name.lower() for name in files}
        free = not any(
            f"{one}/".startswith(f"{other}/") for it in taken for one, other in ((it, new.lower()), (new.lower(), it))
        )
        free &= all(name[:2] == new[:2] for name in files if name[:2].lower() == new[:2].lower() == "d/")
        if free and (self.desk / new).is_dir():
            (self.desk / new).rmdir()
        name = self.chance.choice([*sorted(files), None])
        text, what = files[name].decode() if name else "", self.chance.random()
        if not name or what < 0.15:
            if free:
                self.desk.write(
                    {new: f"{self.word()}\n" + {"x": "\0\n"}.get(new[-1], LONG * ("long" in new) + "1\n2\n")}
                )
        elif what < 0.25 and len(files) > 2:
            self.drop(text)
            self.desk.write({name: None})
        elif what < 0.4 and free:
            self.desk.write({name: None, new: text})
        else:
            rows = text.splitlines(keepends=True)
            at = self.chance.randrange(min(len(rows), 6) + 1)
            end = at + (what < 0.7)
            self.drop("".join(rows[at:end]))
            self.desk.write({name: "".join([*rows[:at], f"{self.word()}\n", *rows[end:]])})


@pytest.mark.parametrize("seed", [3])
async def test_folders_that_edit_at_once_end_alike_with_every_word(desks, monkeypatch, seed):
    """Pushes race, some are lost on the way there or back, and history is folded meanwhile."""
    chance, words, push = random.Random(seed), {}, EmbeddedRemote.push
    start = {f"start {number}.txt": f"{number}\n1\n2\n" for number in range(3)}
    folders = await desks("Ann", "Bob", "Cy", files=start, compact_after=6, compact_keep=2)
    luck = random.Random(seed)

    async def unreliably(*arguments):
        if (fate := luck.random()) > 0.1:
            change = await push(*arguments)
        if fate < 0.25:
            raise Unreachable("The line is down.")
        return change

    with monkeypatch.context() as patch:
        patch.setattr(EmbeddedRemote, "push", unreliably)
        for _ in range(12):
            for desk in chance.choices(folders, k=6):
                Person(desk, chance, words).work()
            works = [
                it.checkout.send(MEANT) if chance.random() < 0.7 else it.checkout.update()
                for it in chance.sample(folders, 2)
            ]
            for outcome in await asyncio.gather(*works, return_exceptions=True):
                assert isinstance(outcome, Unreachable) or not isinstance(outcome, Exception), outcome
    for desk in (*folders, *folders):
        assert not (await desk.checkout.send(MEANT)).left_out

    files = folders[0].read()
    assert files == folders[1].read() == folders[2].read()
    found = [re.findall(r"<\d+>", text.decode()) for text in files.values()]
    assert {word for word, kept in words.items() if kept} <= {word for each in found for word in each}
    assert all(len(each) == len(set(each)) for each in found)
