import csv
from datetime import date, datetime

import openpyxl
import pytest

from app.base.problem import Problem
from app.base.sections.value import Value
from app.protocol.report import Tally
from app.value import words
from app.value.report import Usage, report
from app.value.sheet import export

DAY = date(2027, 3, 1)
NAMES = ["0012", "<r>R&D</r>", '=HYPERLINK("http://example.com")', "销售部"]


@pytest.fixture
def made():
    lost = Tally(day=DAY, sort="summary", failed=1, by_person=1, seconds=1800, costs={"USD": 1, "CNY": 7})
    usages = [Usage(name, [lost], DAY, DAY, name) for name in NAMES]
    return report(usages, Value(hour=10, minutes={"summary": 5}), DAY, DAY)


def test_in_a_workbook_names_are_text_and_figures_are_numbers(made, tmp_path):
    export(made, tmp_path / "report.xlsx")
    figures, retention, grounds = openpyxl.load_workbook(tmp_path / "report.xlsx")
    assert {(cell.value.strip(), cell.data_type) for cell in figures["A"][4:]} == {(name, "s") for name in NAMES}
    whole = dict(zip(*list(figures.values)[:2], strict=True))
    assert (whole["Time saved (estimate), hours"], whole["Models, USD"], whole["Models, CNY (in no sum)"]) == (
        -2,
        4,
        28,
    )
    assert whole["Net return (estimate), USD"] is None and whole["First day"] == datetime.fromisoformat("2027-03-01")
    assert list(retention.values)[1][::2] == ("All departments", 4)
    assert ("Summarising files", "5 min") in list(grounds.values)


def test_in_a_csv_file_no_name_is_a_formula_and_a_loss_is_a_number(made, tmp_path):
    export(made, tmp_path / "report.CSV")
    rows = list(csv.DictReader((tmp_path / "report.CSV").read_text(encoding="utf-8-sig").splitlines()))
    assert {row["Department"] for row in rows[3:]} == {*NAMES[:2], f"'{NAMES[2]}", NAMES[3]}
    assert (rows[0]["Time saved (estimate), hours"], rows[0]["Net return (estimate), USD"]) == ("-2.0", "")


def test_a_file_that_cannot_be_made_is_explained(made, tmp_path):
    (tmp_path / "taken.csv").mkdir()
    for name, said in (("report.pdf", "ends in .xlsx or .csv"), ("taken.csv", "could not be written")):
        with pytest.raises(Problem, match=said):
            export(made, tmp_path / name)


def test_rounding_hides_neither_a_small_cost_nor_a_rare_failure():
    assert [words.money(each, "EUR") for each in (0.004, -1234.5, 0)] == ["0.0040 EUR", "-1,234.50 EUR", "0.00 EUR"]
    assert [words.share(each, 1000) for each in (0, 1, 999, 1000)] == ["0%", "1%", "99%", "100%"]
    assert [words.duration(each) for each in (-0.01, 59.7, 90, 3599, -9000)] == [
        "0 s", "1 min", "1.5 min", "1 h", "-2.5 h",
    ]  # fmt: skip
