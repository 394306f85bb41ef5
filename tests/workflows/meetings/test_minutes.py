import json
import random

import pytest

from app.agent.passages import tokens
from app.protocol.conversations import Attachment
from app.protocol.meetings import GetMinutes, MakeMinutes
from app.protocol.minutes import Line
from app.workflows.meetings.minutes import speech
from app.workflows.meetings.minutes.names import Names
from app.workflows.meetings.minutes.quotes import Quotes
from app.workflows.meetings.minutes.remarks import remarks
from tests.support.minutes import action, decision, taking_minutes, transcript_in
from tests.support.model import Reply
from tests.support.waiting import until

BUDGET = """Budget review
Date: 2026-11-10

[00:00:05] Mei Chen: Um, so we'll go with the blue packaging.
[00:00:15] Li Wei: I'll update the, uh, price list by Friday.
[00:00:25] Mei Chen: And Li, could you book the room?
[00:00:35] Mei Chen: Bob from legal has to check the contract.
[00:00:45] Li Na: Nice weather today.
"""


def minutes_of(deskhand, text, name="meeting.txt"):
    task = deskhand.wait(deskhand.call(MakeMinutes(attachments=[Attachment.of(deskhand.file(name, text))])))
    assert task.state == "done", task.error
    return deskhand.call(GetMinutes(id=task.id))


def answer(decisions=(), actions=(), **more):
    return json.dumps({"decisions": decisions, "actions": actions, **more})


def test_nothing_gets_into_the_minutes_that_the_transcript_does_not_bear_out(deskhand, model):
    said = answer(
        [decision("Blue packaging", "So we’ll go with the BLUE packaging"), decision("Red", "we'll go with the red")],
        [
            action("Update the price list", "Li Wei: I'll update the price list by Friday", "li wei", "by Friday"),
            action("Book the room", "could you book the room", "Li", "by next Tuesday"),
            action("Book the big room", "And Li, could you book the room", "Li Na"),
            action("Check the contract", "has to check the contract", "Bob"),
        ],
    )
    model.script(f"```json\n{said}\n```", said)
    minutes = deskhand.json("meeting", "minutes", deskhand.file("budget.txt", BUDGET))

    assert "we'll go with the red" in model.shown()
    assert [(it["text"], it["quote"]) for it in minutes["decisions"]] == [
        ("Blue packaging", "so we'll go with the blue packaging.")
    ]
    assert [(it["quote"], it["owner"], it["due"]) for it in minutes["actions"]] == [
        ("I'll update the, uh, price list by Friday.", "Li Wei", "2026-11-13"),
        ("And Li, could you book the room?", None, None),
        ("has to check the contract.", None, None),
    ]
    assert minutes["notes"] == ['Left out, since the model quoted words that are not in the transcript: "Red".']

    model.otherwise = taking_minutes([], [action("Update", "price list by Friday", "Li Wei", "by Friday")])
    (undated,) = minutes_of(deskhand, BUDGET.replace("Date: 2026-11-10", "")).actions
    assert (undated.due, undated.due_words) == (None, "by Friday")

    model.script("Here are the minutes!", '{"actions": "none"}')
    failed = deskhand.run("meeting", "minutes", deskhand.file("budget.txt", BUDGET), status=1)
    assert "no minutes that can be used" in failed.stderr

    # A second answer that forgets a true item, a number that was never shown, and one that is said twice.
    prices = action("Update the price list", "I'll update the price list by Friday", "Li Wei", "2026-11-14")
    room = action("Book the room", "could you book the room")
    model.script(
        answer([], [prices, {**room, "replaces": 1}, action("Call Bob", "we should ring Bob")]),
        answer([], [{**room, "text": "Book a meeting room"}, {**room, "text": "Book a meeting room"}]),
    )
    minutes = minutes_of(deskhand, BUDGET)
    assert [(it.text, it.due_words) for it in minutes.actions] == [
        ("Update the price list", "by Friday"),
        ("Book a meeting room", ""),
    ]
    assert minutes.notes[0].endswith(': "Call Bob".')

    # Where all the work is handed out at once, the answer to a short part is too long.
    jobs = [f"I will send report {at}." for at in range(8)]
    whole = taking_minutes([], [action(it, it) for it in jobs])
    model.otherwise = lambda request: Reply(whole(request), finish="length" if len(whole(request)) > 650 else "stop")
    assert [it.text for it in minutes_of(deskhand, "\n".join(f"Ann: {it}" for it in jobs)).actions] == jobs


