"""What people type, against a small project. These call the worker's own jobs, which saves a daemon for each."""

import random
import sqlite3
from contextlib import closing

import pytest

from app.forge.parsing.pages import Page, write_pages
from app.projects.search import indexer, scribe
from app.projects.search.copies import Copies

FILLER = "The team went through the open points and agreed to meet again next week. "
FILES = {
    "Contracts/NORTHWIND_2023_lease.txt": "North Wind Ltd: lease\fRent\nThe rent is 4,200 a month.\fParking is free.",
    "Contracts/NORTHWIND_2024_lease.txt": "North Wind Ltd: lease\fParking is free.\f\fRent\nThe rent is 4,650 a month.",
    "Contracts/HarbourView2024.txt": "Offices by the sea\fRent\nThe rent is 9,900 a month. Rent rises with the index.",
    "scan0042.txt": f"{FILLER * 400}The spare key is with the quartermaster in Zanzibar. {FILLER * 400}",
    "support.txt": "Our service level agreement (SLA) begins in May.\fOther matters.\fBreaking the SLA costs a fee.",
    "outage.txt": "What went wrong\fWe missed the service level agreement twice.",
    "hamlet.txt": "Not to worry: it is to be a question of taste or not.\fTo be, or not to be, that is the question.",
    "预算.txt": "公司简介\f明年的市场预算为三百万元，由财务部审批。\f使用Python3开发的CRM系统将在第二季度上线。",
    "notes-tw.txt": "會議紀錄\f採購合約已經簽署，發票下週寄出。\f辦公室的貓在二樓。",
    "maths.txt": "我们预先计算了平均值。目的是比较。",
    "jp.txt": "はじめに\f東京支社のサーバーは来月に移転します。ｶﾀﾛｸﾞを送付しました。",
    "kr.txt": "서울에서 회의를 진행했습니다.",
    "café.txt": "Crème brûlée für Müller in der Straße, sagt Đorđe. Договоры подписаны.",
    "it.txt": "INV-2024-0917 came to 1,234,567.89 for ＡＣＭＥ™. Call getUserName on QuickBooks by e-mail.",
    "invoices.txt": "Invoice INV-2024-0918 and invoice INV-2023-0917 are paid. It was 89 in all.",
}


class Project:
    def __init__(self, folder):
        self.copies, self.names = Copies(folder), {}
        (folder / "parsed").mkdir()

    def hold(self, files):
        for text in files.values():
            name = self.names.setdefault(text, str(len(self.names)))
            pages = [Page(n, f"page {n}", page) for n, page in enumerate(text.split("\f"), 1) if page]
            write_pages(pages, self.copies.path(name))
        self.files = {path: self.names[text] for path, text in files.items()}
        while not indexer.update(self.copies, self.files):
            pass
        return self

    def search(self, query, limit=10, within=""):
        return indexer.search(self.copies, query, limit, within)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("index")).hold(FILES)


@pytest.mark.parametrize(
    ("query", "path", "page", "shown"),
    [
        ("What rent did we agree to pay Northwind in 2024?", "Contracts/NORTHWIND_2024_lease.txt", 4, "4,650"),
        ("north wind 2023 rent", "Contracts/NORTHWIND_2023_lease.txt", 2, "4,200"),
        ("Northwind rent", "Contracts/NORTHWIND_2024_lease.txt", 4, "4,650"),
        ("When was the rent 4,200?", "Contracts/NORTHWIND_2023_lease.txt", 2, "4,200"),
        ("invoice 1,234,567.89 acme", "it.txt", 1, "0917"),
        ("harbour view rent", "Contracts/HarbourView2024.txt", 2, "9,900"),
        ("harbourview", "Contracts/HarbourView2024.txt", 1, "Offices"),
        ("zanzibar", "scan0042.txt", 1, "The spare key is with the quartermaster in Zanzibar."),
        ("Who has the spare keys?", "scan0042.txt", 1, "quartermaster"),
        ("quarterm", "scan0042.txt", 1, "quartermaster"),
        ("quarter master", "scan0042.txt", 1, "quartermaster"),
        ("to be or not to be", "hamlet.txt", 2, "To be, or not"),
        ("missed SLA", "outage.txt", 2, "twice"),
        ("fee for breaking the service level agreement", "support.txt", 3, "costs a fee"),
        ("预算", "预算.txt", 2, "三百万元"),
        ("明年的市场预算是多少？", "预算.txt", 2, "三百万元"),
        ("預算", "预算.txt", 2, "三百万元"),
        ("crm系统", "预算.txt", 3, "上线"),
        ("ＰＹＴＨＯＮ３", "预算.txt", 3, "Python3"),
        ("采购合约", "notes-tw.txt", 2, "採購合約"),
        ("猫", "notes-tw.txt", 3, "貓"),
        ("猫在哪里", "notes-tw.txt", 3, "貓"),
        ("目的", "maths.txt", 1, "目的"),
        ("サーバーの移転はいつですか", "jp.txt", 2, "来月"),
        ("カタログ", "jp.txt", 2, "ｶﾀﾛｸﾞ"),
        ("회의", "kr.txt", 1, "회의를"),
        ("creme brulee", "café.txt", 1, "Crème"),
        ("Mu\u0308ller STRASSE", "café.txt", 1, "Müller"),
        ("dorde", "café.txt", 1, "Đorđe"),
        ("договор", "café.txt", 1, "Договоры"),
        ("INV-2024-0917", "it.txt", 1, "0917"),
        ("inv-2024-0918", "invoices.txt", 1, "0918"),
        ("1234567.89", "it.txt", 1, "1,234,567.89"),
        ("acme", "it.txt", 1, "ＡＣＭＥ"),
        ("user name", "it.txt", 1, "getUserName"),
        ("quickbooks", "it.txt", 1, "QuickBooks"),
        ("email", "it.txt", 1, "e-mail"),
        ('zanzibar" OR NEAR(* -body: ^', "scan0042.txt", 1, "Zanzibar"),
    ],
)
def test_the_first_result_is_the_passage_that_was_meant(project, query, path, page, shown):
    first = project.search(query)[0]
    assert (first["path"], first["page"]) == (path, page)
    assert shown in first["excerpt"]
    assert len(first["excerpt"]) < 500


