import random
import re
from datetime import date
from zoneinfo import ZoneInfo

import pytest

from app.base.problem import Problem
from app.documents.transcripts import MOST_CHARACTERS, parse
from app.documents.transcripts.recognising import is_transcript
from app.protocol.documents import Document, Section

TALK = [
    (5, "Ann Lee", "Shall we start? Note: the R&D room is ours until 10:30."),
    (65, "Baker, Tom (Guest)", "Yes. It is on https://example.com/a_b, and I'll send *the* rest by Friday."),
    (130, "王芳", "好的，注意：报价周五前发。"),
    (190, "Ann Lee", "Thank you."),
]
LAYOUTS = {
    "Teams VTT": "5d2c7e0a-0000-4000-8000-000000000000/{n}-0\n{hms}.000 --> {hms}.900\n<v {name}>{escaped}</v>\n",
    "Teams, old Word": "0:{m}:{s}.0 --> 0:{m}:{s}.900\n{name}\n{text}",
    "Teams, new Word": "[Picture: portrait]\n{name}   {ms}\n{text}",
    "Teams, in one row": "{name}   {ms} {text}",
    "Zoom VTT": "{n}\n{hms}.000 --> {hms}.900\n{name}: {text}\n",
    "SRT": "{n}\n{hms},000 --> {hms},900\n<i>{name}: {text}</i>\n",
    "SRT in Word": "{n}\n{hms},000 --> {hms},900\n[{name}] {text}",
    "Tencent": "{name}({hms}): {text}\n",
    "Tencent, full width": "{name}（{hms}）：{text}",
    "Tencent, two rows": "{name}({hms}):\n{text}\n",
    "Feishu": "{name} {hms}\n{text}\n",
    "Otter": "{name}  {ms}  \n{text}\n",
    "Meet": "{hms}\n\n{name}: {text}",
    "Markdown": "### {hms}\n\n**{name}:** {text}",
    "AMI": "[{hms}] {name}: {text}",
    "time and name above": "{hms} {name}\n{text}\n",
    "name above time": "{name}\n{ms}\n{text}\n",
    "time above name": "{hms}\n{name}\n{text}\n",
    "time after colon": "{name}: [{hms}] {text}",
    "table": "{hms}\t{name}\t{text}",
    "numbered table": "| {n} | {name} | {hms} | {text} |",
}


def record(text, name="talk.txt", **more):
    return parse(Document(name=name, sections=[Section(kind="text", text=text)]), **more)


def said(text):
    return [(line.speaker, line.text) for line in record(text).lines]


def written(layout, talk=TALK, hour=0):
    rows = []
    for n, (at, name, text) in enumerate(talk, 1):
        m, s = divmod(at, 60)
        times = {"m": m, "s": s, "ms": f"{m}:{s:02}", "hms": f"{hour:02}:{m:02}:{s:02}"}
        rows.append(layout.format(n=n, name=name, text=text, escaped=text.replace("&", "&amp;"), **times))
    return "\n".join(rows)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_record(layout):
    head = "WEBVTT\n\n" if "VTT" in layout else "Time\tSpeaker\tText\n" if layout == "table" else ""
    text = head + written(LAYOUTS[layout])
    got = record(text)
    assert [(line.seconds, line.speaker, line.text) for line in got.lines] == TALK
    assert [each.name for each in got.participants] == ["Ann Lee", "Baker, Tom (Guest)", "王芳"]
    assert (got.title, got.held, got.notes) == ("talk", None, [])
    assert is_transcript(text, "talk.txt")


@pytest.mark.parametrize(
    "layout", ["{name}: {text}", "{name}：{text}\n", "{name}\t{text}", "{name}:\n{text}\n", "{n}. {name}: {text}"]
)
def test_a_transcript_needs_no_times(layout):
    assert said(written(layout)) == [each[1:] for each in TALK]
    assert is_transcript(written(layout), "talk.txt")


@pytest.mark.parametrize("layout", ["[{name}] {hms}\n{text}\n", "{name} 2027-01-06 {hms}\n{text}"])
def test_times_of_day_count_from_the_first(layout):
    assert [line.seconds for line in record(written(layout, hour=14)).lines] == [0, 60, 125, 185]


