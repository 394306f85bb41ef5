"""From a run to what an agent is told, through the person's review."""

import pytest

from app.base.problem import Problem
from app.protocol.directives import ListProfiles, ListVersions, PreviewWays
from app.protocol.profile import Pattern
from app.protocol.tasks import Answer, AnswerQuestion, CancelTask, ListQuestions
from tests.support.directives import of, texts

ENGLISH, LINK, INVOICES = "Write in English.", "Link the item in each message.", "客户的发票优先处理。"
WEEKLY, HOURS = "Send the figures each Friday.", "Monday to Friday, 09:00 to 18:00"


def test_a_change_applies_only_once_it_is_approved_and_the_persons_edits_outlast_later_runs(team):
    deskhand, grace = team.deskhand, team.agent("Grace")
    ada = team.agent("Ada", lead=grace)
    review = team.run(conventions=[ENGLISH, LINK], priorities=[INVOICES], hours=HOURS)

    (listed,) = deskhand.json("approval", "list")
    assert (review.state, listed["task"], listed["kind"]) == ("waiting", review.id, "ways")
    assert all(f"+ {text}" in review.question.difference for text in (ENGLISH, INVOICES, HOURS, "Your lead: Grace"))
    assert (team.standing().now.version, team.given(ada)) == (0, "")

    # As the window does: an edit, a preview of it, and further edits to that.
    ways = review.question.ways
    ways.profile.conventions[0].text = "Write in English"
    ways = deskhand.call(PreviewWays(edited=ways))
    ways.profile.conventions[0].text = "Write in plain English."
    ways.profile.requests.append(Pattern(id="", text="Book the room."))
    of(ways, ada).text = of(ways, ada).text.replace(f"- {LINK}\n", "") + "\nNever order on a Friday."
    now = team.approve(ways)
    assert deskhand.wait(review).state == "done"
    assert [(each.text, each.own) for each in now.profile.conventions] == [
        ("Write in plain English.", True),
        (LINK, False),
    ]
    assert team.given(ada) == of(now, ada).text and team.given(grace) == of(now, grace).text
    assert of(now, ada).text.count("English") == 1 and LINK in of(now, grace).text

    now.profile.priorities, now.profile.hours.text = [], "Mornings only"
    team.save(now)
    team.delivered()
    review = team.run(conventions=[ENGLISH, LINK], priorities=[INVOICES], requests=[WEEKLY], hours="Always")
    assert review.question.difference == f"Recurring requests\n+ {WEEKLY}\n\nDirectives of Ada, Grace: as above"
    deskhand.run("approval", "approve", review.id)
    now = team.delivered()
    assert texts(now.profile) == ["Write in plain English.", LINK, "Book the room.", WEEKLY]
    assert (now.profile.hours.text, [it.text for it in now.profile.dropped]) == ("Mornings only", [ENGLISH, INVOICES])
    given = team.given(ada)
    assert WEEKLY in given and LINK not in given and given.endswith("\nNever order on a Friday.")

    versions = deskhand.call(ListVersions(agent=ada.id))
    assert [(each.version, INVOICES in each.text) for each in versions] == [(3, False), (2, False), (1, True)]
    assert [each.version for each in deskhand.call(ListProfiles())] == [3, 2, 1]
    assert sorted(team.deliveries()) == [
        f"It is version {number} of the directives of {name}." for number in (1, 2, 3) for name in ("Ada", "Grace")
    ]
    reviews = [each for each in deskhand.audit() if each["tool"] == "team_profile_review"]
    assert [(each["outcome"], each["arguments"]["edited"]) for each in reviews] == [
        ("allowed", True),
        ("allowed", False),
    ]


@pytest.mark.parametrize("team", ["own", pytest.param("paperclip", marks=pytest.mark.long)], indirect=True)
def test_a_review_is_replaced_when_anything_under_it_changes_and_no_old_id_approves_the_new_one(team):
    deskhand, ada = team.deskhand, team.agent("Ada")
    team.learn(conventions=[ENGLISH, LINK])

    def replaced(old):
        team.standing()
        assert team.task(old.task).state == "cancelled"
        for id in (old.id, old.task):
            with pytest.raises(Problem, match="Nothing is waiting"):
                deskhand.call(AnswerQuestion(id=id, answer=Answer(choice="once")))
        with pytest.raises(Problem, match="another proposed change"):
            team.approve(old.ways)
        return team.question()

    first = team.run(priorities=[INVOICES]).question
    assert team.run(priorities=[INVOICES]).question.id == first.id  # only a count has changed
    team.run(requests=[WEEKLY], without=[LINK])
    second = replaced(first)
    assert all(line in second.difference for line in (f"+ {INVOICES}", f"+ {WEEKLY}", f"- {LINK}"))

    now = team.standing().now
    now.profile.conventions[1].text = "Link the item."
    of(now, ada).text += "\nBe brief."
    team.save(now)
    third = replaced(second)
    assert "Link the item" not in third.difference and "Be brief." in of(third.ways, ada).text

    bob = team.agent("Bob")
    fourth = replaced(third)
    team.delivered()
    assert "Link the item." in team.given(bob) and WEEKLY not in team.given(bob) + team.given(ada)
    now = team.approve()
    assert [each.text for each in now.directives] == [each.text for each in fourth.ways.directives]
    assert (now.profile.priorities[0].seen, team.given(bob)) == (2, of(fourth.ways, bob).text)


