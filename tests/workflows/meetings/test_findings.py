import json
from datetime import date

import pytest

from app.documents.transcripts import parse
from app.protocol.documents import Document, Section
from app.workflows.meetings.minutes.answers import Unusable, answer_in
from app.workflows.meetings.minutes.findings import Findings

ITEM = '{"text": "Send {it}", "quote": "I will", "owner": "N/A", "due": "null", "replaces": "none"}'


def findings_of(text, held=date(2027, 1, 6)):
    """On a Wednesday."""
    return Findings(parse(Document(name="talk.txt", sections=[Section(kind="text", text=text)]), held=held))


def assign(findings, quote, owner=None, due="", text="Send the prices", replaces=None, others=()):
    every = range(len(findings.record.lines))
    quote, *others = (findings.quotes.find(each, every) for each in (quote, *others))
    return findings.found[findings.assign(text, quote, owner, due, replaces, others)].item


@pytest.mark.parametrize(
    "reply",
    [
        '{"actions": [ITEM]}',
        '{"decisions": null, "actions": [ITEM, {"quote": "", "text": ""}], "withdrawn": [{"quote": ""}]}',
        'I kept to {your format}:\n```json\n{"decisions": [], "actions": [ITEM]}\n```\nOr {"actions": []} {',
        '<think>{"decisions": [ITEM]}</think>{"minutes": {"summary": "Short", "actions": [ITEM]}}',
        '{"actions": [ITEM]}\n{"decisions": []}',
    ],
)
def test_an_answer_is_found_in_whatever_surrounds_it(reply):
    action = {"text": "Send {it}", "quote": "I will", "owner": "", "due": "", "replaces": None}
    assert answer_in(reply.replace("ITEM", ITEM)).model_dump() == {
        "decisions": [],
        "actions": [action],
        "withdrawn": [],
    }


@pytest.mark.parametrize(
    "reply",
    [
        '{"decisions": [], "actions": [ITEM, {"text": "Se',
        '{"decisions": []} {"actions": [ITEM, ',
        '{"decisions": [], "action_items": [ITEM]}',
        '{"decisions": [], "actions": [{"task": "Send it"}]}',
        "[ITEM]",
        '{"a": ' * 2000,
    ],
    ids=range(6),
)
def test_an_answer_of_which_something_would_be_lost_is_not_used(reply):
    with pytest.raises(Unusable):
        answer_in(reply.replace("ITEM", ITEM))


@pytest.mark.parametrize(
    ("said", "reply", "given", "words", "day"),
    [
        ("by Friday", "Good.", "2027-01-08", "by Friday", 8),
        ("by Friday", "Good.", "2024-05-17", "by Friday", 8),
        ("by Friday", "Good.", "before the weekend", "by Friday", 8),
        ("by Friday", "Friday is good.", "2024-05-17", "by Friday", 8),
        ("by Friday", "Make it Monday.", "Monday", "Monday", 11),
        ("by Friday", "Make it Monday.", "2027-01-11", "Monday", 11),
        ("by Friday", "Make it Monday.", "2024-05-20", "", None),
        ("on Friday next week", "Good.", "Friday", "on Friday next week", 15),
        ("two days before Friday", "Good.", "before Friday", "two days before Friday", None),
        ("like last Friday", "Good.", "Friday", "last Friday", None),
        ("下周五前", "Good.", "周五", "下周五前", 15),
        ("before the launch", "Good.", "before the launch", "before the launch", None),
        ("and Monday's figures", "Good.", "by Friday", "", None),
        ("then", "And I book the room by Friday.", "by Friday", "", None),
    ],
)
def test_a_deadline_is_what_was_said_in_full_whatever_the_model_makes_of_it(said, reply, given, words, day):
    findings = findings_of(f"Bo: Shall we start?\nAnn: I'll send the prices {said}.\nBo: {reply}")
    action = assign(findings, f"I'll send the prices {said}", "Ann", given, others=[reply] * ("room" in reply))
    assert (action.due_words, action.due) == (words, day and date(2027, 1, day))


@pytest.mark.parametrize(
    ("asked", "reply", "given", "owner"),
    [
        ("Somebody should", "Hard to say.", "Mei Chen", None),
        ("Somebody should", "Hard to say.", "Li Na", None),
        ("Somebody should", "I can't.", "Li Na", None),
        ("Somebody should", "I'll do it.", "Li Na", "Li Na"),
        ("Li, please", "Sure.", "Li Wei", None),
        ("Li, please", "Sure.", ["Li Na"], "Li Na"),
        ("Please", "Sure.", "N/A", None),
        ("Please", "Sure.", "everyone", None),
        ("Please", "Sure.", "Li Na and Li Wei", None),
        ("Please", "Sure.", ["Li Na", "Li Wei"], None),
    ],
)
def test_an_owner_is_one_person_who_was_given_the_work_or_took_it(asked, reply, given, owner):
    findings = findings_of(f"Li Wei: Shall we start?\nMei Chen: {asked} send the prices.\nLi Na: {reply}")
    [claim] = answer_in(json.dumps({"actions": [{"quote": "", "text": "Send", "owner": given}]})).actions
    assert assign(findings, f"{asked.removeprefix('Li,')} send the prices", claim.owner).owner == owner


def test_only_the_same_work_is_merged_or_replaced():
    talk = "Ann: I write to both by Friday, and again by Monday.\n" + "Bo: Well.\nCy: Yes.\n" * 5 + "Bo: So that stays."
    findings = findings_of(talk, held=None)
    for text, due in [("Christine", "by Friday"), ("Christian", "by Friday"), ("Christian", "by Monday")] * 2:
        assign(findings, "I write to both", "Ann", due, f"Write to {text}")
    assign(findings, "So that stays", "Ann", text="Write to Christine", replaces=1)
    assign(findings, "So that stays", "Bo", text="Order cake", replaces=2)
    assert [(it.text, it.owner, it.due_words) for it in findings.minutes([]).actions] == [
        ("Write to Christine", "Ann", "by Friday"),
        ("Write to Christian", "Ann", "by Friday"),
        ("Write to Christian", "Ann", "by Monday"),
        ("Order cake", "Bo", ""),
    ]


@pytest.mark.parametrize(
    ("talk", "kept"),
    [
        ("Ann: Well, if you all like\nAnn: I will send the prices.\nBo: Yes.", "I will send the prices."),
        ("Ann: Well, if you all like I will\nsend the prices.\nBo: Yes.", "if you all like I will send the prices."),
    ],
)
def test_a_quote_stands_in_the_file_with_no_name_within_it(talk, kept):
    assert assign(findings_of(talk), "if you all like I will send the prices").quote == kept
