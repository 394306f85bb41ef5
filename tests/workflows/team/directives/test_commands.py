"""`deskhand team profile` and `team directives`, from a Slack export on."""

import json
import os
import pty
import select
import subprocess
import sys
from contextlib import suppress

import pytest

from app.base.problem import Problem
from app.cli.team import profile_text
from app.protocol.directives import Ways
from app.protocol.profile import Hours, Profile
from tests.support.directives import of, pattern, texts
from tests.support.patterns import convention, noticing, priority

DATES, INVOICES = "Dates are written year first.", "Customer invoices come before internal work."
SAID = [
    "please always put the year first in dates, like 2026-11-02",
    "invoices for customers first, internal stuff waits",
]


def test_a_change_is_read_edited_and_applied_by_command_and_the_same_export_undoes_none_of_it(deskhand, model, request):
    model.otherwise = noticing(convention(DATES, "year first"), priority(INVOICES, "invoices"))
    team = request.getfixturevalue("own")
    ada = team.agent("Ada")
    day = [{"type": "message", "user": "U1", "ts": f"179361000{at}.000100", "text": it} for at, it in enumerate(SAID)]
    export = deskhand.file("export/general/2026-11-02.json", json.dumps(day)).parent.parent

    def run(*words, **options):
        return deskhand.run("team", *words, **options)

    assert deskhand.json("team", "signals", "--export", export)["review"]
    id, shown = team.question().id, run("profile", "review", status=3)
    assert f"Conventions\n+ {DATES}" in shown.stdout and f"review {id} --approve" in shown.stderr

    profile = run("profile", "show", "--proposed").stdout.replace("year first", "with dashes, as ISO has it")
    mine = run("directives", "show", "ada", "--proposed").stdout.replace(f"- {INVOICES}\n", "- 先问我。\n")
    edits = ["--profile", deskhand.file("profile.md", "\ufeff" + profile.replace("\n", "\r\n"))]
    edits += ["--directives", f"Ada={deskhand.file('ada.md', mine)}"]
    assert "Name the review" in run("profile", "review", "--approve", status=1).stderr
    assert "Version 1" in run("directives", "review", id, "--approve", *edits).stdout
    assert "not the one that you are editing" in run("profile", "edit", input=profile, status=1).stderr
    first = of(team.delivered(), ada).text
    assert "with dashes" in first and "- 先问我。" in first and INVOICES not in first and DATES not in first

    assert f"- {INVOICES}" in run("profile", "remove", "customer INVOICES").stdout
    run("profile", "add", "request", "Book the room on Mondays.")
    run("profile", "hours", "Mornings")
    assert deskhand.json("team", "signals", "--export", export)["review"] is None
    assert texts(team.standing().now.profile) == [
        "Dates are written with dashes, as ISO has it.",
        "Book the room on Mondays.",
    ]

    run("directives", "restore", "Ada", "1")
    assert of(team.delivered(), ada).text == first
    run("directives", "reset", "Ada")
    run("profile", "restore", "1")
    assert INVOICES in (text := of(team.delivered(), ada).text) and "先问我" not in text and "Mornings" not in text
    assert [each["version"] for each in deskhand.json("team", "profile", "versions")] == [5, 4, 3, 2, 1]
    assert run("directives", "versions", "Ada").stdout.splitlines()[0].endswith("delivered")


def test_in_a_terminal_the_review_opens_the_persons_editor(own):
    deskhand, ada = own.deskhand, own.agent("Ada")
    own.run(conventions=[DATES, "Clear \x1b[2J nothing."])
    editor = deskhand.file(
        "my editor.py",
        "import pathlib, sys\nfile = pathlib.Path(sys.argv[1])\n"
        "file.write_text(file.read_text().replace('## Hours', '## Hours\\nMornings').replace('You are', 'Hello,'))",
    )
    ours, theirs = pty.openpty()
    os.write(ours, b"edit Nobody\nedit ada\ne\ny\n")
    environment = {**deskhand.environment, "VISUAL": f"{sys.executable} '{editor}'"}
    words = [deskhand.command, "team", "profile", "review"]
    with subprocess.Popen(words, env=environment, stdin=theirs, stdout=theirs, stderr=theirs) as command:
        os.close(theirs)
        shown = b""
        with suppress(OSError):  # once the command has ended
            while select.select([ours], [], [], 60)[0]:
                shown += os.read(ours, 1000)
        os.close(ours)
    assert command.returncode == 0 and b"The team has Ada." in shown and b"\x1b[2J" not in shown, shown.decode()
    now = own.delivered()
    assert (now.profile.hours.text, now.profile.hours.own) == ("Mornings", True)
    assert "Hello, Ada" in own.given(ada) and "- Mornings" in own.given(ada)


def test_the_profile_is_read_as_people_type_it_or_refused_with_the_cause():
    shown = Ways(
        version=2, profile=Profile(conventions=[pattern(DATES), pattern("-5 is cold.")], hours=Hours(text="9-5"))
    )
    assert profile_text.read(profile_text.written(shown), shown) == shown.profile
    typed = "conventions:\n* Dates are written\n  year first!\n\n"
    typed += "##Recurring requests\n1. 订会议室\n•Call Ana\n#general is read daily"
    read = profile_text.read(typed, shown)
    assert [(each.id, each.text) for each in read.conventions] == [(pattern(DATES).id, DATES[:-1] + "!")]
    assert [each.text for each in read.requests] == ["订会议室", "Call Ana", "#general is read daily"]
    assert read.hours.text == "9-5"
    for text, cause in {
        "Be brief.": "Line 1 must be one of the headings",
        "## Conventions\n## Rules": "Line 2 must be",
        "# Profile, version 1\n## Hours": "copy of version 1",
        "# Profile": "holds no profile",
        "## Priorities\n" + "- x\n" * 61: "at most 60 lines",
    }.items():
        with pytest.raises(Problem, match=cause):
            profile_text.read(text, shown)
