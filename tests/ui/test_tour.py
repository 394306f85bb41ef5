"""Every page, sheet, dialog and card, filled with Chinese content, in each language.

With `DESKHAND_TEST_PICTURES` set to a folder, it leaves a picture of each there, in both themes.
"""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QLabel, QLineEdit

from app.base.language import CHINESE, spoken, tr
from app.protocol import deeds
from app.protocol.accounts import AddAccount
from app.protocol.connectors import ListConnectors
from app.protocol.forms import Field, Form
from app.protocol.grants import GrantFolder, MarkLocal
from app.protocol.health import Diagnose
from app.protocol.items import Assignee
from app.protocol.memory import WritePage
from app.protocol.projects import SyncProject
from app.protocol.schedules import AddSchedule, Job, Timing
from app.protocol.stalls import GetStalls
from app.protocol.tasks import Lack, ListTools, PlanStep, Question
from app.ui import tabbing
from app.ui.language import localise
from app.ui.pages import PAGES
from app.ui.question import QuestionCard
from app.ui.signin import supply
from app.ui.widgets import Scroll, column
from tests.support.directives import Directed
from tests.support.meetings import Office
from tests.support.minutes import action, decision, taking_minutes
from tests.support.model import call
from tests.support.projects import Folder
from tests.support.proposals import Council
from tests.support.stalls import Watched
from tests.ui.tour import Tour

PROJECT = "华东区年度预算"
SAID = [
    ("陈梅", "我们决定三月之前暂停招聘。"),
    ("陈梅", "我明天之前更新第三季度预算表。"),
    ("李伟", "我下周五之前联系供应商，问清楚椅子为什么还没到。"),
    ("王芳", "研讨会的会议室由我来订。"),
]
ACTIONS = [
    action("更新第三季度预算表", SAID[1][1], "陈梅", "明天之前"),
    action("联系供应商，确认椅子的到货时间", SAID[2][1], "李伟", "下周五之前"),
    action("预订研讨会的会议室", SAID[3][1], "王芳"),
]
ANSWER = "## 预算要点\n\n第三季度的**差旅费**超支 12%。\n\n- 三月之前暂停招聘\n- 供应商合同下月到期"


def lacks(deskhand):
    """The Settings page names the programs that this machine is without."""
    return [words for each in deskhand.call(Diagnose()) for words in (each.detail, each.fix) if words]


class Stage(QDialog):
    """For cards that otherwise stand in the window."""

    focusNextPrevChild = tabbing.move_focus


@pytest.fixture
def deskhand(with_keyring):
    with_keyring.environment["XDG_CACHE_HOME"] = str(with_keyring.person / ".cache")  # so without the built-in model
    return with_keyring


@pytest.fixture
def set_out(sit_down, qapp, theme):
    localise(qapp)
    tours = []

    def set_out():
        tours.append(Tour(sit_down(), theme))
        return tours[0]

    yield set_out
    assert not tours[0].faults, "\n".join(dict.fromkeys(tours[0].faults))


