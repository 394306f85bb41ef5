"""The built-in model's way to minutes, on scripted odds and wordings. tests/e2e/test_builtin.py has the real model."""

import json
from datetime import date

import pytest

from app.protocol.messages import Message
from app.protocol.minutes import Line, Record
from app.workflows.meetings.minutes.findings import Findings
from app.workflows.meetings.minutes.remarks import remarks
from app.workflows.meetings.minutes.sifting import Sifting
from app.workflows.meetings.minutes.speech import sentences

pytestmark = pytest.mark.anyio
TALK = [(f"Ann Lee: Sales in region {at} were much the same as last year.", {}, None) for at in range(12)]


def task(odds, *wordings):
    return {"task": odds}, [{"who": who, "task": text} for who, text in wordings]


async def sifted(script):
    """Each row is a line, its odds and the model's wording of it. It gives the minutes and the lines that were read."""
    lines = [Line(speaker=name, text=text) for name, text in (row[0].split(": ", 1) for row in script)]
    read = []

    async def ask(step, prompt, doing):
        asked = prompt.messages[-1].text.rpartition(">> ")[2]
        line, odds, wording = max(script, key=lambda row: len(set(row[0].split()) & set(asked.split("\n")[0].split())))
        read.append(line)
        answer = dict.fromkeys(prompt.choices, 0) | odds if prompt.choices else wording
        return Message(role="assistant", text=json.dumps(answer))

    findings = Findings(Record(title="", held=date(2026, 11, 10), lines=lines))
    return findings.minutes(await Sifting(ask, remarks(sentences(lines)), findings).sift()), read


async def test_owners_and_dates_come_only_from_what_a_remark_offers():
    minutes, _ = await sifted(
        [
            ("Ann Lee: Bo, could you label all the monitors?", *task(0.9, ("Bo Chen", "Label all the monitors"))),
            ("Bo Chen: Sure, I can get that done by Friday.", *task(0.9, ("Bo Chen", "Get that done"))),
            ("Ann Lee: Bo, can you chase the agent as well?", *task(0.9, (None, "Chase the agent"))),
            ("Bo Chen: I can, but he has never heard of me.", {}, None),
            ("Cy Park: Give it to me, I'll ring him tomorrow.", *task(0.1, ("Cy Park", "Ring him"))),
            ("Ann Lee: Somebody has to print the Saturday rota.", *task(0.9, ("Cy Park", "Print the rota"))),
            ("Ann Lee: I'll order 20 chairs for the new room.", *task(0.9, ("Ann Lee", "Order 200 chairs"))),
            ("Ann Lee: Now can you go to the next slide for us?", *task(0.9, (None, "Go to the next slide"))),
            ("Cy Park: The fridge really needs to be bigger.", *task(0.3, (None, "Get a bigger fridge"))),
            ("Ann Lee: Next we have to come to a decision on the date.", {"decision": 0.9}, None),
            ("Ann Lee: Okay, so the move is in December.", {"decision": 0.9}, None),
            ("Bo Chen: We could make the lockers blue and grey.", {"decision": 0.05}, None),
            ("Ann Lee: Good, let's do that then.", {"decision": 0.2}, None),
            ("Ann Lee: Bo, please draw the floor plan.", *task(0.9, ("Bo Chen", "Draw the floor plan"))),
            ("Cy Park: No, I'll take the floor plan myself.", *task(0.9, ("Cy Park", "Take the floor plan"))),
            ("Ann Lee: Bo, mail the offer to all clients.", *task(0.9, ("Bo Chen", "Mail the offer to Ann Lee"))),
            *TALK,
            ("Ann Lee: Here is what we are each going to do.", *task(0.1, (None, "Outline all individual duties"))),
            (
                "Ann Lee: Bo is going to book the van by Thursday, and Cy the lift by Monday.",
                *task(0.1, ("Bo Chen", "Book the van"), ("Cy Park", "Book the lift"), (None, "Confirm the booking")),
            ),
        ]
    )
    assert [(it.text, it.owner, it.due and it.due.day) for it in minutes.actions] == [
        ("Label all the monitors", "Bo Chen", 13),
        ("Chase the agent", "Cy Park", 11),
        ("Somebody has to print the Saturday rota.", None, None),
        ("I'll order 20 chairs for the new room.", "Ann Lee", None),
        ("Draw the floor plan", "Cy Park", None),
        ("Bo, mail the offer to all clients.", "Bo Chen", None),
        ("Book the van", "Bo Chen", 12),
        ("Book the lift", "Cy Park", 16),
    ]
    assert [(it.text, it.quote) for it in minutes.decisions] == [
        ("The move is in December.", "Okay, so the move is in December."),
        ("We could make the lockers blue and grey.", "We could make the lockers blue and grey."),
    ]
    assert not minutes.notes


@pytest.mark.parametrize(
    ("talk", "whole"),
    [
        ("Sales in region {} were much the same as in the last year.", False),
        ("第{}区的销售额和去年相比差别不大。", False),
        ("Der Umsatz in Region {} war ähnlich wie im letzten Jahr.", True),
    ],
)
async def test_of_a_long_meeting_the_likely_remarks_are_read_where_its_language_is_known(talk, whole):
    script = [(f"Ann Lee: {talk.format(at)}", {}, None) for at in range(200)]
    script[50] = ("Bo Chen: I will send the report to the bank.", *task(0.9, ("Bo Chen", "Send the report")))
    minutes, read = await sifted(script)
    assert [(it.text, it.owner) for it in minutes.actions] == [("Send the report", "Bo Chen")]
    assert len(read) == 1 + (200 if whole else 21)
    assert ("21 of 200 remarks" in " ".join(minutes.notes)) != whole


@pytest.mark.parametrize("answer", ["I can't, I'm away.", "I will not.", "Surely not.", "我来不及。", "行政那边没定。"])
async def test_an_answer_that_is_no_yes_makes_nobody_the_owner(answer):
    request = ("Ann Lee: Could you call the movers, OK, and IT by 3 PM?", *task(0.9, ("Bo Chen", "Call the movers")))
    others = [f"{name}: Hello." for name in ("Olga Kim", "Ian Taylor", "Paul Martin")]
    minutes, _ = await sifted([request, *((line, {}, None) for line in [f"Bo Chen: {answer}", *others])])
    assert [it.owner for it in minutes.actions] == [None]
