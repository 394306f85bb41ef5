import pytest

from app.workflows.team.proposals.examining.paths import Paths

FILES = (
    *("README.md", "src/app/main.py", "src/app/rates.py", "tests/rates.py", "Finance/Budget 2027 (final).xlsx"),
    *("合同/预算表.xlsx", "Café menu.docx", "web/a.min.js", "data/rows.parquet", ".gitignore"),
    *("Finance/Budget.xlsx", "Sales/Budget Plan.docx", "Plan.docx", "api/views.py"),
)
PATHS = Paths(FILES)


@pytest.mark.parametrize(
    "text",
    [
        "See src/app/main.py:12, app/main.py and **main.py**. The README and src/app/ agree.",
        "Correct Finance/Budget 2027 (final).xlsx and “Budget 2027 (final).xlsx”.",
        r"Open Finance\Budget 2027 (final).xlsx, or ./src/app/rates.py",
        "请更新预算表.xlsx中的合计，并检查合同/预算表.xlsx。",
        "Update Cafe\u0301 menu.docx and `web/a.min.js`; run `python main.py`.",
        "Read and/or write 50 km/h, e.g. on 2027/01/02, over TCP/IP.",
        "It calls response.json() and os.path.join in Node.js 3.5, at 9 a.m. in D.C. etc.",
        "Mail ana@example.com about https://example.com/docs/old.html or example.com.",
        "A / B, 收入/支出, 1/2 and <b>/</b> alone.",
        "Update Budget.xlsx. In Budget.xlsx the sum is wrong, and the old Budget.xlsx had it. Refactor main.py.",
        "Budget Plan.docx and Marketing’s “Budget.xlsx” differ, as in row 12 Budget.xlsx shows.",
        "GET /api/users and `/login` fail, as do /users/{id}/orders, /v2/items/ and the /docs route.",
        "The Finance folder, the `src/app` directory and the file “Budget” hold it. This folder has a PDF file.",
        "Tidy The Shared Folder. Save it as an Excel file, a CSV/TSV file or in PDF/Word, in km/h, for input/output.",
        "合同文件夹里的文件有误。Move the config file to a new folder, so the file stays small.",
        "It is a read/write file, or a base64 file.",
    ],
)
def test_what_the_project_has_and_what_is_no_path_pass(text):
    assert PATHS.missing(text) == []


@pytest.mark.parametrize(
    ("text", "missing"),
    [
        ("Move main.py to src/app/core.py.", "src/app/core.py"),
        ("It is in lib/main.py.", "lib/main.py"),
        ("It is in /src/app/main.py", "/src/app/main.py"),
        ("See ../main.py", "../main.py"),
        ("See domain.py", "domain.py"),
        ("See **old_rates.py**.", "old_rates.py"),
        ("See Budget 2026 (final).xlsx", ".xlsx"),
        ("See “Old main.py”.", "Old main.py"),
        ("请更新报价单.xlsx中的合计", "请更新报价单.xlsx中的合计"),
        ("见《旧预算表.xlsx》", "旧预算表.xlsx"),
        ("请看合同/旧版", "请看合同/旧版"),
        ("Run what is in src/migrations first.", "src/migrations"),
        ("Tidy old_reports/ and Finance/2019.", "old_reports/"),
        ("Tidy Finance/2019.", "Finance/2019"),
        ("Load cols.parquet", "cols.parquet"),
        ("Add a CHANGELOG", "CHANGELOG"),
        ("Copy .env and .gitignore", ".env"),
        (r"See C:\Users\ana\main.py", "/Users/ana/main.py"),
        ("See /etc/passwd", "/etc/passwd"),
        ("See /src/old", "/src/old"),
        (r"See D:\Archive\2019", "/Archive/2019"),
        ("Old Budget.xlsx has another sum.", "Old Budget.xlsx"),
        ("Merge old Budget.xlsx into it.", "old Budget.xlsx"),
        ("Delete Copy of Budget.xlsx", "Copy of Budget.xlsx"),
        ("Compare it with the Marketing Budget.xlsx", "Marketing Budget.xlsx"),
        ("See 2026 Budget.xlsx", "2026 Budget.xlsx"),
        ("删除旧预算表.xlsx", "旧预算表.xlsx"),
        ("It is in reports/summary.", "reports/summary"),
        ("Run `deploy/release` first.", "deploy/release"),
        ("Correct the Procfile", "Procfile"),
        ("Move it to the Archive folder.", "Archive"),
        ("The file “Price list” says otherwise.", "Price list"),
        ("The run_all script and a folder named drafts", "run_all"),
        ("A folder named drafts has it.", "drafts"),
        ("请放入“归档”文件夹", "归档"),
    ],
)
def test_a_path_that_the_project_lacks_is_found(text, missing):
    assert missing in PATHS.missing(text)


def test_a_listed_path_is_spelt_as_the_project_has_it():
    given = ("./src/app/main.py:12", r"finance\budget 2027 (final).XLSX", "预算表.xlsx", "src/app/", "`README.md`")
    assert [PATHS.exact(each) for each in given] == [FILES[1], FILES[4], FILES[5], "src/app", "README.md"]
    assert not any(map(PATHS.exact, ("rates.py", "", ".", "/", "../README.md", "/etc/passwd", "src/*.py")))
