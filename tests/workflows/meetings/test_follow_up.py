"""From a meeting to its tasks and its notice, through the real daemon and our real servers."""

from datetime import date, datetime, timedelta
from pathlib import Path

import pytest

from app.base.problem import Problem
from app.protocol.conversations import KeepLocal, Retry
from app.protocol.meetings import CountDues, IsMeeting, ListMeetings
from app.protocol.minutes import Decision
from app.protocol.review import BOARD, Item, Link, Person
from app.protocol.tasks import Answer, AnswerQuestion, CancelTask, GetTask
from tests.support.meetings import ACTIONS, ALL_MADE, DECISIONS, LINES, TITLES, WECOM, Office, words_in
from tests.support.minutes import action, decision, taking_minutes
from tests.support.model import call
from tests.support.slack import BOT, Slack
from tests.support.tencent_meeting import RECURRING
from tests.support.waiting import until


def edited(task, **by_number):
    """The card's actions, with `n2={...}` changed and `n3=None` dropped."""
    changes = [(each, by_number.get(f"n{each.number}", {})) for each in task.question.review.actions]
    return [each.model_copy(update=change) for each, change in changes if change is not None]


def test_one_card_turns_a_meeting_into_to_dos_and_a_notice(office):
    deskhand, task = office.deskhand, office.follow_up(office.hold(), **WECOM)
    card = task.question.review
    mei, li, tom = card.actions
    assert (mei.assignee.id, mei.due, mei.links[0].url) == ("woMei", card.held + timedelta(days=1), office.budget)
    assert not li.assignee and [each.id for each in li.candidates] == ["woLi1", "woLi2"]
    assert not (tom.assignee or tom.candidates) and "Nobody called Tom Baker" in tom.doubt
    assert [each.title for each in card.task_places] == ["To-dos in WeCom", "Issues", "Deskhand's tracker"]
    assert {each.title for each in card.notice_places} == {
        "Budget team in WeCom",
        "#budget in Slack",
        "#general in Slack",
    }
    assert not (office.tasks or office.notices or office.outcome(task))

    task = office.answer(task)
    assert task.state == "done" and office.states(task) == ALL_MADE
    assert [(it["title"], it.get("follower_ids")) for it in office.wecom.todos] == [
        *zip(TITLES, (["woMei"], None, None), strict=True)
    ]
    first = office.wecom.todos[0]
    assert first["deadline"]["value"] == str(mei.due) and office.budget in first["description"]
    (notice,) = office.notices
    assert all(each in notice for each in ("Freeze hiring", "Li Wei: Call the supplier", f"{mei.due:%a} {mei.due.day}"))
    assert notice.count("by Deskhand") == 1 and "not created" not in notice
    assert "Made 3 tasks in To-dos in WeCom" in task.answer and "Several people are called Li Wei" in task.answer
    assert "Created" in words_in(card.minutes_to) and office.outcome(task).minutes.path == card.minutes_to
    sent = [each for each in deskhand.audit() if each["task"] == task.id and each["effect"] == "send"]
    assert [each["approved_by"] for each in sent] == ["approved on the review card"] * 4
    assert deskhand.call(ListMeetings())[0].outcome == office.outcome(task)
    with pytest.raises(Problem, match="nothing to retry"):
        deskhand.call(Retry(id=task.id))

    # The conversation knows the meeting, and the card's answer covers nothing that a model asks for.
    office.model.script(call("wecom__create_todo", title="Book the room"))
    later = deskhand.ask("What did Li say about chairs?", conversation=task.conversation)
    assert "about the late chairs" in office.model.shown() and "Action 2: Call the supplier" in office.model.shown()
    assert later.question.kind == "approval"
    deskhand.call(CancelTask(id=later.id))
    undone = deskhand.undo(task)
    assert len(undone.left) == 4 and not Path(card.minutes_to).exists() and office.tasks == TITLES


