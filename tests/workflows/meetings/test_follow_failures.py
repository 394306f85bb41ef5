"""Whatever fails, each task and the notice exist once, or the organiser is told that they do not."""

import threading
from itertools import count

import pytest

from app.base.problem import Problem
from app.protocol import launch
from app.protocol.audit import VerifyAudit
from app.protocol.conversations import DeleteConversation, Retry
from app.protocol.meetings import FollowUpAgain, RetryFailed
from app.protocol.tasks import Answer, AnswerQuestion, CancelTask, GetTask, ListTasks
from tests.support import mortal
from tests.support.meetings import ALL_MADE, MAPPED, TITLES, WECOM, Office, words_in
from tests.support.model import Reply
from tests.support.waiting import until


def test_a_kill_and_a_fault_at_every_step_leave_each_to_do_and_the_notice_once(office):
    wecom, sitting = office.wecom, office.hold()
    office.meeting.faults["record_content"] += [office.kill, "cut"]
    office.model.script(lambda _: office.kill() or "", Reply("Busy", status=503))
    search = office.docs.replies.get

    def die_and_go_down(*_):
        office.docs.replies.get, office.docs.fault = search, "down"
        office.kill()

    office.docs.replies.get = lambda *_: die_and_go_down
    wecom.on("todo create", office.kill)
    wecom.on("todo create", office.kill, after=False)
    wecom.fail("webhook/send", -1)
    wecom.on("webhook/send", lambda: None)
    wecom.on("webhook/send", office.kill)
    task = office.follow_up(sitting, **WECOM)
    assert "Tencent Docs could not be searched" in task.question.review.notes[-1] and not office.model.replies

    task = office.answer(task)  # the first to-do is found, and the second never arrived
    assert task.question.kind == "unknown" and "robot cannot read" in task.question.calls[0].preview
    assert office.tasks == TITLES[::2] and "Call the supplier (task not confirmed)" in office.notices[0]
    task = office.answer(task, "no")
    assert task.question.kind == "unknown" and "Look for “Call the supplier”" in task.question.calls[0].preview
    wecom.fail("todo create", "no reply")
    task = office.answer(task)
    assert sorted(office.tasks) == sorted(TITLES) and len(office.notices) == 1
    assert office.states(task) == [*["made"] * 3, "unknown"]
    assert "may not have reached" in task.answer and "could not be searched" in task.answer

    retry = office.retry(task)
    assert "may have happened" in retry.question.reason and "Look for the notice in Budget" in retry.question.reason
    office.answer(retry, "no")
    assert len(office.notices) == 1 and office.states(task)[-1] == "unknown"


def test_a_kill_and_a_fault_leave_each_mapped_task_and_the_slack_notice_once(office):
    office.tracker.faults += [office.kill, "no reply", "lost"]
    office.slack.fail("chat.postMessage", "service_unavailable")
    office.slack.on("chat.postMessage", lambda: None)
    office.slack.on("chat.postMessage", office.kill)
    task = office.answer(office.follow_up(**MAPPED))
    assert task.question.kind == "unknown" and office.tasks == TITLES[:2]  # other hits are not the one looked for
    assert office.notices[0].count("task not confirmed") == 1 and "“Book the room”" in task.question.reason
    *_, lost = (given for name, given in office.tracker.calls if name == "create_issue")
    office.tracker.issues.append(lost)  # it arrives after all, while the organiser is asked
    task = office.answer(task)
    assert task.state == "done" and office.states(task) == ALL_MADE
    assert office.tasks == TITLES and len(office.notices) == 1


def test_a_place_that_hangs_gets_two_tasks_and_holds_the_notice_no_longer(office):
    released = threading.Event()
    office.tracker.faults += [lambda: office.tracker.issues.pop() and released.wait(30)] * 2
    task = office.follow_up(**MAPPED)
    office.configure("[limits]\ncall_seconds = 1.5\n")
    task = office.answer(task)
    office.configure()
    released.set()
    (notice,) = office.notices
    assert (notice.count("task not confirmed"), notice.count("task not created")) == (2, 1) and not office.tasks
    task = office.answer(office.answer(task), "no")
    assert office.states(task) == ["made", "unknown", "failed", "made"] and "two tasks before it" in task.answer

    retry = office.retry(task)
    assert "may have happened" in retry.question.reason and office.tasks == TITLES[::2]
    assert office.states(office.answer(retry)) == ALL_MADE and sorted(office.tasks) == sorted(TITLES)


