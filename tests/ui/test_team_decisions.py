"""What a person decides on the Team page: proposals, and changes to the directives."""

import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QScrollArea

from app.protocol.directives import GetWays, SaveWays
from app.protocol.profile import Pattern
from app.protocol.projects import CreateProject
from app.protocol.proposals import GetProposing
from app.protocol.schedules import ListSchedules
from app.protocol.signals import GetSources
from app.protocol.views import ChangeSetting
from tests.support.patterns import convention, noticing, priority
from tests.support.proposals import Council
from tests.support.slack import Slack
from tests.support.team import Team


@pytest.fixture
def deskhand(with_keyring):
    return with_keyring


@pytest.fixture
def slack():
    slack = Slack()
    yield slack
    slack.close()


def facts(seat, item):
    return seat.control(f"Proposal {item.label}").accessibleDescription()


def test_proposals_are_set_up_and_approval_assignment_and_work_show_apart(deskhand, model, slack, sit_down):
    team = Council(deskhand, model, slack=slack, channel="")
    team.agent("Ada")
    deskhand.call(CreateProject(name="Launch", folder=str(deskhand.file("Launch/plan.md", "A plan").parent)))
    seat = sit_down()
    seat.window.go_to("Team")
    seat.turn_to("Proposals")
    seat.see("No proposal yet.")
    seat.press("Set up…")
    seat.press("Examine a project…")
    seat.fill("What to look for", "Old prices")
    seat.press("Save the schedule")
    seat.control("Run now: Launch")
    seat.fill("Slack channel", "#general")
    seat.control("Approvers").clear()
    seat.fill("Approvers", "Mei Lin; Nobody")
    seat.press("Save the channel and approvers")
    seat.see("Nobody in Slack is called Nobody.")
    seat.control("Approvers").clear()
    seat.fill("Approvers", "Mei Lin, omar,")
    seat.press("Save the channel and approvers")
    seat.until(lambda: seat.control("Approvers").text() == "Mei Lin, Omar Haddad")
    assert [each.id for each in deskhand.call(GetProposing()).approvers] == ["U01", "U02"]

    (before,) = deskhand.call(ListSchedules())
    seat.window.go_to("Schedules")
    seat.press("Edit")
    assert not seat.named("Folder") and seat.control("How often").findText("When a file lands") < 0
    seat.choose("How often", "Every day")
    seat.choose("Time zone", "Asia/Shanghai")
    seat.press("Save")
    seat.control("Run now")
    (after,) = deskhand.call(ListSchedules())
    assert (after.recipe, after.project, after.text) == (before.recipe, before.project, "Old prices")
    assert after.when.cron == "0 8 * * *"

    seat.window.go_to("Team")
    seat.see(after.words)
    seat.press("Change: Launch")
    seat.control("What to look for").setText("Broken links")
    seat.choose("Model", "office")
    seat.press("Save the schedule")
    seat.see("The schedule is saved.")
    (last,) = deskhand.call(ListSchedules())
    assert (last.text, last.when, last.when.zone) == ("Broken links", after.when, "Asia/Shanghai")
    assert last.model == "office" and not seat.named("Examine another project…")
    seat.press("Back to the team")
    disputed, wanted = team.propose("Drop the brochure", "Fix the <i>plan")
    for reaction, person in (("white_check_mark", "U01"), ("x", "U02")):
        slack.react(team.posted(disputed), reaction, person)
    seat.press("Check now")
    seat.until(lambda: "Approval: Reactions conflict" in facts(seat, disputed))
    seat.until(lambda: seat.control("Team").accessibleDescription() == "2 proposals")
    assert team.proposal(disputed).trouble in seat.text
    seat.press(f"Reject {disputed.label}")
    seat.until(lambda: "Approval: Rejected by" in facts(seat, disputed))

    seat.control(f"Approve {wanted.label}").setFocus()
    seat.press(f"Approve {wanted.label}")
    seat.until(lambda: "Approval: Approved by" in facts(seat, wanted))
    assert facts(seat, wanted).endswith("Assignment: Not assigned · Work: Not started")
    assert seat.window.focusWidget() is seat.control(f"Assign {wanted.label}")
    seat.press(f"Assign {wanted.label}")
    seat.choose("Assignee", "Ada")
    seat.press("Back to the team")
    seat.until(lambda: "Assignment: Assigned to Ada · Work: Done. Started" in facts(seat, wanted))
    assert team.full(disputed).item.status == "cancelled"


