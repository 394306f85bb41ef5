"""Agents cannot set each other off without end."""

from itertools import pairwise

from tests.support.model import call
from tests.support.waiting import until

MOST_IN_A_CHAIN = 5


def shorten():
    from app.trackers.staff import staff

    staff.MOST_IN_A_CHAIN = MOST_IN_A_CHAIN


def test_two_agents_that_hand_an_item_to_and_fro_are_held_until_a_person_speaks(office, deskhand, model):
    def hand_over(request):
        last = request["messages"][-1]
        if "tools" not in request or last["role"] == "tool":
            return "open"
        return call("change_item", item="DH-1", assignee="Bo" if "You are Ada" in last["content"] else "Ada")

    deskhand.start(shorten)
    model.otherwise = hand_over
    for name in ("Ada", "Bo"):
        office.hire(name, allow=["change_item"])
    item = office.assign("Not mine", "Ada")

    def held():
        if (task := office.task(item)).question:
            deskhand.answer(task, "always")
        return office.look(item).hold

    assert "without a word from a person" in until(held)
    runs = office.reaches(item, *["done"] * MOST_IN_A_CHAIN).attempts
    assert all(one.ended <= other.started for one, other in pairwise(runs))

    model.otherwise = "finished"
    office.change(item, comment="It is yours, Ada.")
    found = office.reaches(item, *["done"] * (MOST_IN_A_CHAIN + 1))
    assert (found.item.status, found.hold) == ("done", "")
