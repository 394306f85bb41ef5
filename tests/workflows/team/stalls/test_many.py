from app.protocol.staff import Position, SaveAgent
from app.workflows.team.stalls.store import MOST_OVER
from app.workflows.team.stalls.sweep import MOST_WRITES
from tests.support.waiting import until


def test_a_paused_agents_items_go_to_its_lead_a_few_at_a_time(own):
    lena = own.agent("Lena", "hang")
    ada = own.agent("Ada", "nothing", lena)
    own.deskhand.call(SaveAgent(id=ada.id, position=Position(name="Ada", lead=lena, paused=True)))
    own.pile_up(MOST_WRITES + 2, ada, hours=2)
    own.watch(reassign=True)
    until(lambda: own.stalls().swept)
    holders = [each.assignee.name for each in own.tracker.items(["in_progress"])]
    assert (holders.count("Lena"), holders.count("Ada"), own.told()) == (MOST_WRITES, 2, [])


def test_hundreds_of_stalls_give_a_few_calls_a_sweep_and_one_notification(own):
    ada = own.agent("Ada", "nothing")
    own.pile_up(600, ada, hours=2)
    own.watch(heartbeat=1800)

    def called():
        return sum(bool(each.history) for each in own.stalls(most=600).stalls)

    until(lambda: called() == MOST_WRITES)
    assert own.sweep().counts == {"calling": 600} and called() == 2 * MOST_WRITES

    own.deskhand.call(SaveAgent(id=ada.id, position=Position(name="Ada", paused=True)))
    own.watch()
    assert own.sweep().counts == {"escalated": 600}
    own.add("One more", ada)
    until(lambda: own.sweep().counts == {"escalated": 601})
    assert [each.partition(" |")[0] for each in own.told()] == ["600 items have stalled and need you"]

    own.deskhand.alter("UPDATE items SET status = 'done'")
    assert own.sweep().counts == {"over": MOST_OVER}
