"""Step 1, against the stand-in. The live service was never reached."""

from datetime import UTC, date, datetime, timedelta

from app.protocol.conversations import GetTranscript
from app.protocol.meetings import Occurrence
from app.workflows.meetings.tencent.sittings import Recording, Span, sittings_of
from tests.support import tencent_meeting as tencent
from tests.support.tencent_meeting import SHEET, ago


def said(record):
    return [(line.speaker, line.text) for line in record.lines]


def test_the_whole_record_comes_under_each_set_of_tools(mei, service):
    talk = [("Mei", f"Point {number}, isn't it?") for number in range(120)]
    talk += [
        ("王芳", "李明周五前更新Q3 budget表。"),
        ("Li", ["It", "'s", "3", ".", "5", "%", "(", "net", ")", ",", "e", "-", "mail"]),
    ]
    later = [("Li", ["Up", "date", " the", " sheet", "."]), ("민수", ["내일", "보낼게요"])]
    evening = ago(days=3).replace(hour=17, minute=0)
    sitting = service.hold("预算 Budget", talk, evening, 60, listeners=[f"Guest {each}" for each in range(60)])
    sitting.recordings[0].minutes = 40
    sitting.record(later, after=45)
    sitting.record(talk[:60], minutes=20)  # the live transcription of the same talk
    for other in range(25):
        service.hold(f"Other {other}", began=ago(days=2, minutes=other))

    for tools in ("newer", "older", "oldest"):
        service.offer(tools)
        mei.deskhand.kill_daemon()  # so that it lists the tools afresh
        typed = f"{sitting.code[:3]}-{sitting.code[3:6]} {sitting.code[6:]}"
        record = mei.record(mei.minutes(occurrence=Occurrence(code=typed), participants=["Zhao", "Li"]))
        assert said(record) == [
            *talk[:-1],
            ("Li", "It's 3.5% (net), e-mail"),
            ("Li", "Update the sheet."),
            ("민수", "내일 보낼게요"),
        ]
        assert (record.title, record.series, record.notes) == ("预算 Budget", "", [])
        assert record.held == sitting.began.date() + timedelta(days=1)  # past midnight in Shanghai
        assert [line.seconds for line in record.lines[-2:]] == [45 * 60, 52.5 * 60]
        names = ["Mei", "王芳", "Li", "민수", "Zhao", *sitting.people[3:]]
        assert sorted(each.name for each in record.participants) == sorted(names)
        assert [each.url[-20:] for each in record.material] == [each.file for each in sitting.recordings[:2]]
    assert len(service.called("record_content")) == 4 and len(service.called("get_transcripts_details")) == 8
    assert [each.get("page_token") for each in service.called("get_transcripts_details")][:2] == [None, "after-50"]
    audited = [each for each in mei.deskhand.audit() if each["tool"].startswith("tencent-meeting__")]
    assert len(audited) == len(service.calls) and {each["outcome"] for each in audited} == {"allowed"}
    assert mei.record(mei.minutes(sitting, zone="America/New_York")).held == sitting.began.date()


def test_each_occurrence_has_its_own_record(mei, service):
    monday = service.hold("Daily", [("Mei", "Monday.")], ago(days=2), kind=tencent.RECURRING, listeners=["Ann"])
    tuesday = service.hold("Daily", [("Mei", "Tuesday.")], ago(days=1), like=monday, listeners=["Bo"])
    first = service.hold("Room", [("Mei", "Private.")], ago(hours=2), kind=tencent.PERSONAL_ROOM, listeners=["Cy"])
    second = service.hold("Room", [("Mei", "Open.")], first.ended, like=first, listeners=["Di"])
    third = service.hold("Room", [("Mei", "Now.")], second.ended, like=first, state=tencent.RECORDING)
    third.over = False
    dropped = service.hold("Line", [("Mei", "Before.")], ago(hours=5))
    service.hold("Line", [("Mei", "After.")], dropped.ended + timedelta(minutes=3), like=dropped)
    reused = service.hold("Line", [("Mei", "Next.")], ago(hours=1), like=dropped)

    def heard(sitting=None, **more):
        record = mei.record(mei.minutes(sitting, **more))
        return [line.text for line in record.lines], [each.name for each in record.participants][1:], record.series

    series = Occurrence(code=monday.code)
    assert heard(occurrence=series) == (["Tuesday."], ["Bo"], monday.meeting)
    by_id = Occurrence(meeting=monday.meeting, sub_meeting=monday.sub_meeting)
    day = monday.began.astimezone(tencent.BEIJING).date()
    assert heard(occurrence=by_id) == heard(occurrence=series, held=day) == (["Monday."], ["Ann"], tuesday.meeting)
    assert heard(first) == (["Private."], ["Cy"], first.meeting)
    assert heard(second) == (["Open."], ["Di"], first.meeting)
    assert heard(dropped) == (["Before.", "After."], [], "")
    assert heard(reused)[0] == ["Next."]
    assert "took place on 2026-01-05" in mei.failure(mei.minutes(occurrence=series, held=date(2026, 1, 5)))