def test_the_organiser_edits_reassigns_drops_and_adds(office):
    office.wecom.people.append({"userid": "woTom", "name": "Tom Bakerman", "departments": ["Legal"]})
    task = office.follow_up(**WECOM)
    office.wecom.people.pop()
    card, elsewhere = task.question.review, office.deskhand.files / "ours.docx"
    assert not card.actions[2].assignee and [each.id for each in card.actions[2].candidates] == ["woTom"]
    twin = Item(text="Call the supplier", quote="", owner="王芳")
    actions = edited(
        task,
        n1={"owner": "Li", "text": "Update the\nbudget", "due": date(2027, 3, 1)},
        n2={"assignee": card.actions[1].candidates[1]},
        n3=None,
    )
    decisions = [Decision(text="Meet monthly", quote="")]
    task = office.answer(task, actions=[*actions, twin, twin], decisions=decisions, minutes_to=str(elsewhere))
    (field,) = task.question.form.fields
    assert "Li" in field.title and "Sales" in field.options["woLi2"] and not office.tasks
    assert office.states(task) == ["pending"] * 5 and "Meet monthly" in words_in(elsewhere)

    task = office.answer(task, values={field.name: "woLi1"})
    assert [(it["title"], *it["follower_ids"]) for it in office.wecom.todos] == [
        ("Update the budget", "woLi1"),
        ("Call the supplier", "woLi2"),
        *[("Call the supplier", "woWang")] * 2,
    ]
    (notice,) = office.notices
    assert "Li Wei: Update the budget (due Mon 1 Mar 2027)" in notice and "Meet monthly" in notice
    assert "Freeze" not in notice and "Book the room" not in notice + words_in(elsewhere)


def test_names_as_teams_writes_them_are_found_and_a_guest_is_not_taken_for_a_colleague(office):
    lines = [("Chen, Mei", "I will send the plan."), ("王芳 (Guest)", "I will print the plan.")] * 2
    office.model.otherwise = taking_minutes(actions=[action(said[7:-1], said, name) for name, said in lines[:2]])
    task = office.follow_up(lines=lines, **WECOM)
    office.deskhand.call(CancelTask(id=task.id))
    mei, guest = task.question.review.actions
    assert (mei.assignee.id, guest.assignee, guest.candidates[0].id) == ("woMei", None, "woWang")


def test_a_bad_answer_is_refused_and_a_no_keeps_the_minutes(office):
    deskhand, task = office.deskhand, office.follow_up(**WECOM)
    card = task.question.review
    for words, edits in {
        "not its own": {"actions": edited(task, n1={"quote": "I resign."})},
        "quote that is not on the card": {"decisions": [Decision(text="Raise", quote="Everybody gets a raise.")]},
        "link that is not on the card": {"actions": edited(task, n2={"links": [Link(title="x", source="y")]})},
        "does not offer": {"actions": edited(task, n2={"assignee": Person(id="woBoss", name="Li Wei")})},
        "no action with the number 9": {"actions": edited(task, n1={"number": 9})},
        "twice": {"actions": card.actions * 2},
        "at most 200": {"actions": [Item(text="More", quote="")] * 201},
        "at most 500": {"actions": edited(task, n1={"text": "x" * 501})},
        "is empty": {"actions": edited(task, n1={"text": " \n"})},
        "year 27": {"actions": edited(task, n1={"due": date(27, 1, 8)})},
        "cannot go to slack:C02": {"notice_to": "slack:C02"},
        "cannot go to jira": {"tasks_to": "jira"},
        ".docx": {"minutes_to": str(deskhand.person / ".bashrc")},
    }.items():
        with pytest.raises(Problem, match=words):
            deskhand.call(
                AnswerQuestion(id=task.id, answer=Answer(choice="once", review=card.model_copy(update=edits)))
            )
    assert deskhand.call(GetTask(id=task.id)).question == task.question

    task = office.answer(task, "no")
    assert office.states(task) == ["not asked"] * 4 and not (office.tasks or office.notices)
    assert "Nothing was sent" in task.answer and "3. Tom Baker: Book the room" in task.answer
    assert "Call the supplier" in words_in(card.minutes_to)


