"""Parsing and search, by the commands and the socket."""

import asyncio
import gzip
import io
import json
import shutil

import docx
import openpyxl
import pptx
import pytest
from reportlab.lib import pdfencrypt
from reportlab.pdfgen.canvas import Canvas

from app.base.problem import Problem
from app.protocol.projects import ListFiles, SearchProject
from tests.support.forge_server import TeamForge
from tests.support.model import call
from tests.support.pdf import pdf
from tests.support.projects import BY_HAND, Folder
from tests.support.waiting import until

LONG_NAME = "长" * 83 + ".md"


def saved(document):
    document.save(buffer := io.BytesIO())
    return buffer.getvalue()


def word(*pages):
    document = docx.Document()
    for number, text in enumerate(pages):
        if number:
            document.add_page_break()
        document.add_paragraph(text)
    return saved(document)


def workbook():
    book = openpyxl.Workbook()
    book.active["A1"] = "Overview"
    book.create_sheet("Empty")
    book.create_sheet("Travel").append(["Ferry to Tallinn", 1250])
    return saved(book)


def slides():
    deck = pptx.Presentation()
    deck.slides.add_slide(deck.slide_layouts[6])
    deck.slides.add_slide(deck.slide_layouts[5]).shapes.title.text = "Roadmap for the lighthouse"
    return saved(deck)


def locked():
    canvas = Canvas(buffer := io.BytesIO(), encrypt=pdfencrypt.StandardEncryption("secret"))
    canvas.drawString(72, 720, "Salaries")
    canvas.save()
    return buffer.getvalue()