def test_what_cannot_be_had_is_said(mei, service):
    def failure(*lines, **how):
        return mei.failure(mei.minutes(service.hold("Budget", lines, ago(hours=6), **how)))

    assert "was not recorded" in failure()
    assert "was deleted. If you have a transcript" in failure(*SHEET, error=tencent.DELETED)
    assert "is closed to you" in failure(*SHEET, error=tencent.NOT_PERMITTED)
    assert "has made no transcript" in failure(*SHEET, transcribed=False)
    assert "no meeting with the code 123456789" in mei.failure(mei.minutes(occurrence=Occurrence(code="123 456 789")))

    theirs = service.hold("Wang's", SHEET, ago(hours=6), creator="wang", listeners=["Wang"])
    theirs.recordings[0].minutes = 10
    theirs.record(SHEET, after=10, error=tencent.DELETED)
    service.faults["record_access"] += [tencent.BAD_ARGUMENT]
    record = mei.record(mei.minutes(theirs))
    assert said(record) == SHEET and [each.name for each in record.participants] == ["Mei", "Li"]
    left_out, people, link = record.notes
    assert "(20 min) was deleted" in left_out and "only to the organiser" in people and "link" in link

    service.flat = True
    assert "has made no transcript" in failure(*SHEET, transcribed=False)
    record = mei.record(mei.minutes(service.hold("Flat", SHEET, listeners=["Zm9v"])))
    assert said(record) == SHEET and [each.name for each in record.participants] == ["Mei", "Li", "Zm9v"]

    service.most_paragraphs = 1
    assert said(mei.record(mei.minutes(service.hold("One by one", SHEET)))) == SHEET
    service.most_paragraphs = 0
    assert "cannot be had whole" in failure(*SHEET)


def test_it_sleeps_until_the_transcript_is_there_through_faults_and_kills(mei, service):
    mei.configure("[limits]\ntasks_at_once = 1", poll_seconds=0.2)
    talk = [("Mei", f"Point {number}.") for number in range(60)]
    sitting = service.hold("Budget", talk, state=tencent.TRANSCODING, transcribed=False)
    task = mei.asleep(mei.minutes(sitting))
    assert task.state == "queued" and mei.deskhand.ask().state == "done"
    titles = [entry.title for entry in mei.call(GetTranscript(id=task.conversation)).entries]
    assert titles.count("Waiting for the transcript") == 1

    service.faults["search_records"] += [tencent.TOO_OFTEN, 12345, "cut"]
    service.faults["record_content"] += [
        lambda: None,
        lambda: setattr(sitting.recordings[0], "transcribed", True),
        mei.killer(),
        service.tokens.clear,
    ]
    sitting.recordings[0].state = tencent.READY
    mei.died()
    task = mei.deskhand.wait(task)
    assert task.question.kind == "signin" and len(service.called("record_content")) == 4
    service.tokens["a-new-token"] = "mei"
    service.sign_in(mei.deskhand, "a-new-token")
    assert said(mei.record(task)) == talk
    assert [each["pid"] for each in service.called("record_content")] == ["0", "0", "147", "147"]


def test_recordings_find_their_sitting_where_only_the_planned_times_are_listed():
    def sittings(planned, recorded, **kind):
        def at(hour):
            return datetime(2026, 5, 4, tzinfo=UTC) + timedelta(hours=hour)

        rows = [
            {"meeting_id": "1", "start_time": str(at(hour)), "end_time": str(at(hour + 1)), "sub_meeting_id": sub}
            for hour, sub in planned
        ]
        files = [Recording("1", "", "", str(hour), "f", Span(at(hour), at(hour + 0.4)), "3", "") for hour in recorded]
        return [[float(it.id) for it in each.recordings] for each in sittings_of("1", kind, rows, files)]

    assert sittings([(9, "0")], [10.5, 11.2, 15, 15.5]) == [[10.5, 11.2], [15, 15.5]]
    assert sittings([(9, "a"), (10, "b"), (33, "c")], [8.9, 9.5, 10.1, 34.5]) == [[8.9, 9.5], [10.1], [34.5]]
    assert sittings([(9, "a"), (11, "a")], [9, 11]) == [[9, 11]]
    assert sittings([(9, "")], [9.5, 10], meeting_type=tencent.PERSONAL_ROOM) == [[9.5], [10]]
