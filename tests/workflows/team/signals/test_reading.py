"""Patterns through the daemon, with a model that answers badly, and over several runs."""

import json
import re
from itertools import count

from app.protocol.directives import GetWays
from app.protocol.signals import GetSignals, ReadSignals
from tests.support.model import Reply
from tests.support.patterns import convention, messages_in, noticing

CHAT = [
    "the walrus rota always goes out on Fridays",
    "walrus quotes must be sent as PDF files, never as anything that a customer could edit",
    "Mei is slow with the walrus ledger",
    "could I have the walrus stock list",
]
DAYS = count(1)


def learn(deskhand, texts):
    """Each export is a day newer than the last."""
    day = next(DAYS)
    lines = [{"user": "U01", "text": it, "ts": f"{1798700000 + 86400 * day + at}.0"} for at, it in enumerate(texts)]
    deskhand.file(f"{day}/general/2027-01-01.json", json.dumps(lines))
    folder = deskhand.file(f"{day}/users.json", json.dumps([{"id": "U01", "real_name": "Mei Lin"}])).parent
    task = deskhand.wait(deskhand.call(ReadSignals(export=str(folder))))
    return deskhand.call(GetSignals(task=task.id)) if task.state == "done" else task.error


def answer(*patterns):
    return json.dumps({"patterns": [{"sort": "conventions", "messages": [1], **each} for each in patterns]})


def conventions(signals):
    return [each.text for each in signals.profile.conventions]


def test_nothing_of_a_bad_answer_gets_through_and_its_good_part_is_not_lost(deskhand, model):
    bad = [
        {"text": CHAT[1], "messages": [3]},
        {"text": "Mei needs more time.", "messages": [3]},
        {"text": CHAT[3], "messages": [2], "sort": "requests"},
        {"text": "Shown by no message.", "messages": [0, -1, 99]},
        {"text": ["Not a text."], "messages": [2]},
    ]
    model.script(
        f"Here you are:\n```json\n{answer({'text': 'Friday is rota day.'}, *bad)}\n```",
        answer({"text": "Quotes are PDFs.", "messages": "2"}),
    )
    found = learn(deskhand, CHAT)
    assert "word for word" in model.shown() and "about a person" in model.shown()
    assert conventions(found) == ["Friday is rota day.", "Quotes are PDFs."] and not found.profile.candidates
    assert found.notes[-1].endswith("words of their own: 2.")

    model.script(answer(*({"text": "", "replaces": each} for each in (-1, 0, 3, "Use 2 forms", True))))
    assert conventions(learn(deskhand, CHAT)) == conventions(found)

    model.otherwise = f"The team seems busy: {CHAT}"
    prose = learn(deskhand, CHAT)
    assert conventions(prose) == conventions(found) and "no list of patterns for 4 messages" in prose.notes[0]

    for too_much in (Reply('{"patterns": [{"sort', finish="length"), Reply("context_length_exceeded", status=400)):
        text = f"The stock list is {'printed' if too_much.finish == 'length' else 'mailed'}."
        short = noticing(convention(text, "stock list"))
        model.otherwise = lambda asked, short=short, too_much=too_much: (
            too_much if messages_in(asked).count("walrus") > 1 else short(asked)
        )
        assert conventions(learn(deskhand, CHAT))[-1] == text
    model.otherwise = Reply(CHAT[0], finish="length")
    assert "cut short" in learn(deskhand, CHAT)
    deskhand.call(GetWays())  # by now the failed task has been tidied
    assert not re.search(rb"walrus|Mei ", deskhand.stored_bytes())


def test_later_chat_confirms_replaces_and_ends_what_was_learnt_but_not_what_the_person_wrote(deskhand, model):
    rota, quotes = convention("Friday is rota day.", "rota"), convention("Quotes are PDFs.", "quotes")
    model.otherwise = noticing(rota, quotes, convention("Keep a stock list.", "stock"))
    learn(deskhand, CHAT)
    model.otherwise = noticing(
        quotes, convention("Monday is rota day.", "rota", replaces="rota"), convention("", "stock", replaces="stock")
    )
    later = learn(deskhand, ["quotes as PDF please", "the rota moves to Mondays", "no more stock lists"])
    assert [(it.text, it.seen) for it in later.profile.conventions] == [(quotes["text"], 2), ("Monday is rota day.", 1)]

    deskhand.run("team", "profile", "review", deskhand.call(GetWays()).question, "--approve")
    deskhand.run("team", "profile", "reword", "Quotes", "Quotes go by post.")
    model.otherwise = noticing(convention("Quotes are mailed.", "quotes", replaces="by post"))
    last = learn(deskhand, ["we only mail quotes now"])
    assert (conventions(last), last.review) == (["Quotes go by post.", "Monday is rota day."], None)
    assert re.search("“Quotes go by post.” stays .* now says “Quotes are mailed.”", last.notes[0])
