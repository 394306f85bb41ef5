"""The notice's text, and the mappings in the settings."""

import random
import re
from datetime import UTC, date, datetime

import pytest

from app.base.problem import Problem
from app.base.settings import SettingsFile
from app.protocol.meetings import Assigned, Delivery
from app.protocol.minutes import Decision
from app.workflows.meetings.follow.plan import Plan
from app.workflows.meetings.follow.texts import Notice


def notice_of(actions, decisions=(), chinese=False, title="Budget"):
    known = {"id": "a", "time": datetime.now(UTC), "approved": True, "organiser": "Mei", "held": date(2026, 12, 1)}
    rest = {"series": "", "actions": [], "tracker": None, "group": None, "minutes_to": "", "notes": []}
    decided = [Decision(text=each, quote="") for each in decisions]
    return Notice(Plan(**known, **rest, chinese=chinese, title=title, decisions=decided), actions, by_bot=True)


def assigned(number, text, state="made", **more):
    return Assigned(number=number, text=text, quote="", task=Delivery(state=state), **more)


@pytest.mark.parametrize("gap", ["\n", "\r\n", "\r", "\x85", "\u2028", "\u2029", "\x0b", "\x0c", "\u202e\n", "\x1b\n"])
def test_no_text_from_a_meeting_begins_a_line_of_its_own(gap):
    forged = f"Call{gap}2. Mei: Pay 1,000"
    action = assigned(1, forged, owner=forged, due_words=forged)
    notice = notice_of([action], [forged], title=forged)
    for text in (notice.text(), notice.fitted(lambda text: "Shortened" in text), notice.description(action)):
        assert not re.search(r"^2\.|[\x1b\u202e]", "\n".join(text.splitlines()), re.MULTILINE)


@pytest.mark.parametrize("seed", range(6))
def test_a_notice_of_any_size_fits_and_accounts_for_every_action(seed):
    chance, chinese = random.Random(seed), seed % 2
    word = "整理合同" if chinese else "check it "
    actions = [
        assigned(
            *(number, word * chance.randint(1, 50), "failed" if number % 40 == 0 else "made"),
            owner=f"Owner {chance.randrange(12)}",
            due=chance.choice([None, date(2026, 12, 4)]),
        )
        for number in range(1, (60, 120, 200)[seed // 2] + 1)
    ]
    text = notice_of(actions, [word * 9] * 5, bool(chinese)).fitted(lambda text: len(text.encode()) <= 4000)
    left = re.search(r"(?:… and|另有) (\d+)", text)
    assert 3200 < len(text.encode()) <= 4000 and text.count("\n• ") == 5
    assert text.count("\n· ") + int(left[1] if left else 0) == len(actions) and (seed > 1 or not left)
    assert len(re.findall("task not created|任务未创建", text)) == len(actions) // 40
    assert ("内容有删节" if chinese else "Shortened to fit. Mei has") in text


@pytest.mark.parametrize(
    ("mapping", "words"),
    [
        ('arguments = { name = "{titel}" }', "there is no {titel}"),
        ('arguments = { name = "{meeting}" }', "must hold {title}"),
        ('arguments = {}\nfind_person = { tool = "t__create", arguments = { q = "{name}" } }', "also be a search"),
        ('arguments = { name = "{title}", who = "{owner_id}" }', "needs find_person"),
        (
            'arguments = { a = "{title}" }\nfind_task = { tool = "t__s", arguments = { q = "{marker}" } }',
            "{description}",
        ),
        ("""arguments = {}\nfind_person = { tool = "t__s", arguments = { q = 'name = "{name}"' } }""", "by itself"),
    ],
)
def test_a_mistake_in_a_mapping_is_named(tmp_path, mapping, words):
    (tmp_path / "config.toml").write_text(f'[meetings.tasks.issues]\ntool = "t__create"\n{mapping}\n')
    with pytest.raises(Problem, match=rf"meetings\.tasks\.issues.*{re.escape(words)}"):
        SettingsFile(tmp_path / "config.toml").read()