@pytest.mark.parametrize(
    ("talk", "promise", "words"),
    [
        (
            "We looked at item {} of the survey and it was much the same.",
            "I will send report {} by Friday.",
            "by Friday",
        ),
        ("第{}项的数据我们看过了，和上个月相比差别不大。", "第{}份报告我周五前发出去。", "周五前"),
    ],
    ids=["English", "Chinese"],
)
def test_a_two_hour_meeting_is_read_whole_in_a_small_window(deskhand, model, talk, promise, words):
    deskhand.configure(model=model, window=4096)
    said = [(promise if at % 100 == 99 else talk).format(at) for at in range(1440)]
    lines = [
        f"[{at // 720:02}:{at // 12 % 60:02}:{at % 12 * 5:02}] {['Ann', 'Bo'][at % 2]}: {it}"
        for at, it in enumerate(said)
    ]
    model.otherwise = taking_minutes([], [action(it, it, "Bo", words) for it in said[99::100]])
    model.script(Reply('{"decisions": [', finish="length"))
    minutes = minutes_of(deskhand, "\n".join(["Date: 2026-11-10", "", *lines]))

    assert [(it.quote, it.owner, str(it.due)) for it in minutes.actions] == [
        (it, "Bo", "2026-11-13") for it in said[99::100]
    ]
    read = "".join(map(transcript_in, model.requests[1:]))
    assert all(each in read for each in said)
    assert max(tokens(model.shown(at)) for at in range(len(model.requests))) <= 3072


def test_what_is_said_later_changes_or_withdraws_an_item_and_a_kill_repeats_no_part(deskhand, model):
    deskhand.configure(model=model, window=4096)
    talk = [f"Ann: Point {at} of the survey was much the same as last year." for at in range(110)]
    first = ["Bo: I'll book the hall by Friday.", "Ann: I will order the cake."]
    last = ["Ann: I'll take over the hall from Bo.", "Bo: Forget about the cake."]
    model.script(
        answer([], [action("Book the hall", first[0], "Bo", "by Friday"), action("Order cake", first[1], "Ann")])
    )
    model.held()
    file = deskhand.file("party.txt", "\n".join(["Date: 2026-11-10", "", *first, *talk, *last]))
    task = deskhand.call(MakeMinutes(attachments=[Attachment.of(file)]))
    until(lambda: len(model.requests) == 2)
    model.script(
        answer([], [action("Book the hall", last[0], "Ann", replaces=1)], withdrawn=[{"quote": last[1], "replaces": 2}])
    )
    deskhand.kill_daemon()

    assert deskhand.wait(task).state == "done"
    assert len(model.requests) == 3 and "1. (action of Bo) Book the hall" in model.shown()
    minutes = deskhand.call(GetMinutes(id=task.id))
    (hall,) = minutes.actions
    assert minutes.notes == ['Called off or replaced later in the meeting: "Order cake".']
    assert (hall.owner, str(hall.due), hall.quote) == ("Ann", "2026-11-13", "I'll take over the hall from Bo.")


@pytest.mark.parametrize(
    ("quoted", "kept"),
    [
        ("pay 1,500 euros", "pay 1,500 euros."),
        ("pay 1,5 euros", None),
        ("pay 500 euros", None),
        ("we will pay 1,500", None),
        ("We will not ... 1,500 euros", "1,500 euros."),
        ("We will not ... 2,000 euros", None),
        ("ill not pay", None),
        ("We", None),
        ("", None),
        ("我周五前,把合同签了", "我周五前嗯把合同签了。"),
        ("我周四前把合同签了", None),
        ("euros. 行，我周五前把合同签了", "行，我周五前嗯把合同签了。"),
        ("euros 行 我周五", "euros."),
        ("把合同签了。We will not pay.", "We will not, um, pay"),
        ("把合同签了。We will pay.", None),
    ],
)
def test_a_quote_may_differ_in_punctuation_and_hesitations_but_in_no_word(quoted, kept):
    lines = [Line(text="We will not, um, pay 1,500 euros."), Line(text="行，我周五前嗯把合同签了。")]
    found = Quotes(lines).find(quoted, range(2))
    assert (found and found.text) == kept


@pytest.mark.parametrize(
    ("text", "called"),
    [
        ("Will you mark it, Mark?", [["Mark Diaz"]]),
        ("Will can do it", [["Hart, Will (Guest)"]]),
        ("As Mark Twain said", []),
        ("mark it tomorrow", []),
        ("That is for MD", [["Mark Diaz"]]),
        ("麻烦小王跟王建国说一下", [["王芳", "王建国"], ["王建国"]]),
        ("建国和李经理负责", [["王建国"], ["李明(销售)"]]),
    ],
)
def test_people_are_known_as_they_are_called(text, called):
    assert Names(["Mark Diaz", "Hart, Will (Guest)", "王芳", "王建国", "李明(销售)"]).called(text) == called


def test_sentences_remarks_and_parts_lose_no_letter():
    dice = random.Random(8)
    bits = ["Um, ", "yes. ", "Mr. Li ", "3.5 ", "好的。", "嗯，", "Why? ", "\n", "word " * 40, "长" * 200, "... "]
    for _ in range(50):
        lines = [Line(speaker=dice.choice("AB"), text="".join(dice.choices(bits, k=9))) for _ in range(8)]
        said = speech.sentences(lines)
        assert "".join(each.said for each in said) == "".join(line.text for line in lines)
        assert all(each.said in lines[each.line].text for each in remarks(said))
        assert [at for part in speech.parts(said, 400) for at in part] == list(range(len(said)))
