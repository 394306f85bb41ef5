"""A Word file's pages, with the marks that Word leaves where it began one."""

import io

import docx
from docx.enum.text import WD_BREAK
from docx.oxml import OxmlElement

from app.documents.extract import extract
from app.documents.reading import Reading


def begin_page(paragraph, text):
    paragraph.add_run(text).element.insert(0, OxmlElement("w:lastRenderedPageBreak"))


def test_each_page_counts_once_and_only_for_those_who_ask():
    document = docx.Document()
    begin_page(document.add_paragraph("One runs on "), "to two.")
    document.add_paragraph().add_run().add_break(WD_BREAK.PAGE)
    begin_page(document.add_paragraph(), "Three")
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, ("Four", "4"), strict=True):
        begin_page(cell.paragraphs[0], text)
    begin_page(document.add_paragraph(style="List Bullet"), "Five")
    document.add_page_break()
    document.add_page_break()
    document.add_paragraph("Seven")
    document.save(data := io.BytesIO())

    def read(wants_pages):
        reading = Reading(False, [], print)
        reading.wants_pages = wants_pages
        extract(data.getvalue(), "a.docx", reading)
        return {each.label: each.text.strip() for each in reading.sections}

    assert read(True) == {"1": "One runs on", "2": "to two.", "3": "Three", "4": "Four\t4", "5": "- Five", "7": "Seven"}
    assert read(False) == {"": "One runs on to two.\nThree\nFour\t4\n- Five\nSeven"}