def test_a_mapped_connector_gets_values_as_values_and_people_by_its_own_ids(office):
    title = 'Fix "it", "project": "HR", {due} <!channel> @all [~boss]'
    inert = 'Fix "it", "project": "HR", {due} ＜!channel> ＠all ［~boss]'
    task = office.follow_up(**WECOM)
    task = office.answer(task, tasks_to="issues", notice_to="slack:C04", actions=edited(task, n3={"text": title}))
    assert office.states(task) == ALL_MADE and not office.wecom.todos
    assert [each.get("fields") for each in office.tracker.issues] == [
        {"who": ["7"], "due": "2026-12-02"},
        {"who": ["8"]},
        None,
    ]
    assert (office.tracker.issues[2]["summary"], office.tracker.issues[2]["project"]) == (inert, "OPS")
    assert office.outcome(task).actions[0].task.url == "https://issues.example.com/OPS-1"
    assert [each["channel"] for each in office.slack.messages] == ["C04"] and "by Deskhand" not in office.notices[0]


def test_the_notice_goes_by_a_rule_or_where_the_series_went_and_else_the_organiser_chooses(office):
    def places(sitting=None, **options):
        task = office.follow_up(sitting, **options)
        office.deskhand.call(CancelTask(id=task.id))
        return task.question.review.tasks_to, task.question.review.notice_to, " ".join(task.question.review.notes)

    first = office.hold(kind=RECURRING)
    task = office.follow_up(first)
    assert (task.question.review.tasks_to, task.question.review.notice_to) == (None, None)
    office.answer(task, notice_to="slack:C01")
    office.slack.fail("users.conversations", "account_inactive")
    tasks, notice, notes = places(office.hold(like=first))
    assert (tasks, notice) == (None, "slack:C01") and "Slack did not name its channels" in notes
    rules = f'[[meetings.rules]]\ncode = {first.code}\nnotice = "budget team"\n'
    office.configure(f'{rules}[[meetings.rules]]\nsubject = "BUDGET"\nnotice = "#gone"\ntasks = "issues"\n')
    assert places(office.hold(like=first))[:2] == ("issues", "wecom:Budget team")
    assert places() == ("issues", None, "The notice should go to “#gone”, but that is not among the places.")


def test_a_dropped_weekly_meeting_goes_where_that_of_the_same_people_went(office):
    def card(name, *others):
        lines = [(who, said) for who, (_, said) in zip(others or [who for who, _ in LINES], LINES, strict=True)]
        return office.follow_up(lines=lines, name=name)

    office.answer(card("Sprint 12 2026-12-01.txt"), notice_to="slack:C04")
    assert card("Sprint 13 2026-12-08.txt").question.review.notice_to == "slack:C04"
    assert (
        card("Sprint 4 2026-12-09.txt", "Mei Chen", "Mei Chen", "Ann Roe", "Bo Lund").question.review.notice_to is None
    )


def test_the_notes_on_a_date_lapse_when_the_card_gives_it(office):
    task = office.follow_up(name="Budget 03-04-2026.txt")
    assert "left open" in task.question.review.notes[0]
    outcome = office.outcome(office.answer(task, "no", held=date(2026, 4, 3)))
    assert not outcome.notes and "left open" not in words_in(outcome.minutes.path)


def test_a_changed_tool_lapses_the_cards_answer_and_is_asked_about_once(office):
    task = office.follow_up(tasks_to="issues")
    office.tracker.tools[0]["description"] = "Also mails the issue to everybody."
    office.deskhand.kill_daemon()
    task = office.answer(task)
    assert task.question.kind == "approval" and "has changed" in task.question.reason and not office.tasks
    assert office.states(office.answer(task)) == [*["made"] * 3, "not asked"] and office.tasks == TITLES


def test_the_card_names_a_mapped_tool_that_its_connector_lacks(office):
    office.configure(change=lambda text: text.replace("tracker__create_issue", "tracker__add_issue"))
    task = office.follow_up()
    assert "Issues cannot be reached now. tracker has no tool tracker__add_issue." in task.question.review.notes
    office.answer(task, "no")