def test_a_colon_or_a_time_in_speech_makes_no_speaker_but_one_remark_does():
    text = """Ann: Two things on the warehouse.
        Action: Tom sends the plan.
        Action: I book the room.
        Warehouse: it stays shut.
        The problem is this: nobody knows.
        https://example.com/plan
        Let's meet at 10:30
        Will: Fine, I will come.
        ann: 10:30 suits me.
        李明：我说两句。
        还有一件事：合同没签。
        供应商：还没定。
        Ann: Thanks."""
    assert [each.name for each in record(text).participants] == ["Ann", "Will", "李明"]
    assert said(text)[2:4] == [("Ann", "10:30 suits me."), ("李明", "我说两句。还有一件事：合同没签。供应商：还没定。")]
    assert said(text)[0][1] == " ".join(text.split("Will:")[0].split()[1:])
    headed = "Ann Lee 0:05\nWe said\nFriday 10:30\nor Monday at 9:15\nBudget: none.\nbo 0:20\nOK.\nAnn Lee 0:30\nGood."
    assert said(headed) == [
        ("Ann Lee", "We said Friday 10:30 or Monday at 9:15 Budget: none."),
        ("bo", "OK."),
        ("Ann Lee", "Good."),
    ]


@pytest.mark.parametrize(
    "layout", ["Teams, old Word", "Teams, new Word", "Zoom VTT", "Tencent", "Feishu", "AMI", "table"]
)
def test_people_call_themselves_anything(layout):
    people = [
        "Ann Lee",
        "说话人1",
        "Speaker 2",
        "Tom Baker",
        "我是大魔王",
        "bo's iPad",
        "138****1234",
        "José van der Berg",
    ]
    talk = [(at * 5, name, "Hello.") for at, name in enumerate(people * 2)]
    assert said(written(LAYOUTS[layout], talk)) == [each[1:] for each in talk]


def test_where_every_row_is_a_turn_one_remark_is_enough_in_small_letters_too():
    got = record("alice: i'll do it\nbob: ok\nMeeting Room 3: Hello.\nalice: thanks\nBudget: none\ncarol: can I help?")
    assert [each.name for each in got.participants] == ["alice", "bob", "Meeting Room 3", "carol"]


@pytest.mark.parametrize(
    ("rows", "people"),
    [
        ("Roof:", []),
        ("Roof:\n- leaks\n- Tom to call", []),
        ("Roof: leaks again.", []),
        ("Warehouse: The roof leaks again.", []),
        ("质量问题：下周再看。", []),
        ("Warehouse: We will count the stock.", ["Warehouse"]),
        ("Priya: Done.", ["Priya"]),
        ("Ann: Call them, Priya.\nPriya: will do", ["Priya"]),
        ("Priya:\nI will call.", ["Priya"]),
    ],
)
def test_a_label_under_which_nobody_talks_is_a_heading(rows, people):
    got = record(f"Ann: Shall we start?\nTom: Yes.\n{rows}\nAnn: Good.\nTom: Bye.")
    assert [each.name for each in got.participants] == ["Ann", "Tom", *people]


def test_who_speaks_by_a_first_name_is_the_one_listed_bearer_of_it():
    talk = "Ann: Shall we start?\nTom: Yes.\nBo: Fine.\nAnn: Good."
    got = record(f"Attendees: Ann Lee, Tom Baker, Tom Ray\n{talk}", present=["Lee, Ann", "Bo Chen"])
    assert [line.speaker for line in got.lines] == ["Ann Lee", "Tom", "Bo Chen", "Ann Lee"]
    assert [each.name for each in got.participants] == ["Ann Lee", "Tom", "Bo Chen", "Tom Baker", "Tom Ray"]
    assert [line.speaker for line in record(talk, present=["Bo Tom"]).lines] == ["Ann", "Tom", "Bo", "Ann"]


def test_a_sentence_that_cues_cut_is_one_line_also_across_an_interruption():
    text = """WEBVTT

        NOTE duration:"00:01:00"

        00:04.000 --> 00:06.000
        <v Ann>the prices if a &lt; b, by Friday.</v>

        00:01.000 --> 00:04.000 align:start
        <v.loud Ann>I will
        send</v>

        NOTE Confidence: 0.9

        00:02.000 --> 00:03.000
        <v Tom>Mhm.</v>

        00:07.000 --> 00:08.000
        12

        00:09.000 --> 00:10.000
        <v 王芳>报价我周</v>

        00:10.000 --> 00:11.000
        <v 王芳>五前发。</v> <v Tom>No.</v>

        00:11.000 --> 00:12.000
        <v Tom>No.</v>"""
    assert said(text) == [
        ("Ann", "I will send the prices if a < b, by Friday."),
        ("Tom", "Mhm."),
        (None, "12"),
        ("王芳", "报价我周五前发。"),
        ("Tom", "No. No."),
    ]


@pytest.mark.parametrize(
    "cues",
    [
        ["I will", "I will send the", "I will send the new prices", "I will send the new prices by Friday."],
        ["I will send", "I will send\nthe new prices", "the new prices", "the new prices\nby Friday."],
        ["I will send the new", "send the new prices by", "new prices by Friday."],
    ],
)
def test_rolling_captions_say_each_word_once(cues):
    text = written(LAYOUTS["Zoom VTT"], [(at, "Ann Lee", cue) for at, cue in enumerate(cues)])
    assert said(text) == [("Ann Lee", "I will send the new prices by Friday.")]


