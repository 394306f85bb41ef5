import pytest

from app.protocol.documents import Document, Section
from app.workflows.citations import Citations
from app.workflows.parts import selection, weight


def pages(*texts, kind="page"):
    return [Section(kind=kind, label=str(number), text=text) for number, text in enumerate(texts, 1)]


REPORT = pages(
    "The company moves to the Harbour Building on 14 March.",
    "Revenue was 32,765 thousand euros. Furniture costs 90 000.",
    "The network cabling may be late. The board signs the lease.",
)


@pytest.mark.parametrize(
    "cited",
    [
        "[page 3]",
        "(p. 3)",
        "[p.3]",
        "(Page 3)",
        "[pp. 3-9]",
        "(Seite 3)",
        "（第3页）",
        "[report.pdf, page 3]",
        "(стр. 3)",
        "",
    ],
)
def test_every_way_to_cite_comes_out_the_same(cited):
    assert Citations(REPORT).checked(f"- The cabling may be late {cited}") == "- The cabling may be late [page 3]"


@pytest.mark.parametrize(
    ("written", "checked"),
    [
        ("The cabling may be late [page 1].", "The cabling may be late. [page 3]"),
        ("The cabling may be late [page 40]", "The cabling may be late [page 3]"),
        ("Der Umsatz war 32.765 [page 1]", "Der Umsatz war 32.765 [page 2]"),
        ("Die Verkabelung verspätet sich [page 3]", "Die Verkabelung verspätet sich [page 3]"),
        ("Revenue was 32.8 million euros [page 2]", "Revenue was 32.8 million euros [page 2]"),
        ("Furniture costs 90,000 [page 2]", "Furniture costs 90,000 [page 2]"),
        ("Revenue was 47,100 [page 2]", "Revenue was 47,100 [page 2] *(not found in the document: 47,100)*"),
        ("Furniture costs 70,000 [page 2]", "Furniture costs 70,000 [page 2] *(not found in the document: 70,000)*"),
        ("It moves [page 1], and signs the lease [page 3]", "It moves [page 1], and signs the lease [page 3]"),
        (
            "Moves on 14 March and signs the lease [page 1] [page 3]",
            "Moves on 14 March and signs the lease [page 1] [page 3]",
        ),
        ("2. [page 2] The cabling may be late.\n[page 2]", "2. The cabling may be late. [page 3]"),
        ("Revenue was 32,765,000 euros [page 2]", "Revenue was 32,765,000 euros [page 2]"),
        ("It moves on 140 March [page 1]", "It moves on 140 March [page 1] *(not found in the document: 140)*"),
        ("It moves [page 1], as page 9 says", "It moves [page 1], as a page says"),
        ("Die Verkabelung, auf Seite 9 [page 3]", "Die Verkabelung, auf Seite ? [page 3]"),
        ("- The cabling may be late\n\n- [page 1]", "- The cabling may be late [page 3]"),
        ("Bananas are yellow [page 7]", "Bananas are yellow\n\nSource: pages 1–3."),
        ("Bananas, says page 77, grow", "Bananas, says a page, grow\n\nSource: pages 1–3."),
        ("## Key points:\n- The lease is signed", "## Key points:\n- The lease is signed [page 3]"),
    ],
)
def test_a_point_is_cited_where_it_stands(written, checked):
    assert Citations(REPORT).checked(written) == checked


def test_slides_and_sheets_are_cited_by_their_own_names():
    assert Citations(pages("Welcome", "Hiring plan", kind="slide")).checked("Hiring [page 2]") == "Hiring [slide 2]"
    sheets = [
        Section(kind="sheet", label=name, text=text) for name, text in [("Q1", "Rent 450"), ("Q1 (new)", "Travel 770")]
    ]
    written = "- Reisen [sheet Q1 (new)]\n- Rent is 450 [sheet Nowhere]"
    assert Citations(sheets).checked(written) == "- Reisen [sheet Q1 (new)]\n- Rent is 450 [sheet Q1]"


def test_a_text_without_pages_is_given_none():
    assert Citations([Section(kind="text", text="Apples are red.")]).checked("Apples [page 1]") == "Apples"


def test_a_selection_fits_and_names_exactly_the_pages_that_it_leaves_out():
    document = Document(name="a", sections=pages(*(f"topic{n % 7} matter " * 90 for n in range(60))))
    read, words = selection(document, 4000)
    spans = [span.split("–") for span in words.partition("pages ")[2].partition(".")[0].split(", ")]
    left = {number for span in spans for number in range(int(span[0]), int(span[-1]) + 1)}
    assert sum(map(weight, read)) <= 4000 and read[0].label == "1" and int(read[-1].label) > 45
    assert left == set(range(1, 61)) - {int(each.label) for each in read}
    assert selection(Document(name="a", sections=REPORT), 4000) == (REPORT, "")