def test_a_comparison_finds_both_years(project):
    found = project.search("How did the Northwind rent change from 2023 to 2024?", limit=2)
    assert {each["excerpt"] for each in found} == {f"Rent\nThe rent is {it} a month." for it in ("4,200", "4,650")}


def test_what_does_not_match_is_not_listed(project):
    assert {each["path"] for each in project.search("预算")} == {"预算.txt"}
    assert [each["path"] for each in project.search("zanzibar")] == ["scan0042.txt"]
    assert project.search("xylophone") == project.search("?!") == project.search("算盘") == []
    assert project.search("rent", within="Contract") == []
    assert len(project.search("rent", within="Contracts")) == 3
    assert len(project.search("rent", limit=2)) == 2


def test_any_text_is_a_query(project):
    chance = random.Random(7)
    pieces = [*"\"'*^:()[]{}-+_%\\\0 \n²½①٣ǅİßﷺ😀\u0301\u3099ー々", "AND", "NOT", "NEAR", "rent", "预", "9" * 5000]
    for _ in range(150):
        found = project.search("".join(chance.choices(pieces, k=chance.randint(1, 8))))
        assert all(each["path"] in FILES and each["excerpt"] for each in found)


def test_an_index_that_followed_many_changes_answers_as_a_new_one(tmp_path_factory):
    chance, grown = random.Random(3), Project(tmp_path_factory.mktemp("grown"))
    assert grown.hold({}).search("rent") == []
    for _ in range(6):
        files = dict(zip(chance.sample(list(FILES), 11), chance.choices(list(FILES.values()), k=11), strict=True))
        grown.hold(files)
    new = Project(tmp_path_factory.mktemp("new")).hold(files)
    for query in ("rent", "预算", "SLA", "lease 2024", "zanzibar", "user name"):
        assert sorted(map(str, grown.search(query, 99))) == sorted(map(str, new.search(query, 99)))


def test_an_index_of_another_version_is_made_anew(tmp_path):
    project = Project(tmp_path).hold({"a.txt": "apples"})
    with closing(sqlite3.connect(tmp_path / "index.db")) as database, database:
        database.execute("UPDATE about SET edition = '0'")
    assert project.search("apple") is None
    assert project.hold({"a.txt": "apples"}).search("apple")[0]["excerpt"] == "apples"


def test_grep_takes_a_pattern_or_plain_text(project):
    def grep(pattern):
        return [(each["page"], each["excerpt"]) for each in scribe.grep(project.copies, project.files, pattern, 9)]

    assert grep(r"RENT is 4,\d+") == [(2, "The rent is 4,200 a month."), (4, "The rent is 4,650 a month.")]
    assert (
        grep("agreement (SLA") == grep("agreement (SLA)") == [(1, "Our service level agreement (SLA) begins in May.")]
    )
    [(_, line)] = grep("zanzibar")
    assert "Zanzibar" in line
    assert len(line) < 500