def test_a_draft_that_is_carried_over_to_a_new_review_undoes_no_edit_that_was_saved_meanwhile(own):
    ada = own.agent("Ada")
    now = own.learn(conventions=[ENGLISH, LINK])
    draft = of(own.deskhand.call(PreviewWays(edited=own.run(priorities=[INVOICES]).question.ways)), ada)
    draft.text += "\nFrom the window."
    of(now, ada).text = of(now, ada).text.replace(f"- {LINK}\n", "") + "\nFrom the terminal."
    own.save(now)
    own.approve(own.question().ways.model_copy(update={"directives": [draft]}))
    given = own.given(ada)
    assert given.endswith("From the window.\nFrom the terminal.") and INVOICES in given and LINK not in given


def test_what_the_person_does_while_a_run_is_at_work_holds_and_counts_are_kept_without_a_question(own):
    deskhand, ada = own.deskhand, own.agent("Ada")
    assert own.run(candidates=[WEEKLY], hours="") is None
    assert own.standing().now.profile.candidates[0].text == WEEKLY
    assert (own.standing().now.version, deskhand.call(ListProfiles()), own.deliveries()) == (0, [], [])
    own.learn(conventions=[ENGLISH, LINK], hours=HOURS)

    assert own.run(conventions=[ENGLISH], hours=HOURS) is None
    now = own.standing().now
    assert (now.version, of(now, ada).version) == (1, 1)
    assert (now.profile.conventions[0].seen, now.profile.hours.counts) == (2, [3])

    declined = own.run(priorities=[INVOICES])
    slow = own.start(slow=True, conventions=["Use the shared calendar.", LINK])
    deskhand.run("approval", "deny", declined.id)
    now.profile.conventions.pop()
    own.save(now)
    assert texts(own.go_on(slow).question.ways.profile) == [ENGLISH, "Use the shared calendar."]
    assert deskhand.wait(declined).answer == "Nothing was changed."

    deskhand.call(CancelTask(id=own.question().task))
    assert own.standing().proposed is None and texts(own.standing().now.profile) == [ENGLISH]
    assert own.run(scheduled=True, conventions=["Use the shared calendar."]) is None
    assert own.run(conventions=["Use the shared calendar."])

    now = own.standing().now
    now.profile.conventions.append(Pattern(id="", text="Use the shared calendar."))
    own.save(now)
    assert deskhand.call(ListQuestions()) == []


def test_an_answer_holds_while_every_slot_is_taken_and_edits_that_cannot_be_used_lose_nothing(own, model):
    deskhand, ada = own.deskhand, own.agent("Ada")
    own.configure("[limits]\ntasks_at_once = 1\n")
    stale = own.learn(conventions=[ENGLISH])
    review = own.run(priorities=[INVOICES])

    def refused(words, change):
        change(ways := review.question.ways.model_copy(deep=True))
        with pytest.raises(Problem, match=words):
            own.approve(ways)

    refused("longer than 400", lambda ways: setattr(ways.profile.hours, "text", "x" * 401))
    refused("at most 60 requests", lambda ways: ways.profile.requests.extend([Pattern(id="", text="x")] * 61))
    refused("400 lines", lambda ways: setattr(of(ways, ada), "text", "x\n" * 401))
    refused("not one of the team's agents", lambda ways: setattr(of(ways, ada), "agent", "other"))
    with pytest.raises(Problem, match="apply when you approve"):
        own.save(review.question.ways)

    held = model.held()
    deskhand.run("ask", "Think.", "--detach")
    own.approve()
    assert INVOICES in own.given(ada) and own.task(review.id).state == "queued"
    held.hold.set()

    assert own.save(stale).now.version == 2  # it is out of date, but holds no edit
    of(stale, ada).text += "\nBe brief."
    with pytest.raises(Problem, match="directives of Ada have changed since"):
        own.save(stale)
    stale.profile.conventions = []
    with pytest.raises(Problem, match="profile has changed since"):
        own.save(stale)
    assert texts(own.standing().now.profile) == [ENGLISH, INVOICES]