def test_a_retry_takes_the_mended_mapping_and_finds_what_an_error_hid(office):
    office.tracker.faults += ["gateway", "refused"]
    task = office.answer(office.follow_up(tasks_to="issues"))
    assert office.states(task)[:3] == ["failed", "failed", "made"]
    office.configure(change=lambda text: text.replace('project = "OPS"', 'project = "OFFICE"'))
    assert office.states(office.retry(task))[:3] == ["made"] * 3 and sorted(office.tasks) == sorted(TITLES)
    assert [each["project"] for each in office.tracker.issues] == ["OPS", "OPS", "OFFICE"]


def test_a_second_follow_up_repeats_nothing_unless_that_is_chosen(office):
    deskhand = office.deskhand
    office.configure('[[meetings.rules]]\ntasks = "issues"\nnotice = "#budget"\n')
    office.tracker.faults += ["refused"] * 3
    replaced, first = office.follow_up(**MAPPED), office.answer(office.follow_up(**MAPPED))
    assert office.rest(replaced).state == "cancelled" and first.id in office.rest(replaced).error
    second = office.rest(deskhand.call(FollowUpAgain(id=first.id)))
    card = second.question.review
    assert (card.tasks_to, card.notice_to) == ("issues", None) and "its notice from another" in card.notes[-1]
    with pytest.raises(Problem, match="still open"):
        office.retry(first)
    office.answer(second)
    with pytest.raises(Problem, match=f"has its tasks from another follow-up .task {second.id}"):
        office.retry(first)

    for each in (first, second):
        deskhand.call(DeleteConversation(id=each.conversation))
    third = office.rest(deskhand.call(office.request().model_copy(update={"again": False})))
    assert "Nothing is sent" in third.question.reason and "has been deleted" in third.question.review.notes[-1]
    office.answer(third)
    assert office.tasks == TITLES and len(office.notices) == 1


def test_tasks_that_fail_are_marked_in_the_notice_and_retried_alone(office):
    deskhand = office.deskhand
    office.tracker.faults += [None, "refused", "refused"]
    office.slack.fail("chat.postMessage", "500")
    task = office.answer(office.follow_up(**MAPPED))
    assert office.states(task) == ["made", "failed", "failed", "made"] and "The project is archived" in task.answer
    assert ["task not created" in each for each in office.notices[0].splitlines() if each[:1].isdigit()] == [0, 1, 1]

    assert office.states(office.retry(task, actions=[3])) == ["made", "failed", "made", "made"]
    office.tracker.faults.append("lost")
    office.configure(change=lambda text: text.replace(office.tracker.url, f"{office.tracker.url}/elsewhere"))
    retry = office.retry(task)
    assert "address has changed" in retry.question.reason
    retry = office.answer(retry)
    assert retry.question.kind == "unknown"
    with pytest.raises(Problem, match="still at work"):
        deskhand.call(RetryFailed(id=task.id))
    deskhand.call(CancelTask(id=retry.id))
    retry = office.rest(deskhand.call(Retry(id=retry.id)))
    assert "may have happened" in retry.question.reason and len(office.tasks) == 2
    retry = office.answer(retry)
    assert sorted(office.tasks) == sorted(TITLES) and len(office.notices) == 1 and office.states(retry) == ALL_MADE
    assert "Not created" not in words_in(office.outcome(task).minutes.path)


def test_a_missing_sign_in_holds_up_neither_the_card_nor_the_notice(office):
    signed_in, office.wecom.signed_in = office.wecom.signed_in, set()
    task = office.answer(office.follow_up(**WECOM))
    office.wecom.signed_in = signed_in
    assert office.states(task) == [*["failed"] * 3, "made"] and office.notices[0].count("task not created") == 3
    retry = office.retry(task)
    office.answer(retry, values={retry.question.form.fields[0].name: "woLi2"})
    assert [each.get("follower_ids") for each in office.wecom.todos] == [["woMei"], ["woLi2"], None]
    assert office.states(task) == ALL_MADE and len(office.notices) == 1