def test_the_whole_window_is_chinese_nothing_is_cut_off_and_tab_reaches_all():
    """In a process of its own, since each speaks one language."""
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "-m", "long", __file__]
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("PYTEST_", "HATCH"))}
    environment["DESKHAND_TEST_LANGUAGE"] = CHINESE
    done = subprocess.run(command, env=environment, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.long
def test_each_page_while_it_is_empty_and_each_form(set_out, deskhand):
    deskhand.configure()
    tour = set_out()
    seat = tour.seat
    tour.own += lacks(deskhand)
    tour.look("first-run", tr("Use the built-in model"))
    for page in list(PAGES)[1:]:
        tour.press(page)
        tour.look(f"empty-{page}")
    for page, button in [
        ("Accounts", "Add an account"),
        ("Connectors", "Add a connector"),
        ("Models", "Connect a provider"),
        ("Schedules", "New schedule"),
        ("Memory", "New page"),
    ]:
        seat.window.go_to(page)
        tour.press(button)
        if page == "Models":
            seat.until(lambda: seat.control(tr("Provider")).count() > 1)
            tour.press("Window, price and more")
        tour.look(f"form-{page}")
    seat.window.go_to("Projects")
    for button in ("New project", "Join a team's project"):
        tour.press(button)
        tour.look_at_dialog(f"dialog-{button}")
    supply(seat.daemon, Lack(kind="account", connector="工作邮箱", secrets=["password"]), seat.window)
    tour.look_at_dialog("dialog-password")

    menu, dialog = QLineEdit(seat.window).createStandardContextMenu(), QFileDialog(seat.window)
    own = [menu.actions()[0].text(), dialog.findChild(QDialogButtonBox).buttons()[0].text()]
    own += [each.text() for each in dialog.findChildren(QLabel) if each.text()]
    own += [each.text() for each in seat.tray.contextMenu().actions() if each.text()]
    assert {each.isascii() for each in own} == {spoken() != CHINESE}


@pytest.mark.long
def test_work_and_its_cards(set_out, deskhand, model):
    deskhand.configure("[memory]\nlearn = false\n", model)
    notes = deskhand.file("预算说明.txt", "差旅费：8 万元\n")
    deskhand.call(GrantFolder(path=str(deskhand.file("合同/供应商.txt", "椅子").parent)))
    deskhand.call(MarkLocal(path=str(deskhand.file("人事/工资.txt", "保密").parent)))
    calendar = deskhand.file("节假日.ics", "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nEND:VCALENDAR\r\n")
    deskhand.call(AddAccount(kind="ics", source=str(calendar), name="节假日"))
    deskhand.call(WritePage(project=None, path="供应商", text="# 供应商\n- 办公家具找宏达，联系人是赵经理"))
    model.otherwise = ANSWER
    deskhand.call(AddSchedule(timing=Timing(when="every weekday at 8"), job=Job(text="总结合同文件夹里的新内容")))
    tour = set_out()
    seat = tour.seat
    assert {each.name for each in deskhand.call(ListTools())} <= set(deeds.TOOLS)
    tour.own.append(deskhand.files.name)
    seat.until(lambda: model.requests)
    model.script(call("write_file", path=str(notes), content="差旅费：9 万元\n"))
    task = deskhand.ask("把差旅费改成 9 万元")
    seat.window.open_conversation(task.conversation)
    tour.look("approval", tr("Allow once"))
    tour.press("Allow once")
    tour.look("answer", tr("Undo its changes"))
    tour.press("Save as a skill")
    tour.look_at_dialog("dialog-skill")
    for page, words in {
        "Conversations": "差旅费", "Tasks": tr("Undo all"), "Schedules": tr("Run now"), "Activity": "预算说明",
        "Accounts": "节假日", "Models": "token", "Folders": "人事", "Memory": "供应商",
    }.items():  # fmt: skip
        seat.window.go_to(page)
        tour.look(page, words)
    tour.press("{name}: {value}", name=tr("Erase"), value="供应商")
    tour.look_at_dialog("dialog-confirm")

    steps = [PlanStep(text="读取三份报价单"), PlanStep(text="比较价格和交货期"), PlanStep(text="写结论", after=[1, 2])]
    form = Form(connector="报销系统", fields=[Field(name="sum", title="金额", kind="number")])
    more = {"plan": {"plan": steps}, "form": {"form": form}, "signin": {"lack": Lack(kind="login")}}
    cards = [
        QuestionCard(Question(kind=kind, reason="要继续吗？", choices=["once", "no"], **more.get(kind, {})))
        for kind in ("plan", "form", "folder", "limit", "budget", "rollback", "signin", "ways")
    ]
    dialog = Stage(seat.window, objectName="window")
    dialog.setLayout(column(Scroll(column(*cards))))
    dialog.resize(760, 1100)
    dialog.open()
    tour.look_at_dialog("cards")


@pytest.mark.long
def test_a_meeting(set_out, deskhand, model):
    with Office(deskhand, model, "wecom", groups=("预算小组",)) as office:
        model.otherwise = taking_minutes([decision("三月之前暂停招聘", SAID[0][1])], ACTIONS)
        task = office.follow_up(lines=SAID, name="预算会 2026-12-01.txt")
        tour = set_out()
        tour.seat.window.open_conversation(task.conversation)
        tour.own.append("Fang")
        tour.look("review", tr("Add an action"))
        tour.seat.window.go_to("Meetings")
        tour.look("Meetings", tr("Waits for your review"))
        office.answer(task)
        tour.seat.window.open_conversation(task.conversation)
        tour.look("outcome", tr("Follow up again"), tr("Show in folder"))
        tour.seat.window.go_to("Connectors")
        tools = tour.seat.until(lambda: deskhand.call(ListConnectors())[0].tools)
        tour.own += ["wecom", *(each.description for each in tools), *(each.original for each in tools)]
        tour.look("Connectors", "预算小组")
        tour.press("Add a group")
        tour.look_at_dialog("dialog-group")
        tour.seat.window.go_to("Report")
        tour.look("Report")
        tour.own += lacks(deskhand)
        tour.seat.window.go_to("Settings")
        tour.press("Erase my data…")
        tour.look("erasing", tr("Keep my data"))


@pytest.mark.long
def test_a_project(set_out, deskhand, model):
    deskhand.configure("[memory]\nlearn = false\n", model)
    first = Folder.create(deskhand, PROJECT, {"预算.txt": "差旅费：8 万元\n", "合同/供应商.txt": "宏达家具\n"})
    second = Folder.clone(deskhand, PROJECT, "副本")
    for folder, amount in ((first, 9), (second, 10)):
        folder.write({"预算.txt": f"差旅费：{amount} 万元\n"})
    for folder in (first, second):
        deskhand.call(SyncProject(project=str(folder)))
    tour = set_out()
    tour.own.append("conflict")  # in the name of a clash's copy, which is the same for all members
    tour.seat.until(lambda: tour.seat.window.roster.projects)
    tour.seat.window.go_to("Projects")
    for tab in ("What's new", "Files", "Memory", "Members", "Syncing", "History", "Clashes"):
        tour.turn_to(tab)
        tour.look(f"project-{tab}")
    tour.press("Compare the versions of {name}", name="预算.txt")
    tour.look_at_dialog("dialog-compare")
    tour.turn_to("Files")
    tour.seat.control(tr("Files")).keyboardSearch("预算")
    tour.press("History")
    tour.look_at_dialog("dialog-versions")
    tour.press("All projects")
    tour.look("Projects", PROJECT)


class Crew(Council, Directed):
    stranded, rests, watch = Watched.stranded, Watched.rests, Watched.watch


@pytest.mark.long
def test_a_team(set_out, deskhand, model):
    team = Crew(deskhand, model)
    agent = team.agent("小艾", "nothing", lead=Assignee(kind="person", id="陈梅", name="陈梅"))
    item = team.stranded("更新华东区的价目表", agent)
    team.add("整理三月的客户投诉", description="按产品分类，并注明处理结果。")
    team.propose("价目表里有两处价格已过期")
    team.learn(conventions=["每个标题都写明客户名称"], priorities=["先处理投诉，再做新报价"])
    team.run(requests=["每周一提供销售数据"])
    team.watch(misses=1)
    tour = set_out()
    seat = tour.seat
    tour.own += ["Launch"]
    seat.until(lambda: any(each.state == "escalated" for each in deskhand.call(GetStalls(sweep=True)).stalls))
    seat.window.go_to("Team")
    for tab, words, *buttons in [
        ("Board", "价目表", "Add an item"),
        ("Agents", "小艾", "New agent"),
        ("Proposals", "已过期", "Set up…"),
        ("Stalls", "价目表", "Rules…", "Tracker: Deskhand's own"),
        ("Directives", "小艾", "Review the change", "Edit the profile", "Versions of the profile"),
    ]:
        tour.turn_to(tab)
        tour.look(f"team-{tab}", words)
        for button in buttons:
            tour.press(button)
            tour.look(f"sheet-{button}", tr("Back to the team"))
            tour.press("Back to the team")
    seat.window.pages.currentWidget().open(item.id)
    tour.look("sheet-item", tr("See its steps"))