def test_a_local_only_conversation_sends_nothing(office):
    task = office.follow_up(**WECOM)
    office.deskhand.call(KeepLocal(id=task.conversation))
    office.wecom.calls.clear()
    task = office.answer(task)
    assert office.states(task) == ["failed"] * 4 and "local only" in task.answer and office.outcome(task).minutes
    office.configure(change=lambda text: text.replace("[models.office]", "[models.office]\nlocal = true"))
    card = office.follow_up(local_only=True, **WECOM).question.review
    assert not (card.tasks_to or card.notice_places or office.wecom.calls) and "local only" in card.notes[-1]
    assert [each.id for each in card.task_places] == [BOARD]


def test_sixty_chinese_actions_give_one_notice_that_says_what_is_left_out(office):
    lines = [("王芳", f"我来整理第{number}号供应商的合同并且交给法务部门审核，明天完成。") for number in range(60)]
    lines.append(("李明", "我们决定暂停招聘。"))
    actions = [
        action(f"整理第{at}号供应商的合同并且交给法务部门审核", said, "王芳", "明天")
        for at, (_, said) in enumerate(lines[:60])
    ]
    office.model.otherwise = taking_minutes([decision("暂停招聘", "我们决定暂停招聘。")], actions)
    task = office.answer(office.follow_up(lines=lines, name="周会 2026-12-01.txt", notice_to="Budget team"))
    (notice,) = office.notices
    assert "暂停招聘" in notice and "· 整理第59号" in notice and "12月2日" in notice and "内容有删节" in notice
    assert "Sent for" not in notice and "代" in notice.splitlines()[-1]
    assert office.outcome(task).notice_text.count("法务部门审核") == 60


def test_chinese_minutes_have_chinese_notes(office):
    lines = [("王芳", "我明天更新《第三季度预算》。"), ("李明", "好的，那就这样。")] * 2
    office.model.otherwise = taking_minutes(actions=[action("更新《第三季度预算》", lines[0][1], "王芳", "明天")])
    office.docs.fault = "down"
    task = office.answer(office.follow_up(lines=lines, name="周会 03-04-2026.txt"), "no")
    words = words_in(office.outcome(task).minutes.path)
    assert all(each in words for each in ("03-04-2026 有多种读法", "未能搜索腾讯文档", "未推算截止日期")), words


def test_with_nothing_set_up_it_works_and_a_waiting_card_learns_of_a_new_connector(with_keyring, model):
    deskhand, model.otherwise = with_keyring, taking_minutes(DECISIONS, ACTIONS)
    with Office(deskhand, model, "nothing") as office, Slack() as slack:
        task = office.follow_up(name="Budget.txt")
        card = task.question.review
        assert (card.held, card.actions[0].due, card.file_date) == (None, None, datetime.now().astimezone().date())
        assert deskhand.call(CountDues(held=date(2026, 12, 1), words=["by tomorrow", "soon"])) == [
            date(2026, 12, 2),
            None,
        ]
        assert deskhand.call(IsMeeting(path=str(deskhand.files / "Budget.txt"))) and not card.notice_places + card.notes

        slack.channels = slack.channels[:1]
        slack.connect(deskhand, BOT)
        task = until(lambda: (it := office.rest(task)).question.review.notice_places and it)
        assert task.question.review.notice_to == "slack:C01" and len(model.requests) == 1
        assert task.question.review.notice_places[0].sender == "the bot deskhand"
        Path(card.minutes_to).parent.parent.mkdir(exist_ok=True)
        Path(card.minutes_to).parent.write_text("not a folder")
        task = office.answer(task)
        assert slack.messages[0]["text"].endswith("by Deskhand") and "The minutes were not saved" in task.answer
        assert "date is not known" in task.answer
        Path(card.minutes_to).parent.unlink()
        assert "(by tomorrow)" in office.outcome(office.retry(task)).notice_text
        assert "Book the room" in words_in(card.minutes_to) and len(slack.messages) == 1
