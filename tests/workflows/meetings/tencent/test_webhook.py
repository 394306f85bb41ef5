import json
import os
import signal
import socket
from contextlib import ExitStack, suppress
from datetime import timedelta
from functools import partial
from itertools import count
from urllib.parse import urlsplit

import pytest

from app.base.database import StorageProblem
from app.base.problem import Problem
from app.protocol.conversations import DeleteConversation
from app.protocol.meeting_triggers import GetWatching, SetPolling, SetWebhook
from app.workflows.meetings.tencent import listener, record, store, watcher
from app.workflows.meetings.tencent.envelope import Keys
from tests.support import mortal
from tests.support import tencent_meeting as tencent
from tests.support.tencent_meeting import SHEET, ago
from tests.support.tencent_webhook import HOOK_KEY, HOOK_TOKEN, Webhook, event
from tests.support.waiting import until

RECEIVED = (200, "successfully received callback")
VECTOR = "/5cVm/I6dXOtuJhF0ogQnfLa13QA+G6rLHlzkHZNbxD2Ck+HUCxSnthu+dcwgDsPlvxM1JBXtDs/MVBkABX3Ag=="
SIGNED = {"timestamp": "1798700000000", "nonce": "4711", "signature": "4279d576311c225af83581b3fd1eff5d390b655f"}


def switch_on(mei, key=HOOK_KEY):
    return Webhook(mei.call(SetWebhook(on=True, token=f" {HOOK_TOKEN}\n", key=key, address="0")).listens, key=key)


def restarted(mei, first=None):
    mei.start(first)
    return Webhook(until(lambda: mei.call(GetWatching()).listens))


def ports(mei):
    return [each.laddr for each in mei.deskhand.daemon.net_connections() if each.status == "LISTEN"]


def impatient():
    listener.REQUEST_SECONDS, watcher.BETWEEN_EVENTS_SECONDS, record.FIRST_WAIT = 1, 0, 3600


def test_the_worked_example_is_opened():
    keys = Keys(token=HOOK_TOKEN, key=HOOK_KEY)
    assert keys.signs(SIGNED["timestamp"], SIGNED["nonce"], VECTOR, SIGNED["signature"])
    assert keys.event(VECTOR) == {"event": "meeting.end", "trace_id": "t-1", "payload": []}


def test_the_listener_answers_what_is_signed_and_nothing_else(mei, service):
    mei.killer()()
    mei.died()
    mei.start(impatient)
    assert not ports(mei)
    for wrong, words in {"": "needs the Token", "short": "25 letters"}.items():
        with pytest.raises(Problem, match=words):
            mei.call(SetWebhook(on=True, token=wrong))
    hook = switch_on(mei)
    assert [each.ip for each in ports(mei)] == ["127.0.0.1"]
    assert hook.request("POST", "/behind/a/proxy", json.dumps({"data": VECTOR}), SIGNED) == RECEIVED

    challenge = next(words for words in map(str, range(1000)) if "+" in hook.sealed(words.encode()))
    for written in (str, lambda data: data.replace("+", "%20"), lambda data: data.replace("+", "%2B")):
        assert hook.check(challenge, written) == (200, challenge)
    empty = {"event": "meeting.end", "payload": [None, {"meeting_info": 3}]}
    for sender in (Webhook(hook.url, block=32), Webhook(hook.url, key="")):
        assert sender.check("hello") == (200, "hello") and sender.send(empty, after=b"\xff key") == RECEIVED
    assert mei.call(GetWatching()).heard and hook.check(f"hello{HOOK_KEY}") == (200, "hello")

    sitting = service.hold("Budget", SHEET)
    assert Webhook(hook.url, token="x" * 25).send(event("meeting.end", sitting))[0] == 401
    assert "not signed with your Token" in mei.call(GetWatching()).problem
    assert Webhook(hook.url, key="A" * 43).send(event("meeting.end", sitting))[0] == 400
    assert "could not be decrypted" in mei.call(GetWatching()).problem
    for status, method, body, headers in [
        (401, "POST", json.dumps({"data": VECTOR}), {}),
        (401, "POST", json.dumps({"data": VECTOR}), SIGNED | {"signature": "é"}),
        (401, "POST", json.dumps({"data": "\ud800"}), SIGNED),
        (400, "POST", "[" * 100_000, SIGNED),
        (400, "GET", None, SIGNED),
        (405, "PUT", "", SIGNED),
        (413, "POST", "x" * 300_000, SIGNED),
        (413, "POST", iter([b"x" * 100_000] * 3), SIGNED),
        (431, "GET", None, {"X": "x" * 40_000}),
    ]:
        assert hook.request(method, "/", body, headers)[0] == status
    with ExitStack() as stack:
        address = urlsplit(hook.url)
        idle = [stack.enter_context(socket.create_connection((address.hostname, address.port), 30)) for _ in range(70)]
        assert hook.check("still there") == (200, "still there") and idle[-1].recv(1) == b""
    assert not (mei.select("SELECT * FROM meeting_events") or service.calls or mei.call(GetWatching()).problem)

    assert switch_on(mei, key="").check("plain") == (200, "plain")
    taken = mei.call(SetWebhook(on=True, address=urlsplit(service.url).netloc))
    assert "cannot listen" in taken.problem and not taken.listens
    with pytest.raises(Problem, match="an IP address of this computer"):
        mei.call(SetWebhook(on=True, address="example.com"))
    assert not mei.call(SetWebhook(on=False)).has_token and not ports(mei)
    stored = mei.deskhand.stored_bytes()
    assert HOOK_TOKEN.encode() not in stored and HOOK_KEY.encode() not in stored and not mei.deskhand.logs()