def test_a_change_to_the_directives_is_seen_and_edited_before_it_applies(deskhand, model, slack, sit_down):
    model.otherwise = noticing(
        convention("Each subject names the customer", "customer number"), priority("Complaints go first", "complaints")
    )
    Team(deskhand, model).agent("Ada")
    deskhand.file("export/channels.json", json.dumps([{"id": "C01", "name": "general"}]))
    said = [slack.say("C01", text) for text in ("Put the customer number on top", "Drop it all for complaints")]
    export = deskhand.file("export/general/2026-12-01.json", json.dumps(said)).parents[1]
    seat = sit_down()
    seat.window.go_to("Team")
    seat.turn_to("Directives")
    seat.control("Connect Slack…")
    deskhand.call(ChangeSetting(key="models.office.local", value=True))
    seat.press("Local only, this time")
    seat.press("Read an export…")
    seat.shown(QFileDialog)[0].fileSelected.emit(str(export))
    seat.shown(QFileDialog)[0].close()
    seat.control("Review the change")
    seat.see("Read 2 messages by people.")

    seat.window.go_to("Tasks")
    seat.see("+   Complaints go first")
    seat.press("Edit first…")
    seat.turn_to("Edit the profile")
    seat.fill("Priority 1", "Urgent ")
    seat.press("Remove convention 1")
    seat.turn_to("Edit an agent's directives")
    seat.until(lambda: "- Urgent Complaints go first" in seat.text and not seat.control("Directives").isReadOnly())
    seat.control("Directives").appendPlainText("Sign with your name.")

    now = deskhand.call(GetWays()).now
    now.profile.requests.append(Pattern(id="", text="Send the figures"))
    deskhand.call(SaveWays(edited=now))
    seat.see("The proposed change was renewed just now.")
    seat.turn_to("What changes")
    seat.see("+   Sign with your name.")
    assert "+   Urgent Complaints go first" in seat.text and "names the customer" not in seat.text
    assert not deskhand.call(GetWays()).now.profile.priorities
    seat.press("Apply")
    seat.see("With your edits")
    standing = deskhand.call(GetWays())
    (ada,) = standing.now.directives
    assert not standing.proposed and "names the customer" not in ada.text
    assert all(each in ada.text for each in ("Urgent Complaints go first", "Send the figures", "Sign with your name."))

    assert standing.now.local_only
    seat.press("Release…")
    seat.agree("Release")
    seat.see("The profile is released.")
    seat.press("Reset: directives of Ada")
    seat.agree("Reset")
    seat.see("Your edits are given up.")
    now = deskhand.call(GetWays()).now
    assert not now.local_only and "Sign with your name." not in now.directives[0].text
    seat.press("Local only, this time")

    seat.press("Versions of the profile")
    seat.choose("Version", "Version 2")
    seat.see("+   Urgent Complaints go first")
    seat.choose("Version", "Version 1")
    seat.press("Bring this version back")
    seat.see("Version 1 applies again")
    assert not deskhand.call(GetWays()).now.profile.priorities

    slack.connect(deskhand)
    seat.press("Choose channels…")
    seat.until(seat.control("Channels").count)
    seat.control("Channels").item(1).setCheckState(Qt.Checked)
    seat.choose("When they are read", "Every Monday")
    seat.press("Local only")
    seat.choose("Model", "Built-in model")
    seat.press("Save")
    seat.see("Model: Built-in model · Local only")
    assert seat.control("Local only, this time").isChecked()
    (schedule,) = deskhand.call(ListSchedules())
    assert (schedule.model, schedule.marks.local_only) == ("builtin", True)
    seat.window.resize(seat.window.minimumSize())
    seat.until(lambda: not any(each.horizontalScrollBar().maximum() for each in seat.shown(QScrollArea)))
    sources = deskhand.call(GetSources())
    assert [each.name for each in sources.channels if each.chosen] == ["general"] and "Monday" in sources.when
