import pytest

from app.base.problem import Problem
from app.protocol.account import SignOut
from app.protocol.conversations import DeleteConversation, ListConversations
from app.protocol.meeting_triggers import GetWatching, LookNow, SetPolling
from app.protocol.tasks import ListQuestions, ListTasks
from tests.support import tencent_meeting as tencent
from tests.support.tencent_meeting import SHEET, ago
from tests.support.waiting import until


def switch_on(mei):
    mei.call(SetPolling(on=True))
    assert mei.look() == []


def test_only_recorded_meetings_that_she_organised_and_that_end_from_then_on_get_a_card(mei, service, model):
    service.hold("Earlier", SHEET, ago(minutes=40))
    assert not mei.call(GetWatching()).polls and not service.requests
    with pytest.raises(Problem, match="Switch that on first"):
        mei.call(LookNow())
    switch_on(mei)
    calls = len(service.calls)
    assert mei.look() == [] and [name for name, _ in service.calls[calls:]] == ["search_records"]
    assert not (mei.call(ListTasks()) or mei.call(ListConversations()) or model.requests or mei.told())
    until(lambda: not mei.select("SELECT id FROM tasks"))
    audited = [each for each in mei.deskhand.audit() if each["tool"].startswith("tencent-meeting__")]
    assert len(audited) == len(service.calls) and "looks for your meetings" in audited[0]["why"]

    service.hold("Unrecorded")
    service.hold("Wang's", SHEET, creator="wang")
    going = service.hold("Going on", SHEET)
    going.over = False
    service.hold("Budget", SHEET)
    assert mei.look() == ["Budget"] and mei.look() == []
    assert [each.owner for each in mei.card(*mei.runs()).actions] == ["Li"]
    until(lambda: mei.told() == ["Deskhand needs your answer: Follow up: Budget"])

    service.names_role = False  # then the participants tell, whom only the creator is shown
    service.hold("Zhao's", SHEET, creator="zhao")
    going.over = True
    assert mei.look() == ["Going on"]
    mei.card(mei.runs()[-1])
    going.record(SHEET, after=31, minutes=10)
    assert mei.look() == mei.look() == []
    until(lambda: len([each for each in mei.told() if "“Going on” was rejoined" in each]) == 1)

    service.admins.add("mei")
    mei.configure(poll=True, userid="mei")
    service.hold("Anybody's", [("Mei", "I am only the host."), ("Wang", "Hello.")], creator="wang")
    service.hold("Deleted", SHEET, error=tencent.DELETED)
    assert mei.look() == ["Deleted"]
    ended = mei.deskhand.wait(mei.runs()[-1])
    assert ended.state == "cancelled" and "was deleted" in ended.error

    for task in mei.runs():
        mei.call(DeleteConversation(id=task.conversation))
    assert mei.look() == [] and not [each for each in mei.told() if "Deleted" in each]

    mei.call(SetPolling(on=False))
    service.hold("While it was off", SHEET, ago(minutes=30, seconds=1))
    switch_on(mei)


def test_it_catches_up_and_says_once_that_the_token_has_expired(mei, service):
    switch_on(mei)
    then = ago(days=5).isoformat(timespec="microseconds")
    mei.deskhand.alter("UPDATE meeting_watch SET since = ?, looked = ?", then, then)
    service.hold("Too early", SHEET, ago(days=5, hours=3))
    monday = service.hold("Daily", SHEET, ago(days=4), kind=tencent.RECURRING)
    service.hold("Daily", SHEET, ago(days=3), like=monday)
    for number in range(21):
        service.hold("Wang's", SHEET, ago(days=2, hours=number), creator="wang", like=number and service.sittings[-1])
    service.tokens.clear()
    for _ in range(2):
        mei.start()
        assert "enter a new one" in mei.call(LookNow()).problem == mei.call(GetWatching()).problem
        assert not mei.call(ListQuestions())
        until(mei.told)
        mei.killer()()
        mei.died()
    assert len(mei.told()) == 1 and "Your meetings are not followed up" in mei.told()[0]

    service.tokens["a-new-token"] = "mei"
    mei.start()
    assert mei.call(LookNow()).problem
    service.faults["get_meeting"] += [lambda: None, mei.killer()]  # once the look has stored the first runs
    service.sign_in(mei.deskhand, "a-new-token")
    mei.died()
    mei.start()
    mei.look()
    first, second = map(mei.card, mei.runs())
    assert (second.held - first.held).days == 1

    service.faults["search_records"] += [12345]
    service.hold("Budget", SHEET)
    assert "12345" in mei.call(LookNow()).problem and len(mei.runs()) == 2
    mei.configure(poll=True, poll_seconds=0.1)
    until(lambda: mei.call(GetWatching()) and len(mei.runs()) == 3)


