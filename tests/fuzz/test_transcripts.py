"""Any text is read as a transcript or refused, and a cap on processor time finds a pattern that backtracks."""

import pytest

from app.base.problem import Problem
from app.documents.transcripts import lines
from app.documents.transcripts.recognising import is_transcript
from app.protocol.minutes import Record
from tests.documents.test_transcripts import LAYOUTS, record, written
from tests.fuzz.caps import capped
from tests.fuzz.mutations import chances, garbled, naming

HEADS = [
    "",
    "WEBVTT\n\nNOTE Budget, 6 January 2027\n\n",
    "Budget review\nDate: January 6, 2027 2:00 PM\nAttendees: Ann Lee; Baker, Tom\n\n",
    "会议主题：预算会\n会议时间：2027年1月6日 14:00\n参会人：王芳、李明\n\n",
]
NAMES = ["talk.txt", "GMT20270106-140000_Recording.transcript.vtt", "20270106140000-预算会-逐字稿文本-1.txt"]
PIECES = [
    *(
        "\n",
        "\n\n",
        "\r",
        "\t",
        " ",
        ":",
        "：",
        "|",
        "**",
        "(",
        ")",
        "[",
        "]",
        ",",
        ".",
        "-",
        "-->",
        ">>",
        "#",
        "\0",
        "\ufeff",
    ),
    *(
        "<v >",
        "<v ,>",
        "</v>",
        "&#0;",
        "&#xd800;",
        "&#99999999;",
        "[Picture: ",
        "WEBVTT",
        "NOTE",
        "Attendees:",
        "Date:",
    ),
    *("99:99:99", "0:00", "٣:٣٣", "²", "0000-00-00", "9999-12-31 23:59:59", "0001-01-01 00:00", "2月30日", "9" * 5000),
]


def read(text, name="talk.txt"):
    assert is_transcript(text, name) in (True, False)
    try:
        return record(text, name)
    except Problem:
        return None


def test_a_changed_transcript_gives_a_sound_record_or_a_problem():
    records = 0
    for chance in chances(1000):
        text = garbled(chance, chance.choice(HEADS) + written(chance.choice([*LAYOUTS.values()])), PIECES)
        name = chance.choice([name := chance.choice(NAMES), garbled(chance, name, PIECES)[:200]])
        with naming((name, text)):
            if found := read(text, name):
                records += 1
                assert Record.model_validate_json(found.model_dump_json()) == found
                assert all(0 < len(each.text) <= lines.LONGEST and (each.seconds or 0) >= 0 for each in found.lines)
                assert all(each.name.strip() for each in found.participants)
    assert records > 500


@pytest.mark.long
def test_no_repeated_piece_makes_the_work_grow_faster_than_the_text():
    for chance in chances(150):
        sound = chance.choice(HEADS) + written(chance.choice([*LAYOUTS.values()]))
        at = chance.randrange(len(sound))
        unit = "".join(
            chance.choice([chance.choice(PIECES)[:20], sound[at : at + chance.randint(1, 40)]]) for _ in "ab"
        )
        with naming((sound[:at], unit)):
            text = sound[:at] + unit * (300_000 // len(unit)) + sound[at:]
            assert capped(lambda text=text: bool(read(text))) in (True, False)
