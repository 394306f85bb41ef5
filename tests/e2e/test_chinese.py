"""The daemon and the command line on a Chinese system, and on one whose language changes between two starts."""

import re
import subprocess
import sys
import tomllib

import pytest
from openpyxl import Workbook

from app.base import shipped
from app.base.paths import RESOURCES
from app.cli.command import width
from app.protocol.tasks import GetTask
from tests.support.installation import Installation
from tests.support.meetings import Office, words_in
from tests.support.model import call, calls

HAN = re.compile("[\u4e00-\u9fff]")
ALL_HELP = """
import argparse, importlib
from app.cli import main, command

def walk(parser):
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for each in action.choices.values():
                print(each.description)
                each.format_help()
                walk(each)
        elif action.help:
            print(action.help)

commands = command.Commands.root("deskhand", "")
for group in main.GROUPS:
    importlib.import_module(f"app.cli.{group}").register(commands)
walk(commands.parser)
"""


@pytest.fixture
def deskhand(tmp_path, model, keyring_environment):
    """Started anew, since the nursery has chosen its language."""
    with Installation(tmp_path, keyring_environment) as installation:
        installation.configure(model=model)
        installation.environment["LANG"] = "zh_CN.UTF-8"
        yield installation


def restart_in(deskhand, locale):
    deskhand.disconnect()
    deskhand.run("stop")
    deskhand.environment["LANG"] = locale
    deskhand.start()


def test_all_help_and_the_parsers_own_words_are_chinese(deskhand):
    lines = subprocess.check_output([sys.executable, "-c", ALL_HELP], env=deskhand.environment, text=True).splitlines()
    assert len(lines) > 500
    assert {line for line in lines if not HAN.search(line)} == {"microsoft, google, exmail, imap, caldav, ics"}
    refused = deskhand.run("task", "show", status=2).stderr
    assert refused.startswith("用法：deskhand task show") and refused.endswith("错误：缺少以下参数：ID\n")


def test_the_words_in_presets_and_skills_are_listed_for_translation():
    for file in (RESOURCES / "connectors").glob("*.toml"):
        preset = tomllib.loads(file.read_text(encoding="utf-8"))
        assert {preset.get("about"), *preset.get("advice", {}).values()} - {None} <= {*shipped.WORDS}
    for file in (RESOURCES / "skills").glob("*/SKILL.md"):
        assert re.search("description: (.*)", file.read_text(encoding="utf-8"))[1] in shipped.WORDS
        assert file.parent.name in shipped.SKILLS


def test_a_card_a_grant_a_duplicate_check_and_the_log_outlast_a_change_of_language(deskhand, model):
    for name in "ab":
        deskhand.file(f"in/{name}.txt", name)
    log = deskhand.file("log.txt", "")
    append = call("add_to_file", path=str(log), lines="once")
    move = call("move_files", paths=str(deskhand.files / "in/*"), to=str(deskhand.files / "out"))
    schedule = call("add_schedule", when="每个工作日 8 点", task="Say hello", about_new_files=False)
    model.script(append, calls(move, schedule, append), "Done.", "Done.")  # one is for the schedule's trial
    task = deskhand.ask()
    assert task.question.calls[0].title == "追加到 log.txt" and "授权的文件夹" in task.question.reason
    task = deskhand.answer(task, "always")
    assert [card.title for card in task.question.calls] == ["将 2 个文件移到 out", "创建定时任务“Say hello”"]
    assert "每个工作日 08:00" in task.question.calls[1].preview
    assert not HAN.search(str(model.requests[0]))

    restart_in(deskhand, "en_GB.UTF-8")
    task = deskhand.answer(deskhand.call(GetTask(id=task.id)), "once")
    assert task.state == "done" and sorted(each.name for each in (deskhand.files / "out").iterdir()) == [
        "a.txt",
        "b.txt",
    ]
    assert log.read_text() == "once\n"
    assert [each["approved_by"] for each in deskhand.audit() if each["tool"] == "add_to_file"][-1] == "duplicate"
    assert [each["words"][:8] for each in deskhand.json("schedule", "list")] == ["At 08:00"]

    deskhand.wait(deskhand.call(GetTask(id=deskhand.json("task", "list")[0]["task"])))
    model.script(call("add_to_file", path=str(log), lines="twice"), "Done.")
    assert deskhand.ask().state == "done" and log.read_text() == "once\ntwice\n"
    assert deskhand.run("audit", "verify").stdout.startswith("The audit log is whole")


def test_an_approval_from_another_language_lapses_when_its_file_has_changed(deskhand, model):
    file = deskhand.file("a.txt", "old")
    model.script(call("write_file", path=str(file), content="new"))
    deskhand.environment["LANG"] = "C.UTF-8"
    task = deskhand.ask()
    restart_in(deskhand, "zh_CN.UTF-8")
    file.write_text("odd")
    again = deskhand.answer(task, "once")
    assert again.question.calls[0].title == "修改 a.txt" and file.read_text() == "odd"


def test_workers_and_commands_speak_chinese_and_json_keeps_its_codes(deskhand, model):
    broken = deskhand.file("报告.pdf", b"%PDF-1.7\nand no more")
    failed = deskhand.json("summarize", broken, status=1)
    assert failed["state"] == "failed" and failed["error"].startswith("无法读取") and "已损坏" in failed["error"]
    model.script("- Chairs cost 120 [sheet Prices]")
    book = Workbook()
    book.active.title = "Prices"
    book.active.append(["Chairs", 120])
    book.save(deskhand.files / "prices.xlsx")
    assert deskhand.summarize(deskhand.files / "prices.xlsx").answer == "- Chairs cost 120 [工作表 Prices]"
    rows = deskhand.run("task", "list").stdout.splitlines()
    assert "已完成" in rows[0] and "失败" in rows[1]
    assert len({width(row.partition("summary")[0]) for row in rows}) == 1
    assert "sandbox" in {each["topic"] for each in deskhand.json("doctor", status=None)}
    assert "沙盒" in deskhand.run("doctor", status=None).stdout


@pytest.mark.long
def test_a_meetings_minutes_follow_the_meeting_and_its_card_the_person(deskhand, model):
    with Office(deskhand, model) as office:
        task = office.follow_up(name="Budget.txt", tasks_to="issues")
        assert task.question.reason.startswith("请审核“Budget”的 ")
        task = office.answer(task)
        assert "已创建 3 项任务" in task.answer
        outcome = office.outcome(task)
        assert outcome.notes == ["会议日期不详，因此未推算截止日期。"]
        assert "The meeting's date is not known" in words_in(outcome.minutes.path)
