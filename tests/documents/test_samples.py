import json

import pytest

from app.base.problem import Problem
from tests.support.samples import SAMPLES, needs_samples

pytestmark = [pytest.mark.anyio, needs_samples]
FOLDER = SAMPLES / "documents"
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8")) if FOLDER.is_dir() else {}


@pytest.mark.parametrize("name", [name for name, entry in EXPECTED.items() if "refusal" not in entry])
async def test_a_public_sample_gives_its_expected_text(reader, name):
    expected = EXPECTED[name]
    text = " ".join((await reader.read(FOLDER / name)).text.split())
    assert [phrase for phrase in expected["must_contain"] if phrase not in text] == []
    unwanted = expected.get("must_not_contain", []) + expected.get("deleted_text", [])
    assert [phrase for phrase in unwanted if phrase in text] == []


@pytest.mark.parametrize("name", [name for name, entry in EXPECTED.items() if "refusal" in entry])
async def test_a_locked_sample_is_refused_for_its_password(reader, name):
    with pytest.raises(Problem, match=f"{name} could not be read. It is protected by a password"):
        await reader.read(FOLDER / name)


@pytest.mark.parametrize("name", [name for name, entry in EXPECTED.items() if entry.get("needs_ocr")])
async def test_without_ocr_a_scanned_sample_says_that_it_needs_it(reader, name):
    document = await reader.read(FOLDER / name, ocr=False)
    assert document.sections == []
    assert document.notes[0].startswith("OCR is needed")


async def test_a_long_report_keeps_its_page_numbers_and_reports_progress(reader):
    shares = []
    document = await reader.read(SAMPLES / "filings" / "3M_2018_10K.pdf", lambda _, share: shares.append(share))
    pages = {section.label: section.text for section in document.sections}
    assert "Purchases of property, plant and equipment" in pages["60"]
    assert document.sections[-1].place == "page 160"
    assert len(shares) > 1
    assert shares == sorted(shares)