def test_events_in_any_order_give_one_run_for_each_occurrence_of_her_own(mei, service):
    mei.killer()()
    mei.died()
    mei.configure(rejoin_minutes=5, poll_seconds=3600)
    mei.start(impatient)
    hook = switch_on(mei)

    def send(*events):
        """Gives the runs, once a look has begun after these events and is over."""
        for each in events:
            assert hook.send(each) == RECEIVED
        sent = ago()
        hook.send(event("meeting.end", service.hold("Secret merger", [("Zhao", "Hello.")], creator="zhao"), at=sent))
        until(lambda: (looked := mei.call(GetWatching()).looked) and looked > sent)
        return mei.runs()

    service.hold("Never announced", SHEET, ago(hours=2))
    yesterday = service.hold("Daily", SHEET, ago(hours=23), kind=tencent.RECURRING)
    invited = service.hold("Wang's", SHEET, creator="wang")
    lying = event("meeting.end", invited)
    lying["payload"][0]["meeting_info"] |= {"creator": {"userid": "mei"}}
    assert not send(lying, event("meeting.end", service.hold("Unrecorded")))

    today = service.hold("Daily", SHEET, like=yesterday, transcribed=False)
    ended = event("meeting.end", today)
    ended["payload"][0]["meeting_info"]["subject"] = "Forged"
    (task,) = send(ended, ended, event("recording.completed", today))
    assert task.title == "Follow up: Daily"
    mei.asleep(task)
    today.recordings[0].transcribed = True
    assert len(send(event("smart.transcripts", today), ended)) == 1
    mei.card(task)  # though it was to sleep for an hour

    late = send(event("smart.transcripts", yesterday), event("meeting.end", yesterday), ended)
    assert len(late) == 2 and mei.card(late[1]).held == yesterday.began.astimezone(tencent.BEIJING).date()

    left = service.hold("Rejoined", [("Mei", "Back in a minute.")], ago(minutes=12), minutes=10)
    left.planned_end = ago(minutes=-30)
    assert len(send(event("meeting.end", left, end_type=3), event("smart.transcripts", left))) == 2
    left.record(SHEET, after=11, minutes=1)
    left.ended += timedelta(minutes=2)
    task = send(event("meeting.end", left))[2]
    assert [line.text for line in mei.record(task).lines] == ["Back in a minute.", *(said for _, said in SHEET)]

    mei.call(SetPolling(on=True))
    both = service.hold("Both", SHEET)
    hook.send(event("meeting.end", both))
    mei.look()
    assert [each.title for each in send(event("smart.transcripts", both))[3:]] == ["Follow up: Both"]

    old = service.hold("Transcribed days later", SHEET, ago(days=5), transcribed=False)
    task = mei.asleep(send(event("recording.completed", old, at=ago()))[4])
    old.recordings[0].transcribed = True
    assert len(send(event("smart.transcripts", old, at=ago()))) == 5 and mei.card(task).title == old.subject

    stored = mei.deskhand.stored_bytes()
    others = [each.meeting for each in service.sittings if each.creator == "zhao"]
    assert not any(each.encode() in stored for each in ["Secret merger", "Forged", *others])


def full_then_killed():
    keep, calls = store.Store.keep, []

    def dying(self, hints):
        calls.append(hints)
        if len(calls) == 1:
            raise StorageProblem("The disk is full.")
        keep(self, hints)
        os.kill(os.getpid(), signal.SIGKILL)

    store.Store.keep = dying


def test_an_event_is_stored_before_it_is_acknowledged_and_outlasts_kills(mei, service):
    hook = switch_on(mei)
    first, second = service.hold("First", SHEET), service.hold("Second", SHEET)
    service.faults["search_records"] += [mei.killer()]
    assert hook.send(event("meeting.end", first)) == RECEIVED
    mei.died()

    hook = restarted(mei, full_then_killed)
    until(mei.runs)
    assert hook.send(event("meeting.end", second))[0] == 503
    with pytest.raises(ConnectionError):
        hook.send(event("meeting.end", second))
    mei.died()

    hook = restarted(mei)
    until(lambda: len(mei.runs()) == 2)
    assert hook.send(event("meeting.end", second)) == RECEIVED
    assert [mei.card(each).title for each in mei.runs()] == ["First", "Second"]


def dying_at(boundary):
    impatient()
    mortal._die_at(boundary)


@pytest.mark.long
@pytest.mark.timeout(1800)
def test_a_kill_at_any_commit_from_the_event_to_the_record_leaves_one_run(mei, service):
    talk = [("Mei", f"Point {number}.") for number in range(60)]
    switch_on(mei)
    for boundary in count():
        mei.deskhand.alter("DELETE FROM meeting_events")
        service.sittings.clear()
        ended, answer = event("meeting.end", service.hold("Budget", talk)), None
        mei.start(partial(dying_at, boundary))
        daemon = mei.deskhand._forked
        with suppress(Problem, OSError):
            answer = Webhook(until(lambda: mei.call(GetWatching()).listens)).send(ended)
        claimed = "SELECT 1 FROM meeting_texts JOIN tasks ON id = task"
        until(lambda daemon=daemon, claimed=claimed: not daemon.is_alive() or mei.select(claimed))
        outlived = daemon.is_alive()
        daemon.kill()
        mei.died()
        hook = restarted(mei, impatient)
        assert RECEIVED in (answer, answer or hook.send(ended))
        (task,) = until(mei.runs)
        assert [(line.speaker, line.text) for line in mei.record(task).lines] == talk and len(mei.runs()) == 1
        mei.call(DeleteConversation(id=task.conversation))
        if outlived:
            break
    assert boundary > 50
