"""Telling real activity from Deskhand's and the server's own, on the real server."""

from datetime import UTC, datetime

import pytest

from app.protocol.items import Assignee, Change
from app.trackers.paperclip import pulses
from tests.support.waiting import until

pytestmark = pytest.mark.anyio


async def by_title(tracker):
    return {each.item.title: each for each in await tracker.pulses()}


async def test_only_what_people_and_agents_did_counts_and_an_unchanged_item_costs_no_request(paperclip, desktop):
    tracker, other = desktop(), desktop()
    mine = paperclip.add("mine", assigneeUserId="local-board")
    waits = paperclip.add("waits", assigneeUserId="local-board", blockedByIssueIds=[mine])
    first = await by_title(tracker)
    assert (first["mine"].awaits_person, first["waits"].awaits_person) == (False, True)
    tracker.sent.clear()
    assert await by_title(tracker) == first
    assert len(tracker.sent) == 3

    await other.change(mine, Change(status="in_progress", title="renamed", comment="Any news?"), "a", automatic=True)
    tracker.sent.clear()
    pulse = (await by_title(tracker))["renamed"]
    assert pulse.active == first["mine"].active and pulse.staged > first["mine"].staged
    assert not any(waits in each for each in tracker.sent)
    for act in (
        lambda: paperclip.change(mine, comment="Any news?\n\n_Written automatically by Deskhand._"),
        lambda: paperclip.api("PUT", f"/issues/{mine}/documents/plan", format="markdown", body="Steps"),
        lambda: paperclip.change(mine, status="in_review"),
    ):
        act()
        before, pulse = pulse, (await by_title(tracker))["renamed"]
        assert pulse.active > before.active
    assert pulse.awaits_person


async def test_holds_are_the_servers_and_not_what_a_person_or_the_agent_blocked(paperclip, desktop, monkeypatch):
    tracker = desktop()
    agents = {does: paperclip.agent(does, does) for does in ("fail", "block", "hang")}
    agents["paused"] = paperclip.agent("Ana", lead=agents["hang"])
    paperclip.api("PATCH", f"/agents/{agents['paused']}", budgetMonthlyCents=5000, title="Bookkeeper")
    cost = {"provider": "acme", "model": "one", "costCents": 125, "occurredAt": f"{datetime.now(UTC):%FT%TZ}"}
    paperclip.api("POST", f"/companies/{paperclip.company}/cost-events", agentId=agents["paused"], **cost)
    paperclip.api("POST", f"/agents/{agents['paused']}/pause")
    paperclip.api("PATCH", f"/agents/{agents['hang']}", runtimeConfig={"heartbeat": {"maxConcurrentRuns": 1}})
    ids = {does: paperclip.add(does, agent) for does, agent in agents.items()}
    until(lambda: paperclip.calls(agents["hang"]))
    ids["next"] = paperclip.add("next", agents["hang"])
    until(lambda: paperclip.runs(ids["next"]) and paperclip.issue(ids["fail"]).get("executionBlocker"))
    paperclip.reaches(ids["block"], "blocked")

    seen = await by_title(tracker)
    assert {title: each.hold for title, each in seen.items() if each.hold} == {
        "fail": pulses.ON_HOLD,
        "paused": "Ana is paused. Resume it in Paperclip.",
    }
    assert [title for title, each in seen.items() if each.transferable] == ["paused"]
    assert seen["block"].active > seen["block"].item.started
    assert (seen["hang"].running, seen["hang"].queued, bool(seen["hang"].began)) == (True, False, True)
    assert (seen["next"].queued, seen["next"].began) == (True, None)
    ana = (await tracker.agents())[0]
    assert (ana.role, ana.lead.name, ana.state) == ("Bookkeeper", "hang", "paused")
    assert (ana.budget, ana.spent) == (50, {"USD": 1.25})

    for title in ("fail", "paused"):
        await tracker.change(ids[title], Change(comment="Go on"), title, automatic=True)
        assert (await tracker.item(ids[title])).hold == seen[title].hold
    monkeypatch.setattr(pulses, "MOST_LIVE", 1)
    later = await by_title(desktop())
    assert [later[title].held for title in ("fail", "paused")] == [seen[title].held for title in ("fail", "paused")]
    assert later["next"].queued

    # A run's output puts a call off, and is no activity.
    run = until(lambda: (it := paperclip.api("GET", f"/issues/{ids['hang']}/live-runs")[0])["lastOutputAt"] and it)
    hung = (await by_title(tracker))["hang"]
    assert (hung.active, hung.began) == (hung.item.created, datetime.fromisoformat(run["lastOutputAt"]))


