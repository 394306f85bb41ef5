import csv
import zipfile
from datetime import date

import pytest

from tests.support.model import call, calls

NASTY = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "a;=1", "<r><t>x</t></r>", "007", "1e5"]


def test_the_log_is_filtered(deskhand, model):
    model.script(calls(call("write_file", path="Übersicht.txt", content="x"), call("read_file", path="none.txt")))
    task = deskhand.ask(folder=str(deskhand.files))
    deskhand.run("grant", "add", deskhand.files)

    def tools(*filters):
        return sorted(line["tool"] for line in deskhand.json("audit", "list", *filters))

    today = date.fromisoformat(deskhand.audit()[0]["time"][:10])
    assert tools("--task", task.id) == ["read_file", "write_file"]
    assert tools("--search", "übersicht WRITE") == tools("--effect", "write") == ["write_file"]
    assert tools("--outcome", "failed") == tools("--tool", "read_file") == ["read_file"]
    assert len(tools("--since", today)) == 3 and tools("--until", "2020-01-01") == tools("--since", "2999-01-01") == []


@pytest.fixture
def nasty(deskhand, model):
    model.script(calls(*(call(name) for name in NASTY)))
    deskhand.ask()


def test_an_exported_workbook_holds_nothing_but_text(deskhand, nasty):
    assert deskhand.json("audit", "export", "log.xlsx") == {"records": len(NASTY)}
    sheet = zipfile.ZipFile(deskhand.files / "log.xlsx").read("xl/worksheets/sheet1.xml").decode()
    assert "<f>" not in sheet and "<v>" not in sheet and "<r><t>" not in sheet
    text = deskhand.run("extract", "log.xlsx").stdout
    assert all(name.strip() in text for name in NASTY)


def test_no_cell_of_an_exported_csv_file_begins_like_a_formula(deskhand, nasty):
    deskhand.run("audit", "export", "log.csv")
    with (deskhand.files / "log.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert sorted(row["tool"].replace("'", "") for row in rows) == sorted(NASTY)
    pieces = [piece for row in rows for cell in row.values() for piece in cell.split(";")]
    assert not [piece for piece in pieces if piece.lstrip().startswith(("=", "+", "-", "@"))]


def test_an_export_reaches_none_of_deskhands_own_files(deskhand):
    assert "never opens it" in deskhand.run("audit", "export", deskhand.home / "a.csv", status=1).stderr
    assert ".xlsx or .csv" in deskhand.run("audit", "export", "a.txt", status=1).stderr
