"""The main job with nothing configured. The model is real, so these tests ask for facts and not for words."""

import re

import pytest

from app.protocol.conversations import Ask, Attachment, Summarize
from tests.support.pdf import OFFICE_MOVE
from tests.support.samples import SAMPLES, needs_samples

pytestmark = [pytest.mark.builtin, pytest.mark.alone, pytest.mark.timeout(3600)]
LONG = 3000
"""The first run downloads the model."""


def test_a_pdf_is_summarised_with_its_pages(deskhand):
    deskhand.configure()
    summary = deskhand.json("summarize", deskhand.file("move.pdf", OFFICE_MOVE), seconds=LONG)["answer"]
    assert re.search(r"240,000.*\[page 2\]", summary) and re.search(r"Harbour.*\[page 1\]", summary), summary
    assert "not found" not in summary and "cut short" not in summary, summary


@pytest.mark.long
def test_a_question_after_a_summary_is_answered_from_the_file(deskhand):
    deskhand.configure()
    summary = deskhand.wait(
        deskhand.call(Summarize(attachments=[Attachment.of(deskhand.file("move.pdf", OFFICE_MOVE))])), LONG
    )
    asked = deskhand.call(Ask(text="How much does the move cost?", conversation=summary.conversation))
    assert "240,000" in deskhand.wait(asked, LONG).answer


@pytest.mark.long
def test_a_folder_is_asked_about(deskhand):
    deskhand.configure()
    deskhand.file("move.pdf", OFFICE_MOVE)
    deskhand.file("lunch.txt", "Soup and bread on Monday.")
    question = "What does this folder say about the budget?"
    assert "240,000" in deskhand.json("ask", question, "--folder", deskhand.files, seconds=LONG)["answer"]
    assert "search_files" in [record["tool"] for record in deskhand.audit()]


@pytest.mark.long
@needs_samples
def test_a_summary_of_a_public_pdf_ends_with_the_document(deskhand):
    deskhand.configure()
    summary = deskhand.json("summarize", SAMPLES / "documents" / "memo.pdf", seconds=LONG)["answer"]
    points = [line for line in summary.splitlines() if line]
    assert re.search(r"20,000.*\[page 1\]", summary), summary
    assert len(points) <= 6 and all(line.startswith("- ") for line in points), summary


def test_minutes_have_the_owner_the_date_and_the_transcripts_own_words(deskhand):
    deskhand.configure()
    said = [
        "Nora Quinn: I sent the floor plan around on Monday.",
        "Nora Quinn: Okay, we have decided to hire Swift for the move.",
        "Priya Shah: I'll sign the Swift contract by Thursday.",
    ]
    file = deskhand.file("move.txt", "\n".join(said))
    minutes = deskhand.json("meeting", "minutes", file, "--date", "2026-11-10", seconds=LONG)
    assert [(it["owner"], it["due"], it["quote"]) for it in minutes["actions"]] == [
        ("Priya Shah", "2026-11-12", "I'll sign the Swift contract by Thursday.")
    ]
    assert ["Swift" in it["text"] for it in minutes["decisions"]] == [True]
