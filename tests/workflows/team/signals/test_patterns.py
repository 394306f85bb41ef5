"""The rules around the model: hours, a small model's notes, and merging."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from app.protocol.profile import Hours, Pattern, Profile
from app.workflows.team.signals.heard import Said
from app.workflows.team.signals.patterns import hours
from app.workflows.team.signals.patterns.merging import MOST, Finding, Merge
from app.workflows.team.signals.patterns.remarks import Remark
from app.workflows.team.signals.patterns.screen import Screen
from app.workflows.team.signals.patterns.wording import borne_out

MONDAY = datetime(2026, 11, 2, tzinfo=UTC)
SCREEN = Screen([])


def said(text="hello", time=MONDAY):
    return Said(channel="C1", ts="1.0", time=time, text=text)


def at_work(days, from_hour, to_hour):
    times = [
        MONDAY + timedelta(weeks=week, days=day, hours=hour, minutes=30)
        for week in range(2)
        for day in days
        for hour in range(from_hour, to_hour)
    ]
    return [said(time=time) for time in times]


@pytest.mark.parametrize(
    ("messages", "zone", "words"),
    [
        (at_work(range(5), 8, 16), "Europe/Berlin", "Monday to Friday, 09:00 to 17:00 (Europe/Berlin)"),
        (at_work(range(5), 22, 30), "UTC", "Monday to Friday, 22:00 to 06:00 (UTC)"),
        (at_work((6, 0, 1, 2, 3), 9, 17), "UTC", "Sunday to Thursday, 09:00 to 17:00 (UTC)"),
        (at_work((0, 1, 3, 4), 16, 24), "UTC", "Monday, Tuesday, Thursday, Friday, 16:00 to 24:00 (UTC)"),
        (at_work(range(7), 0, 24), "UTC", "Every day, all hours (UTC)"),
        (at_work([0], 9, 17), "UTC", "09:00 to 17:00 (UTC)"),
        (at_work([0], 0, 24), "UTC", "All hours (UTC)"),
        (at_work([0], 9, 11), "UTC", ""),
    ],
)
def test_hours_come_from_the_times_of_the_messages(messages, zone, words):
    assert hours.counted(Hours(), messages, ZoneInfo(zone)).text == words


def test_hours_are_the_same_in_parts_or_twice_and_a_stray_message_or_a_journey_moves_nothing():
    utc, messages = ZoneInfo("UTC"), [*at_work(range(5), 9, 17), said(time=MONDAY + timedelta(days=12, hours=3))]
    whole = hours.counted(Hours(), messages, utc)
    assert whole.text == "Monday to Friday, 09:00 to 17:00 (UTC)"
    assert hours.counted(hours.counted(Hours(), messages[:30], utc), messages, ZoneInfo("Asia/Tokyo")) == whole
    assert hours.counted(Hours(text="Mornings", own=True), messages, utc).text == "Mornings"


@pytest.mark.parametrize(
    ("note", "message", "kept"),
    [
        ("No shipping on Mondays, except for rush orders.", "We never ship on Mondays", "No shipping on Mondays."),
        ("Avoid calls over lunch.", "don't book calls over lunch", "Avoid calls over lunch."),
        ("Book calls over lunch.", "don't book calls over lunch", ""),
        ("Do not file receipts by month.", "we file receipts by month", ""),
        ("Water the plants.", "we file receipts by month", ""),
        ("新店是重点，同时推进网站。", "重点是新店，网站以后再说", "新店是重点。"),
        ("盖章前，应获得律师的批准意见。", "合同盖章前先给法务看", ""),
        ("After a site visit, document everything promptly.", "after a site visit, file the photos", ""),
    ],
)
def test_only_what_the_message_bears_out_is_kept_of_a_small_models_note(note, message, kept):
    assert borne_out(note, message) == kept


def on(*days):
    return [Remark("a message", [date(2026, 11, 1) + timedelta(days=day)]) for day in days]


def merged(profile, *findings, today=0):
    merge = Merge(profile.model_copy(deep=True), SCREEN)
    for finding in findings:
        merge.take(finding)
    return merge.finished(on(today)[0].days[0])


def texts(patterns):
    return [each.text for each in patterns]


def test_a_request_recurs_from_its_second_message_and_no_message_counts_twice():
    once = Finding("requests", "The stock list.", on(1))
    first = merged(Profile(), once)
    assert (first.requests, texts(first.candidates)) == ([], ["The stock list."])
    assert merged(first, once) == first
    second = merged(first, Finding("requests", "Stock list", on(8)))
    assert [(each.text, each.seen) for each in second.requests] == [("The stock list.", 2)]
    assert not second.candidates
    assert not merged(second, today=200).requests


def test_a_newer_rule_replaces_an_older_one_but_not_the_other_way_round_nor_the_persons_own():
    own = Pattern(id="own", text="Quotes go by post.", own=True)
    profile = merged(Profile(conventions=[own]), Finding("conventions", "The rota is due on Fridays.", on(5)))

    def after(day, at):
        merge = Merge(profile.model_copy(deep=True), SCREEN)
        merge.take(Finding("conventions", "It has changed.", on(day), replaces=merge.profile.conventions[at]))
        return texts(merge.finished(date(2030, 1, 1)).conventions)

    assert after(9, 1) == [own.text, "It has changed."]
    assert after(2, 1) == [own.text, "The rota is due on Fridays."]
    assert after(9, 0) == [own.text, "The rota is due on Fridays."]


def test_what_the_person_removed_or_reworded_does_not_come_back():
    finding = Finding("conventions", "The rota is due on Fridays.", on(5))
    (learnt,) = merged(Profile(), finding).conventions
    assert not merged(Profile(dropped=[learnt]), finding).conventions
    reworded = learnt.model_copy(update={"text": "Shifts are planned by the weekend.", "own": True})
    assert texts(merged(Profile(conventions=[reworded]), finding).conventions) == [reworded.text]
    reworded.own = False
    assert not merged(Profile(dropped=[reworded]), finding).conventions


def test_a_full_profile_keeps_the_persons_own_and_the_best_attested():
    own = Pattern(id="own", text="Quotes go by post.", own=True)
    many = [Finding("conventions", f"Use form {chr(97 + at) * 3}.", on(at + 3)) for at in range(MOST + 2)]
    profile = merged(Profile(conventions=[own]), Finding("conventions", "File by month.", on(0, 1, 2)), *many)
    assert texts(profile.conventions) == [own.text, "File by month.", *(each.text for each in many[3:])]