def scan(text):
    import pypdfium2

    page = pypdfium2.PdfDocument(pdf(text))[0].render(scale=2.5, grayscale=True).to_pil()
    page.crop((0, 0, page.width, page.height // 5)).save(buffer := io.BytesIO(), "PDF", resolution=180)
    return buffer.getvalue()


def first(folder, query):
    found = folder.call(SearchProject, query=query)
    return found and (found[0].path, found[0].page)


def manifest(folder):
    return {each["path"]: each for each in json.loads((folder / ".deskhand/manifest.json").read_text())["files"]}


def states(folder):
    return {each.path: (each.parse, each.reason) for each in folder.call(ListFiles)}


def texts(folder):
    return {str(it.relative_to(folder.path)) for it in (folder / ".deskhand/text").rglob("*") if it.is_file()}


def test_an_office_folder_is_parsed_searched_and_kept_current(deskhand):
    deskhand.configure(BY_HAND + '[ocr]\nlanguages = ["eng", "klingon"]\n')
    files = {
        "Contracts/lease.pdf": pdf("Parties", "The deposit is three months of rent."),
        "minutes.docx": word("Agenda", "We agreed to move the warehouse to Rotterdam."),
        "costs.xlsx": workbook(),
        "plan.pptx": slides(),
        "通知.txt": "各位同事：\r\n\f\f明年的市场预算为三百万元，请各部门在月底之前提交计划。".encode("gbk"),
        "scan.pdf": scan("The boiler was inspected in October."),
        "salaries.pdf": locked(),
        "call.mp3": b"ID3\3\0" + bytes(50),
        "tool.exe": b"MZ" + bytes(50),
        LONG_NAME: "An albatross",
        "log": "A heron",
        "long.txt": "Nothing happened.\r\n" * 6000,
        "long16.txt": ("Nothing happened.\r\n" * 3000).encode("utf-16"),
        "log.txt/old.txt": "A pelican",
    }
    folder = Folder.create(deskhand, "Office", files)

    [found] = deskhand.json("project", "search", folder, "How large is the deposit?", "--limit", 1)
    assert (found["path"], found["page"]) == ("Contracts/lease.pdf", 2)
    assert found["excerpt"] == "The deposit is three months of rent."
    assert "costs.xlsx, sheet Travel" in deskhand.run("project", "search", folder, "ferry").stdout
    assert [first(folder, query) for query in ("warehouses", "tallinn 1,250", "lighthouse", "預算")] == [
        ("minutes.docx", 2),
        ("costs.xlsx", 3),
        ("plan.pptx", 2),
        ("通知.txt", 3),
    ]
    listed = manifest(folder)
    assert {path: (each["state"], each["reason"]) for path, each in listed.items()} == states(folder)
    assert {path: each["state"] for path, each in listed.items() if not each["text"]} == {
        "salaries.pdf": "failed",
        "scan.pdf": "failed",
        "call.mp3": "skipped",
        "tool.exe": "skipped",
    }
    assert "password" in listed["salaries.pdf"]["reason"]
    assert "klingon" in listed["scan.pdf"]["reason"]
    assert (listed["通知.txt"]["pages"], listed["通知.txt"]["size"]) == (3, len(files["通知.txt"]))
    assert "三百万元" in (folder / ".deskhand/text/通知.txt.txt").read_text().split("\f")[2]
    assert [(folder / listed[path]["text"]).read_text() for path in (LONG_NAME, "log", "log.txt/old.txt")] == [
        "An albatross\n",
        "A heron\n",
        "A pelican\n",
    ]

    assert [listed[path]["text"] for path in ("long.txt", "long16.txt")] == [
        "long.txt",
        ".deskhand/text/long16.txt.txt",
    ]

    deskhand.configure(BY_HAND + '[ocr]\nlanguages = ["eng"]\n')
    assert first(folder, "boiler inspection") == ("scan.pdf", 1)

    outside = deskhand.file("outside/lease.pdf.txt", "Not Deskhand's").parent
    shutil.rmtree(folder / ".deskhand/text/Contracts")
    (folder / ".deskhand/text/Contracts").symlink_to(outside)
    (folder / "costs.xlsx").rename(folder / "Contracts/travel.xlsx")
    folder.write({"minutes.docx": word("The warehouse stays in Antwerp."), "plan.pptx": None}).save()
    assert [first(folder, query) for query in ("rotterdam", "antwerp", "lighthouse", "ferry")] == [
        [],
        ("minutes.docx", 1),
        [],
        ("Contracts/travel.xlsx", 3),
    ]
    assert texts(folder) == {each["text"] for each in manifest(folder).values()} - {None, "long.txt"}
    assert "Antwerp" in (folder / ".deskhand/text/minutes.docx.txt").read_text()
    assert [(it.name, it.read_text()) for it in outside.iterdir()] == [("lease.pdf.txt", "Not Deskhand's")]
    assert not any(each.path.startswith(".deskhand") for change in folder.history() for each in change.files)

    for spoiled in (*deskhand.paths.projects.rglob("index.db"), *deskhand.paths.projects.rglob("parsed/*")):
        spoiled.write_bytes(b"What a power cut left" * 99)
    assert first(folder, "antwerp") == ("minutes.docx", 1)
    with pytest.raises(Problem, match="what to search for"):
        first(folder, " ")
    with pytest.raises(Problem, match="no file or folder Contract\\."):
        folder.call(SearchProject, query="ferry", within="Contract")


def test_a_kill_in_the_middle_of_parsing_loses_nothing(deskhand):
    deskhand.configure(BY_HAND)
    folder = Folder.create(deskhand, "Reports")
    folder.write({f"report {n}.pdf": pdf("Cover", f"Turbine {n} was serviced.") for n in range(4)}).save()
    until(lambda: deskhand.processes("app.forge.parsing.child"))
    deskhand.kill_daemon()
    assert first(folder, "turbine 3") == ("report 3.pdf", 2)
    assert set(states(folder).values()) == {("parsed", "")}
    second = Folder.clone(deskhand, "Reports", "second")
    until(lambda: len(texts(second)) == 4)


@pytest.fixture
def team_forge(tmp_path_factory, issuer, stores):
    with TeamForge(tmp_path_factory.mktemp("forge"), issuer, stores, quick=True) as forge:
        yield forge.start()


def test_on_a_teams_server_erased_text_is_gone_and_search_works_offline(
    with_keyring, team_forge, company, model, tmp_path
):
    deskhand = with_keyring
    deskhand.configure(company.settings + BY_HAND + f'forges = ["{team_forge.url}"]\n', model)
    company.sign_in(deskhand, "alice")
    files = {"gossip.docx": word("The marmoset is leaving."), "menu.txt": "Soup\fGoulash on Fridays"}
    folder = Folder.create(deskhand, "Team", files, team_forge.url)
    assert first(folder, "marmoset") == ("gossip.docx", 1)

    model.script(call("write_file", path=str(deskhand.person / "new.md"), content="This waits for an approval."))
    assert deskhand.ask(project="Team").state == "waiting"
    [text] = until(lambda: list(tmp_path.rglob("Team-*/.deskhand/text/gossip.docx.txt")))
    assert text.read_text() == "The marmoset is leaving.\n"
    deskhand.kill_daemon()

    def traces():
        try:
            stored = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
        except FileNotFoundError:  # it went meanwhile
            return traces()
        plain = {path: gzip.decompress(it) if it[:3] == b"\x1f\x8b\x08" else it for path, it in stored.items()}
        return {path.parent.name for path, it in plain.items() if b"marmoset" in it}

    async def erase():
        forge = team_forge.forge("alice")
        remote = forge.repository((await forge.projects())[0].id)
        [key] = [each.key for each in (await remote.parses(0)).found if each.key.endswith(".docx")]
        await remote.erase("gossip.docx")
        with pytest.raises(Problem, match="no text"):
            await remote.text(key, tmp_path / "text")
        await team_forge.close_clients()

    assert {"text", "parsed", "search-0"} <= traces()
    asyncio.run(erase())
    assert first(folder, "marmoset") == []
    until(lambda: not traces(), what="the text to go")  # a checkout that is open loses it in the background
    assert not text.exists()

    team_forge.replicas[0].kill()
    deskhand.kill_daemon()
    for index in deskhand.paths.projects.rglob("index.db"):
        index.unlink()
    assert first(folder, "goulash") == ("menu.txt", 2)
    assert states(folder) == {"menu.txt": ("parsed", "")}