def test_no_meeting_is_lost_to_a_late_transcript_or_a_late_list_of_participants(mei, service):
    mei.configure(transcript_minutes=0)
    switch_on(mei)
    late = service.hold("Late", SHEET, transcribed=False)
    assert mei.look() == ["Late"] and "has made no transcript" in mei.failure(*mei.runs())
    until(lambda: mei.told() == ["That did not work: Follow up: Late"])
    assert mei.look() == []
    late.recordings[0].transcribed = True
    assert mei.look() == ["Late"] and mei.look() == [] and mei.card(mei.runs()[1]).actions

    service.names_role = False
    service.faults["get_meeting_participants"] += [tencent.NO_RECORD, tencent.NOT_IN_PLAN]
    service.hold("Free account", SHEET)
    assert mei.look() == [] and mei.look() == ["Free account"]
    mei.card(mei.runs()[-1])
    mei.deskhand.alter("UPDATE meeting_watch SET since = ?", ago(hours=1).isoformat(timespec="microseconds"))
    service.faults["get_meeting_participants"] += [tencent.NO_RECORD]
    service.hold("Never listed", SHEET, ago(minutes=45))
    assert mei.look() == ["Never listed"]


def test_it_makes_do_with_a_server_that_has_no_more_than_is_documented(mei, service):
    def bare(name, schema):
        return name not in ("get_meeting", "get_meeting_by_code") and schema | {"properties": {}}

    def of_one_meeting(name, schema):
        optional = {
            key: {"anyOf": [each, {"type": "null"}], "description": each.get("description", "")}
            for key, each in schema["properties"].items()
        }
        return schema | {"properties": optional} | ({"required": ["meeting_id"]} if name == "get_records_list" else {})

    switch_on(mei)
    talk = [*SHEET, *(("Mei", f"Point {number}.") for number in range(60))]
    for tools, listed, without_meeting in [
        ("newer", bare, 0),
        ("older", bare, tencent.BAD_ARGUMENT),
        ("oldest", of_one_meeting, 12345),
        ("newer", lambda name, schema: name != "get_user_ended_meetings" and schema, None),
    ]:
        service.offer(tools, listed)
        service.without_meeting, service.sittings = without_meeting, []
        service.tokens = {(token := f"token-{tools}-{without_meeting}"): "mei"}
        service.sign_in(mei.deskhand, token)  # so that it lists the tools afresh
        service.hold("Unrecorded")
        service.hold(tools, talk, listeners=["Ann"])
        assert mei.look() == [tools] and mei.look() == []
        record = mei.record(mei.runs()[-1])
        assert len(record.lines) == len(talk) and len(record.participants) == 3 and record.material


def test_it_follows_whoever_is_signed_in(mei, service, company):
    mei.configure(company.settings, poll=True)
    assert "signed out" in mei.call(LookNow()).problem and not service.requests

    service.tokens["token-of-wang"] = "wang"
    for name, token in (("mei", tencent.TOKEN), ("wang", "token-of-wang")):
        company.browser = type(company.browser)()
        company.sign_in(mei.deskhand, name)
        assert "needs your token. It is entered on the Connectors page." in mei.call(LookNow()).problem
        asked = len(service.requests)
        service.sign_in(mei.deskhand, token)
        service.hold(f"By {name}", [*SHEET, ("Wang", "Yes.")], creator=name)
        mei.look()
        assert [each.title for each in mei.runs()] == [f"Follow up: By {name}"]
        mei.card(*mei.runs())
        assert {headers["X-Tencent-Meeting-Token"] for _, headers, _ in service.requests[asked:]} == {token}
        mei.call(SignOut())
        asked = len(service.calls)
        assert "signed out" in mei.call(LookNow()).problem and len(service.calls) == asked
