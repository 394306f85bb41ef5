"""A meeting's tasks in Deskhand's own tracker."""

from contextlib import suppress
from functools import partial

from app.protocol.client import Disconnected
from app.protocol.items import LONGEST_TITLE, GetBoard, GetItem
from app.protocol.meetings import FollowUpAgain
from app.protocol.review import BOARD, Item
from app.protocol.staff import Position, SaveAgent
from app.protocol.tasks import Answer, AnswerQuestion
from tests.support import nursery
from tests.support.meetings import TITLES, Office, words_in
from tests.support.team import die_at_items


def items(deskhand):
    found = [item for column in deskhand.call(GetBoard()).columns for item in column.items]
    return [deskhand.call(GetItem(id=each.id)).item for each in sorted(found, key=lambda each: each.created)]


def test_each_action_becomes_one_item_with_no_place_set_up_also_across_kills(with_keyring, model, tmp_path):
    deskhand, long = with_keyring, "Compare the offers for " + "chairs, desks and lamps, " * 12 + "and report"
    dying = partial(die_at_items, tmp_path, before=TITLES[0], after=TITLES[1])
    deskhand.start = partial(deskhand.start, dying)
    with Office(deskhand, model, "docs") as office:
        deskhand.call(SaveAgent(position=Position(name="Tom Baker", paused=True)))
        task = office.follow_up()
        card = task.question.review
        assert card.tasks_to == BOARD and "The tasks go to Deskhand's tracker." in task.question.reason
        assert [each.assignee and each.assignee.name for each in card.actions] == ["Mei Chen", "Li Wei", None]
        agent, _ = card.actions[2].candidates
        actions = [*card.actions[:2], card.actions[2].model_copy(update={"assignee": agent})]
        actions += [Item(text=long, quote=""), Item(text="订会议室", quote="", owner="王芳")]
        answer = Answer(choice="once", review=card.model_copy(update={"actions": actions}))
        with suppress(Disconnected):
            deskhand.call(AnswerQuestion(id=task.question.id, answer=answer))
        deskhand._forked.join()
        deskhand.disconnect()
        nursery.start(deskhand.environment, dying).join()
        task = office.rest(task)

        made = items(deskhand)
        assert (tmp_path / "before").exists() and (tmp_path / "after").exists() and task.state == "done"
        assert [each.title for each in made] == [*TITLES, f"{long[: LONGEST_TITLE - 1]}…", "订会议室"]
        assert [(each.assignee.kind, each.assignee.name) for each in made] == [
            *(("person", "Mei Chen"), ("person", "Li Wei"), ("agent", "Tom Baker"), ("nobody", ""), ("person", "王芳"))
        ]
        assert {each.status for each in made} == {"todo"} and made[3].description.startswith(long)
        for fact in (
            "Meeting: Budget (2026-12-01)",
            "Due: 2026-12-02",
            "“I will update the Q3 budget",
            "→ Q3 budget http",
        ):
            assert fact in made[0].description
        outcome, labels = office.outcome(task), [f"DH-{number}" for number in range(1, 6)]
        assert [each.task.item for each in outcome.actions] == labels and "DH-5" in words_in(outcome.minutes.path)
        records = [it for it in deskhand.audit() if it["tool"] == "tracker_create" and it["outcome"] == "allowed"]
        assert [each["approved_by"] for each in records] == ["approved on the review card"] * 5

        again = office.rest(deskhand.call(FollowUpAgain(id=task.id)))
        assert again.question.review.tasks_to is None and office.answer(again).state == "done"
        assert len(items(deskhand)) == 5


def test_a_local_only_meeting_gives_local_only_items_and_paperclip_takes_the_place_away(deskhand, model):
    with Office(deskhand, model, "none") as office:
        office.configure(change=lambda text: text.replace("[models.office]", "[models.office]\nlocal = true"))
        office.answer(office.follow_up(local_only=True))
        assert [(each.title, each.local_only) for each in items(deskhand)] == [(each, True) for each in TITLES]

        office.clear()
        office.configure(f'[team.stalls]\non = false\n[team.paperclip]\nurl = "{model.url}"\ncompany = "ours"\n')
        assert office.follow_up().question.review.task_places == []
