import random
from datetime import date

from app.protocol.conversations import Attachment, DeleteConversation
from app.protocol.meeting_triggers import LookNow, SetPolling
from app.protocol.meetings import FollowUp, ListMeetings, Occurrence
from app.protocol.minutes import Line, Record
from app.protocol.tasks import CancelTask
from app.workflows.meetings.likeness import lies_in, sample_of
from tests.support import tencent_meeting as tencent
from tests.support.meetings import LINES, TITLES, Office
from tests.support.tencent_meeting import SHEET, ago
from tests.support.waiting import until

ENGLISH = "we ship the budget next week after Li checks every figure in that sheet again"
CHINESE = "我们 下周 发布 预算 李明 检查 所有 数字 表格 再次 客户 合同 周五 之前"


def talk(seed, lines=30, words=ENGLISH):
    chance = random.Random(seed)
    return [(chance.choice(["Mei", "Li"]), " ".join(chance.choices(words.split(), k=12)) + ".") for _ in range(lines)]


def export(mei, name, lines):
    text = "".join(f"{who}(00:{at // 60:02}:{at % 60:02}): {said}\n\n" for at, (who, said) in enumerate(lines))
    return [Attachment.of(mei.deskhand.file(name, text))]


def test_a_transcript_is_known_again_in_another_layout_and_with_some_corrections():
    def sample(lines):
        return sample_of(Record(title="", lines=[Line(speaker=who, text=said) for who, said in lines]))

    for seed in range(4):
        words = CHINESE if seed % 2 else ENGLISH
        lines = talk(seed, 400, words)
        corrected = [(who, said.upper() if at % 20 else "Something else.") for at, (who, said) in enumerate(lines)]
        cut_up = [(who, piece) for who, said in corrected for piece in (said[:17], said[17:])]
        assert lies_in(sample(cut_up), sample(lines)) and lies_in(sample(lines[:200]), sample(lines))
        assert not lies_in(sample(lines), sample(lines[:200]))
        assert not lies_in(sample(lines[:200] + talk(-seed - 1, 200, words)), sample(lines))
    weekly = [*talk(1), ("Li", "I will update the sheet by Friday.")]
    assert lies_in(sample([*talk(1), ("Li", "I will update"), ("Li", "the sheet, by Friday")]), sample(weekly))
    for ending in ([("Li", "I will update the sheet by Monday.")], [("Bo", weekly[-1][1])], []):
        assert not lies_in(sample(talk(1) + ending), sample(weekly))


def test_a_meeting_gets_one_run_however_it_comes(mei, service):
    def waiting():
        return [each.id for each in map(mei.deskhand.wait, mei.runs()) if each.state == "waiting"]

    dropped = mei.follow_up(attachments=export(mei, "one.txt", talk(1)))
    assert mei.follow_up(attachments=export(mei, "one (copy).txt", talk(1))).id == dropped.id
    mei.follow_up(attachments=export(mei, "one, in capitals.txt", [(who, said.upper()) for who, said in talk(1)]))
    assert waiting() == [dropped.id]
    mei.call(CancelTask(id=dropped.id))
    anew = mei.follow_up(attachments=export(mei, "one.txt", talk(1)))
    again = mei.follow_up(attachments=export(mei, "one.txt", talk(1)), again=True)
    assert waiting() == [again.id] and anew.id != again.id  # its card takes the other's place

    days = [mei.follow_up(attachments=export(mei, "daily.txt", SHEET), held=date(2026, 5, day)) for day in (4, 5)]
    assert [each.state for each in days] == ["waiting", "waiting"]
    gone = mei.follow_up(attachments=export(mei, "two.txt", talk(2)))
    mei.call(DeleteConversation(id=gone.conversation))

    before = waiting()
    mei.call(SetPolling(on=True))
    service.hold("Dropped first", talk(1))
    service.hold("Dropped and deleted", talk(2))
    polled = service.hold("Polled first", talk(3))
    mei.look()
    (run,) = [each for each in waiting() if each not in before]
    assert not [each for each in mei.told() if "Dropped" in each]
    mei.follow_up(attachments=export(mei, "three.txt", talk(3)))
    assert mei.call(FollowUp(occurrence=Occurrence(code=polled.code))).id == run
    mei.follow_up(occurrence=Occurrence(code=polled.code), held=polled.began.astimezone(tencent.BEIJING).date())
    assert waiting() == [*before, run]

    monday = service.hold("Weekly", talk(4), ago(days=7), kind=tencent.RECURRING, error=tencent.NOT_PERMITTED)
    assert mei.follow_up(occurrence=Occurrence(code=monday.code)).state == "failed"
    monday.recordings[0].error = None
    first = mei.follow_up(occurrence=Occurrence(code=monday.code))
    assert first.title == "Follow up: Weekly"
    service.hold("Weekly", talk(4), like=monday)
    second = mei.follow_up(occurrence=Occurrence(code=monday.code))
    assert mei.look() == [] and waiting() == [*before, run, first.id, second.id]


def test_a_run_that_was_stopped_after_it_made_a_task_is_not_started_anew(with_keyring, model):
    with Office(with_keyring, model, "meeting", "tracker") as office:
        office.call(SetPolling(on=True))
        sitting = office.meeting.hold("Budget", LINES)
        office.call(LookNow())
        task = office.rest(until(lambda: office.call(ListMeetings()))[0].task)
        office.tracker.faults += [None, "lost"]
        assert office.answer(task, tasks_to=task.question.review.task_places[0].id).question.kind == "unknown"
        assert office.call(CancelTask(id=task.id)).state == "cancelled"
        assert office.follow_up(sitting).id == task.id and office.tasks == TITLES[::2]
