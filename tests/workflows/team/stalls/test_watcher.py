"""The same watcher on both trackers."""

import pytest

from app.protocol.items import Change
from app.workflows.team.stalls.sweep import Sweep
from tests.support.stalls import Watched
from tests.support.waiting import until

DETAILS = "The Team page has the details."


@pytest.mark.timeout(300)
def test_agents_that_do_nothing_hang_or_fail_are_escalated_once_and_the_others_are_left_alone(team):
    team.start_with_clock()
    agents = {does: team.agent(does.title(), does) for does in ("finish", "nothing", "hang", "fail", "block")}
    finished, idle, hung, failed, blocked = (team.add(f"To {does}", agent) for does, agent in agents.items())
    alone = [
        team.add("Later", agents["finish"], status="backlog"),
        team.add("Blocked by me", agents["finish"], status="blocked"),
        team.add("Mine", team.tracker.people()[0]),
    ]
    team.reaches(finished, "done"), team.reaches(blocked, "blocked"), team.hangs(hung)
    team.when(failed, lambda it: it.hold) if team.paperclip else team.rests(failed)

    team.watch(heartbeat=1800, misses=2)
    team.sweep()

    def escalated():
        """Paperclip's own recovery may have a run waiting, which puts a call off."""
        counts = team.after(31).counts
        team.hangs(hung)
        if not team.paperclip:
            team.rests(idle), team.rests(failed)
        return counts.get("escalated") == 3

    until(escalated, 200)
    stalled = [team.stall(item) for item in (idle, hung, failed)]
    team.sweep()

    for item, stall in zip((idle, hung, failed), stalled, strict=True):
        assert team.stall(item) == stall and stall.state == "escalated"
        assert len(team.written(item)) == team.history(item).count("called") <= 2
        assert team.full(item).item.assignee == item.assignee
    run = "failed" if team.paperclip else "began"  # Paperclip starts none beside one that hangs
    assert team.history(hung) == [*["called", run, "missed"] * 2, "escalated"]
    assert f"{hung.label} is assigned to Hang" in team.written(hung)[0] and "call 2 of 2" in team.written(hung)[1]
    if team.paperclip:
        assert team.history(failed) == ["escalated"] and "on hold" in stalled[2].history[0].words
        assert team.model.requests == []
    else:
        assert team.history(idle) == team.history(hung)
        assert team.history(failed) == [*["called", "began", "failed", "missed"] * 2, "escalated"]
        assert [each.history[-2].words for each in stalled] == [
            f"Miss 2: its run {what}." for what in ("changed nothing", "goes on, with no sign of work", "failed")
        ]
    for item in (finished, blocked, *alone):
        assert (team.written(item), team.stall(item)) == ([], None)
    assert [team.full(item).item.status for item in alone] == ["backlog", "blocked", "todo"]
    # On Paperclip the hold comes first, and the others follow an hour later, as the calls end or the server gives up.
    assert 1 <= len(team.told()) <= (3 if team.paperclip else 1)

    team.behave(agents["hang"], "finish")
    team.reaches(hung, "done"), team.sweep()
    assert (team.history(hung)[-1], team.stall(hung).state) == ("recovered", "over")


def test_a_call_starts_a_run_and_activity_ends_the_stall(team):
    team.start_with_clock()
    ada = team.agent("Ada 艾达", "finish")
    team.watch(heartbeat=1800)
    team.sweep()
    for _ in range(6):  # Paperclip's own recovery may come first
        item = team.stranded("写报告", ada)
        team.after(31), team.reaches(item, "done"), team.sweep()
        if "began" in team.history(item):
            break

    assert (team.history(item), team.stall(item).state) == (["called", "began", "recovered"], "over")
    assert len(team.written(item)) == 1 and team.told() == []
    [call] = [each for each in team.deskhand.audit() if each["tool"] == "tracker_change" and item.id in str(each)]
    assert (call["outcome"], call["approved_by"]) == ("allowed", "setting team.stalls")


def _finishing_just_before_the_call():
    write = Sweep.write

    async def overtaken(sweep, due):
        for pulse, _ in due:
            await sweep._tracker.change(pulse.item.id, Change(status="done"), "by hand")
        await write(sweep, due)

    Sweep.write = overtaken


def test_an_item_that_is_finished_during_the_sweep_gets_no_call(team):
    team.deskhand.start(_finishing_just_before_the_call)
    item = team.stranded("Count the chairs", team.agent("Ada", "hang"))
    team.watch()
    until(lambda: team.sweep() and team.full(item).item.status == "done")
    team.sweep()
    assert (team.full(item).item.status, team.written(item), team.history(item)) == ("done", [], ["recovered"])


def test_a_slow_stage_changes_nothing_and_a_persons_word_resets_the_misses(team):
    item = team.add("Count the chairs", team.agent("Ada", "hang"))
    before, asked = team.when(item, lambda it: it.item.started), team.hangs(item) and not team.paperclip
    until(lambda: len(team.model.requests) == asked)

    team.watch(heartbeat=3600, stage_hours=1e-7)
    team.sweep(), team.sweep()
    assert (team.history(item), team.stall(item).state) == (["warned"], "slow")
    after = team.full(item)
    assert (after.item.status, after.comments, len(after.attempts)) == (before.item.status, [], 1)
    assert len(team.model.requests) == asked
    assert team.told() == [f"{item.label} is taking long | {item.label} (Ada): Count the chairs | {DETAILS}"]

    team.watch(misses=50)
    until(lambda: team.sweep() and team.stall(item).misses)
    team.watch(heartbeat=3600)
    team.change(item, comment="The list is in the blue folder.")
    assert team.notes(item, "recovered").misses == 0  # with no sweep asked for


def test_the_lead_takes_over_and_is_not_handed_the_item_back(team):
    lena = team.agent("Lena", "hang")
    ada = team.agent("Ada", "hang", lena)
    if not team.paperclip:  # as a change of leads could have it
        ring = "UPDATE staff SET body = json_set(body, '$.lead', json(?)) WHERE id = ?"
        team.deskhand.alter(ring, ada.model_dump_json(), lena.id)
    team.hangs(item := team.add("Count the chairs", ada))

    team.watch(heartbeat=0.5, every=0.3, misses=1, reassign=True)
    last = team.notes(item, "escalated", lena)
    team.sweep()

    full, first = team.full(item), team.stall(item)
    assert (first.state, first.history[-1].kind, last.state) == ("over", "escalated", "escalated")
    assert first.history[-1].words.endswith("in spite of a call. It was given to the lead, Lena.")
    assert last.history[-1].words.endswith("no lead to take it over." if team.paperclip else "stalled on it before.")
    assert full.item.assignee == lena and any(each.agent == "Lena" and each.started for each in full.attempts)
    assert len(team.written(item)) == 3 and len(team.told()) == 1


@pytest.mark.long
@pytest.mark.timeout(400)
def test_the_lead_gets_what_paperclip_has_blocked_but_not_what_it_holds(deskhand, model, paperclip):
    team = Watched(deskhand, model, paperclip)
    lena = team.agent("Lena", "finish")
    idle, failed = (team.add(f"To {does}", team.agent(does.title(), does, lena)) for does in ("nothing", "fail"))
    team.reaches(idle, "blocked", 200), team.reaches(failed, "blocked")

    team.watch(heartbeat=1800, reassign=True)
    team.sweep()
    assert team.reaches(idle, "done").item.assignee == lena
    team.sweep()

    assert team.history(idle) == team.history(failed) == ["escalated"]
    assert (team.full(failed).item.assignee, team.written(failed), len(team.told())) == (failed.assignee, [], 1)