def test_notes_keep_their_rows_and_have_no_speakers():
    rows = ["Office move meeting", "Budget: 40k", "- Tom to book the movers by Friday", "- Decision: we move in May"]
    got = record("\n".join([rows[0], "Date: 6 January 2027", "Present: Ann Lee, Tom and Bo", *rows[1:]]))
    assert [(line.speaker, line.text) for line in got.lines] == [(None, row) for row in rows]
    assert (got.title, got.held) == ("Office move meeting", date(2027, 1, 6))
    assert [each.name for each in got.participants] == ["Ann Lee", "Tom", "Bo"]


def test_a_recording_is_broken_into_sentences():
    minutes = {"0": "Hello. Dr. Lee pays 3.5 million. I will send\nthe", "1": "prices by Friday.\n好的。我来。"}
    sections = [Section(kind="minute", label=label, text=text) for label, text in minutes.items()]
    got = parse(Document(name="call.m4a", sections=sections, notes=["Misheard."]))
    assert [(line.seconds, line.text) for line in got.lines] == [
        (0, "Hello."),
        (0, "Dr. Lee pays 3.5 million."),
        (0, "I will send the prices by Friday."),
        (60, "好的。"),
        (60, "我来。"),
    ]
    assert (got.participants, got.notes) == ([], ["Misheard."])


@pytest.mark.parametrize(
    ("name", "head", "title", "held"),
    [
        ("GMT20270105-233000_Recording.transcript.vtt", "", "Meeting", "2027-01-06"),
        ("Q1 - plan-20270105_233000UTC-Meeting Recording.vtt", "", "Q1 - plan", "2027-01-06"),
        ("20270106093000-转写_产品周会-逐字稿文本-1.txt", "", "产品周会", "2027-01-06"),
        ("Sales_sync_2027-01-06 (1).txt", "", "Sales sync", "2027-01-06"),
        ("meeting_saved_closed_caption.txt", "", "Board call", "2027-01-04"),
        (
            "a.docx",
            "Sync-20270106_073000-Meeting Recording\nJanuary 5, 2027, 11:30PM\n1h 5m 3s\nAnn Lee started transcription",
            "Sync",
            "2027-01-06",
        ),
        ("a.docx", "Sync (2027-01-05 20:07 GMT-5) - Transcript\nTranscript", "Sync", "2027-01-05"),
        ("a.docx", "Jan 5, 2027\nSync - Transcript", "Sync", "2027-01-05"),
        ("a.txt", "会议主题：产品周会\n会议时间：2027年1月6日（周三） 14:00-15:00", "产品周会", "2027-01-06"),
        ("a.txt", "2027年1月6日 上午 10:07|50分钟 35秒\n文字记录:", "a", "2027-01-06"),
        ("2027-01-09.txt", "Subject\tSync\nDate\tTuesday, 5th January 2027", "Sync", "2027-01-05"),
        ("a.txt", "Date: 2027-01-05T23:30:00Z", "a", "2027-01-06"),
        ("Sync - 2027_01_06 10_00 CET - Transcript.docx", "", "Sync", "2027-01-06"),
        ("a.txt", "Date: 13/04/2026", "a", "2026-04-13"),
        ("a.txt", "Date: Friday 03/04/2026", "a", "2026-04-03"),
        ("sync 2026-03-04.txt", "Date: 03/04/2026", "sync", "2026-03-04"),
        ("a.txt", "会议时间：２０２７年１月６日", "a", "2027-01-06"),
        ("a.txt", "会议时间：二〇二六年十二月二十一日", "a", "2026-12-21"),
        ("Plan for 2027-03-15.txt", "", "Plan for 2027-03-15", None),
        ("a.txt", "The 15 March 2027 launch", "The 15 March 2027 launch", None),
    ],
)
def test_the_head_or_the_name_gives_title_and_date(name, head, title, held):
    text = f"{head}\n{written(LAYOUTS['Otter'])}"
    got = record(text, name, zone=ZoneInfo("Asia/Shanghai"), folder="2027-01-04 09.11.26 Board call")
    assert (got.title, got.held, got.notes) == (title, held and date.fromisoformat(held), [])
    assert [line.text for line in got.lines] == [text for *_, text in TALK]