def test_without_the_program_and_with_an_expired_token_the_organiser_still_gets_the_text(office):
    away = office.wecom.program.rename(office.wecom.program.with_name("away"))
    try:
        task = office.follow_up(**MAPPED | {"tasks_to": None})
        assert task.question.review.tasks_to == "issues" and "not installed" in task.question.review.notes[0]
        office.slack.fail("chat.postMessage", "token_expired")
        task = office.answer(task, tasks_to="wecom")
    finally:
        away.rename(office.wecom.program)
    assert task.question.kind == "signin" and task.question.lack.connector == "slack"
    task = office.answer(task, "no")
    assert office.states(task) == ["failed"] * 4 and task.answer.count("task not created") == 3
    assert "It needs a token" in task.answer and not (office.tasks or office.notices)


def test_a_notice_that_is_told_to_wait_holds_no_slot(office):
    office.configure("[limits]\ntasks_at_once = 1\n")
    office.slack.fail("chat.postMessage", "429", after=200)
    task = office.follow_up(notice_to="#budget")
    office.deskhand.call(AnswerQuestion(id=task.id, answer=Answer(choice="once")))
    until(lambda: office.call(GetTask(id=task.id)).wake_at)
    assert office.deskhand.ask().answer == "Done." and office.states(task)[-1] == "pending"
    office.deskhand.call(CancelTask(id=task.id))
    assert office.states(task)[-1] == "failed" and not office.notices


def test_a_notice_that_keeps_failing_is_given_to_paste_and_can_be_sent_later(office):
    office.wecom.fail("webhook/send", -1, times=3)
    task = office.answer(office.follow_up(notice_to="Budget team"))
    assert office.wecom.calls.count("webhook/send") == 3 and not office.notices
    assert office.states(task)[-1] == "failed" and office.outcome(task).notice_text in task.answer
    assert office.states(office.retry(task, notice=True))[-1] == "made" and len(office.notices) == 1


def test_after_stop_trying_again_makes_only_what_is_missing(office):
    deskhand = office.deskhand
    office.model.script(Reply("No such model", status=404))
    task = office.follow_up(**WECOM)
    assert task.state == "failed"
    task = office.rest(deskhand.call(Retry(id=task.id)))
    office.wecom.released.clear()
    office.wecom.fail("todo create", None)
    office.wecom.fail("todo create", "slow")
    deskhand.call(AnswerQuestion(id=task.id, answer=Answer(choice="once")))
    until(lambda: len(office.tasks) == 2)
    deskhand.call(CancelTask(id=task.id))
    office.wecom.released.set()
    assert office.states(task) == ["made", "unknown", "failed", "failed"] and office.outcome(task).minutes

    assert office.rest(deskhand.call(Retry(id=task.id))).state == "done"
    assert office.tasks == TITLES and len(office.notices) == 1 and office.states(task) == ALL_MADE


@pytest.mark.long
@pytest.mark.timeout(3600)
@pytest.mark.parametrize("places", [WECOM, MAPPED], ids=["wecom", "mapped"])
def test_a_kill_at_any_commit_leaves_each_task_and_the_notice_once(with_keyring, model, places):
    deskhand, wanted = with_keyring, ("wecom",) if places is WECOM else ("tracker", "slack")
    with Office(deskhand, model, "meeting", "docs", *wanted) as office:
        for boundary in count():
            office.clear()
            request = office.request(office.hold(), **places)
            deskhand.disconnect()
            office.kill()
            doomed = mortal.start(deskhand.environment, boundary)
            until(lambda: launch.supervision(deskhand.paths).active() or not doomed.is_alive())  # noqa: B023
            deskhand._forked = doomed
            office.call(request)  # twice, where the reply is lost
            tasks = [office.rest(each) for each in office.call(ListTasks(limit=2))]
            (task,) = [each for each in tasks if each.state == "waiting"]
            while task.question:  # answered as a person would: by looking
                there = task.question.kind == "unknown" and is_there(office, task.question.calls[0].arguments)
                task = office.answer(task, "no" if there else "once")
            assert task.state == "done" and len(office.notices) == 1, (boundary, task)
            assert sorted(office.tasks) == sorted(TITLES), (boundary, task)
            *tasks, notice = office.states(task)  # only a robot's message cannot be looked for
            assert tasks == ALL_MADE[:3] and notice in ("made", "unknown" * (places is WECOM)), (boundary, task)
            assert office.outcome(task).minutes, (boundary, task)
            if doomed.is_alive():
                break
        assert boundary > 100 and not deskhand.call(VerifyAudit()).faults


def is_there(office, arguments):
    title = arguments.get("title") or arguments.get("summary")
    return title in office.tasks if title else bool(office.notices)
