"""The search for documents at a slow service, and for a person whose language is not the meeting's."""

import asyncio
from datetime import UTC, datetime
from types import SimpleNamespace

from app.base import language
from app.protocol.meetings import Assigned, Delivery, Outcome
from app.protocol.minutes import Line, Record
from app.protocol.review import Item, Link
from app.workflows.meetings.document import as_markdown
from app.workflows.meetings.links import find
from app.workflows.meetings.links.names import mentions


def test_no_search_begins_once_slow_answers_have_used_the_time_up(monkeypatch):
    searched = []

    async def search(key):
        searched.append(key)
        return [], True

    monkeypatch.setattr(find, "monotonic", lambda: 20 * len(searched))
    texts = ["Update the Q3 budget", "Check the price list", "Send the risk register", "Revise the hiring plan"]
    ground = SimpleNamespace(journal=SimpleNamespace(clock=lambda: datetime(2026, 12, 1, tzinfo=UTC)))
    searching = find._Search(ground, None, "links", [Item(text=text, quote="") for text in texts])
    searching._mentions = [mentions(text) for text in texts]
    asyncio.run(searching._at_tencent(SimpleNamespace(search=search)))
    assert searched == ["q3 budget", "price list"]
    assert searching._found.notes == ["Tencent Docs was searched for only some of the documents named."]


def test_english_minutes_name_tencent_docs_in_english_though_the_card_was_chinese():
    _, on_the_card = language.spellings("Tencent Docs")
    link = Link(title="Q3 budget", url="https://docs.qq.com/sheet/D1", source=on_the_card)
    unasked = Delivery(state="not asked")
    action = Assigned(text="Update the Q3 budget", quote="", number=1, links=[link], task=unasked)
    outcome = Outcome(title="Budget", held=None, decisions=[], actions=[action], notice=unasked, notice_text="")
    record = Record(title="Budget", lines=[Line(text="I will update the Q3 budget.")])
    assert "(Tencent Docs; edit rights not checked)" in as_markdown(record, outcome)