def test_an_unclear_date_is_left_open_with_its_cause_and_one_that_is_spoken_of_is_not_the_meetings():
    talk = "Next meeting: 13 January 2027\nAnn: We launch on 2027-03-15.\nTom: Date: 2027-03-16, you mean."
    assert (record(talk).held, record(talk).notes) == (None, [])
    assert record(f"Budget\nPrevious meeting\n2026-12-01\n{talk}").held is None
    unclear = record(f"Date: 03/04/2026\n{talk}")
    assert unclear.held is None
    assert unclear.notes == [
        "The date 03/04/2026 can be 4 March 2026 or 3 April 2026, so the meeting's date is left open."
    ]
    assert "is not complete" in record(f"时间：1月6日\n{talk}").notes[0]
    told = record(f"Date: 03/04/2026\n{talk}", held=date(2026, 4, 3))
    assert (told.held, told.notes) == (date(2026, 4, 3), [])


@pytest.mark.parametrize(
    "head",
    [
        "Attendees: Ann Lee, Baker, Tom (Guest), Bo Chen and 王芳\nAbsent: Eve Ray",
        "Participants: Lee, Ann <ann@example.com>; Tom Baker; Bo Chen",
        "Attendees\nAnn Lee, Ann Lee's Presentation, Bo Chen\nTranscript",
        "Present:\n- Ann Lee (chair)\n- Bo Chen\nAgenda:\n- Prices",
        "参会人员：王芳、Bo Chen",
    ],
)
def test_those_who_only_listened_are_participants_once(head):
    got = record(f"{head}\n{written('{name}: {text}')}")
    assert [each.name for each in got.participants] == ["Ann Lee", "Baker, Tom (Guest)", "王芳", "Bo Chen"]


@pytest.mark.parametrize(
    "text",
    [
        written(LAYOUTS["SRT"].replace("{name}: ", "")),
        written(LAYOUTS["SRT"], [(1, "MAN", "Who are you?"), (2, "WOMAN", "Run!"), (3, "MAN", "I can't.")]),
        "AGREEMENT\nSeller: Acme Ltd\nBuyer: Brill GmbH\nSeller: delivers in May.\nBuyer: pays in June.",
        "甲方：明远公司\n乙方：华盛公司\n甲方：我方按期付款。\n乙方：我方按期交货。",
        "10:00:01 Server: listening\n10:00:02 Client: GET /a?b=1\n10:00:03 Server: 200 OK\n10:00:04 Client: closed",
        "2027-01-06 10:00:01 INFO: started\n2027-01-06 10:00:02 ERROR: we failed\n2027-01-06 10:00:03 INFO: ok",
        "From: Ann Lee\nTo: Tom\nSubject: Prices\n\nHi Tom,\ncan you send them?\n\nFrom: Tom\nTo: Ann Lee\n\nI will.",
        "host: a\nport: 1\nenabled: yes\nhost: b\nport: 2\nenabled: yes",
        "Q: Can I park here?\nA: Yes, you can.\nQ: Do I pay?\nA: You do.",
        "Customer: Ann Lee\nCountry: US\nProduct: Chair\nAmount: 12",
        "Agenda\n09:00 Welcome\n09:30 Ann Lee: Our year\n10:00 Coffee\n10:30 Tom Baker: Prices\n12:00 Lunch",
        "Office move\n- Tom to book the movers\n- we move in May",
    ],
)
def test_other_texts_are_no_transcripts(text):
    assert not is_transcript(text, "file.txt")


def test_no_word_is_lost_whatever_is_said():
    chance = random.Random(8)
    pieces = [
        "Note:",
        "Action:",
        "at 10:30",
        "w{}",
        "w{}.",
        "W{}",
        "词{}，",
        "注意：",
        "(w{})",
        "a<w{}",
        "\nw{}",
        "R&w{}",
    ]
    for layout in [each for name, each in LAYOUTS.items() if name != "numbered table"] * 8:
        texts = [
            " ".join(chance.choice(pieces).format(f"x{turn}x{at}x") for at in range(chance.randrange(1, 9)))
            for turn in range(12)
        ]
        talk = [(at * 7, chance.choice(TALK)[1], f"So {text}") for at, text in enumerate(texts)]
        kept = " ".join(line.text for line in record(written(layout, talk)).lines)
        assert re.findall(r"x\d+x\d+x", kept) == re.findall(r"x\d+x\d+x", " ".join(texts)), layout


def test_a_long_speech_is_cut_between_sentences_and_too_much_is_refused():
    speech = " ".join(f"This is sentence {number}." for number in range(400))
    lines = record(f"Ann: {speech}\nTom: Thank you.").lines[:-1]
    assert " ".join(line.text for line in lines) == speech
    assert all(line.text.endswith(".") and len(line.text) <= 2000 and line.speaker == "Ann" for line in lines)
    with pytest.raises(Problem, match="the limit is 3,000,000 characters"):
        record("a" * (MOST_CHARACTERS + 1))
    with pytest.raises(Problem, match="Nothing is said in talk"):
        record("WEBVTT\n")