async def test_work_on_sub_items_counts_and_a_pause_holds_them_too(paperclip, desktop):
    tracker, agent = desktop(), paperclip.agent("Ada", "hang")
    whole = paperclip.add("whole", status="todo")
    paperclip.change(whole, assigneeAgentId=agent, deferWakeForGoal=True)
    active = [(await by_title(tracker))["whole"].active]

    async def counts():
        active.append((await by_title(tracker))["whole"].active)
        assert active[-1] >= active[-2]
        return active[-1] > active[-2]

    part = paperclip.add("part", parentId=whole, status="todo")
    assert await counts()
    piece = paperclip.api("POST", f"/issues/{part}/children", title="piece")["id"]
    assert await counts()
    await tracker.change(piece, Change(comment="Any news?"), "call", automatic=True)
    assert not await counts()
    paperclip.change(piece, status="done")
    assert await counts()

    paperclip.change(part, assigneeAgentId=agent, deferWakeForGoal=True)
    assert not (await by_title(tracker))["part"].hold
    pause = paperclip.api("POST", f"/issues/{whole}/tree-holds", mode="pause")["hold"]["id"]
    assert (await tracker.item(part)).hold == pulses.PAUSED
    assert {(each.hold, each.transferable) for each in await tracker.pulses()} == {(pulses.PAUSED, False)}
    paperclip.api("POST", f"/issues/{whole}/tree-holds/{pause}/release")
    assert pulses.PAUSED not in [each.hold for each in await tracker.pulses()]


@pytest.mark.long
@pytest.mark.timeout(300)
async def test_the_server_blocks_an_item_whose_runs_settle_nothing(paperclip, desktop):
    """It waits for the server's scheduler."""
    tracker, agents = desktop(), {does: paperclip.agent(does, does) for does in ("nothing", "work", "fail")}
    ids = {does: paperclip.add(does, agent) for does, agent in agents.items()}
    for issue in ids.values():
        paperclip.reaches(issue, "blocked", 200)
    before = await by_title(tracker)
    for does in ("nothing", "fail"):
        await tracker.change(ids[does], Change(comment="Seen"), does, automatic=True)
    seen = await by_title(tracker)
    assert [seen[does].hold for does in ids] == [pulses.BLOCKED, pulses.BLOCKED, pulses.ON_HOLD]
    assert [seen[does].held for does in ids] == [before[does].held for does in ids]
    assert seen["nothing"].active == seen["nothing"].item.created
    assert seen["work"].item.started < seen["work"].active < seen["work"].held
    found = await tracker.item(ids["nothing"])
    assert {each.by for each in found.comments} == {"tracker", "deskhand"}
    assert [each.cause for each in found.attempts[:2]] == ["assigned", "tracker"]

    lead = Assignee(kind="agent", id=paperclip.agent("Lead"))
    for does in ("fail", "nothing"):
        await tracker.change(ids[does], Change(status="todo", assignee=lead, comment="Yours"), "lead", automatic=True)
    paperclip.reaches(ids["nothing"], "done")
    held = await tracker.item(ids["fail"])
    assert (held.hold, [each.state for each in held.attempts]) == (pulses.ON_HOLD, ["failed"])
