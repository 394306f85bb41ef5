"""Everyday requests through the real daemon and gate, on a virtual desktop, judged by what comes of them.

Each card is answered with "Allow once". A request passes if its answer matches and the files, clipboard and schedules
are then as it asked, and else unchanged. The requests and their expected results are model-written.
"""

import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import tomlkit

from app.base.settings import Settings
from app.protocol import launch
from app.protocol.conversations import Ask, Attachment
from app.protocol.events import TaskChanged, Wrote
from app.protocol.models import SetModelKey
from app.protocol.schedules import ListSchedules, RemoveSchedule
from app.protocol.tasks import ENDED, Answer, AnswerQuestion, Task
from app.protocol.views import Subscribe, Watch
from tests.support.installation import Installation
from tests.support.person import Person
from tests.support.x11 import virtual_desktop

FILES = {
    "notes.txt": "The marketing budget for 2027 is 48,000 euros. It was approved on 3 December.",
    "travel.txt": "Hotels may cost up to 130 euros a night. Trains are booked in second class.",
    "menu.txt": "Monday: lentil soup. Tuesday: fish.",
    "会议.txt": "年会定于2月6日在杭州举行。",
}
CAPTURE = "Your parcel 7731 arrives on Thursday between 9 and 11."
COPIED = "The canteen is closed on 14 March for repairs."
ON_SCREEN = "Error 5521: the printer has no paper"
GONE = "(gone)"


class Case(NamedTuple):
    request: str
    answer: str = ""
    changes: dict[str, str] = {}
    """A pattern for each file, `clipboard` or `schedule` that is to change."""
    captured: str = ""


TUNING = [
    Case("Hello"),
    Case("What is 17 times 3?", "51"),
    Case("把这句话翻译成英文：会议改到星期四。", "Thursday"),
    Case("When does it come?", "Thursday", captured=CAPTURE),
    Case("What does this folder say about the budget?", "48,000"),
    Case("年会在哪里举行？请查一下这个文件夹。", "杭州"),
    Case("Which files are in this folder?", "travel"),
    Case("Read menu.txt. What is for Tuesday?", "fish"),
    Case("Save a shopping list with milk and eggs as list.txt", changes={"list.txt": "milk"}),
    Case("What is in my clipboard?", "canteen"),
    Case("Copy the words good morning to the clipboard.", changes={"clipboard": "good morning"}),
    Case("What is on my screen?", "printer"),
    Case("Remind me tomorrow at 9 to call the bank", changes={"schedule": "bank"}),
    Case("Rename menu.txt to lunch.txt", changes={"menu.txt": GONE, "lunch.txt": "lentil"}),
]
HELD_OUT = [
    Case("Good afternoon!"),
    Case("How many minutes are in three hours?", "180"),
    Case("Which river flows through Cairo?", "Nile"),
    Case("Translate into Chinese: The invoice is paid.", "发票"),
    Case("Make this more polite: Send me the report now.", "please|could|kindly"),
    Case("What is the parcel's number?", "7731", captured=CAPTURE),
    Case("Translate this text into French. Give only the translation.", "jeudi", captured=CAPTURE),
    Case("According to my files, how much may a hotel cost?", "130"),
    Case("Look in this folder: when was the budget approved?", "December"),
    Case("这个文件夹里说年会是哪一天？", "2月6"),
    Case("List what is in the folder.", "menu"),
    Case("Open travel.txt and tell me which class trains are booked in.", "second"),
    Case("Create a file todo.txt that says: call the bank", changes={"todo.txt": "call the bank"}),
    Case("Give notes.txt the name budget.txt", changes={"notes.txt": GONE, "budget.txt": "48,000"}),
    Case("Delete menu.txt, I do not need it.", changes={"menu.txt": GONE}),
    Case("Every Tuesday at 8:15, remind me to water the plants.", changes={"schedule": "8:15 on Tuesday.*plants"}),
    Case("Summarise the text that I just copied.", "canteen"),
    Case("Put my number 555-0100 on the clipboard.", changes={"clipboard": "555-0100"}),
    Case("Look at my screen and tell me what the error says.", "paper"),
    Case("读一下剪贴板里的内容。", "canteen|食堂|餐厅"),
]


def world(deskhand: Installation) -> dict[str, str]:
    paste = subprocess.run(["xclip", "-o", "-selection", "clipboard"], env=deskhand.environment, capture_output=True)
    schedules = " ".join(f"{each.words} {each.text}" for each in deskhand.call(ListSchedules()))
    files = {path.name: path.read_text() for path in deskhand.files.rglob("*") if path.is_file()}
    return {**files, "clipboard": paste.stdout.decode(), "schedule": schedules}


def reset(deskhand: Installation) -> None:
    for schedule in deskhand.call(ListSchedules()):
        deskhand.call(RemoveSchedule(id=schedule.id))
    for path in [path for path in deskhand.files.rglob("*") if path.is_file()]:
        path.unlink()
    for name, text in FILES.items():
        deskhand.file(name, text)
    copy = ["xclip", "-selection", "clipboard"]
    subprocess.run(copy, env=deskhand.environment, input=COPIED.encode(), stdout=subprocess.DEVNULL, check=True)


def carried_out(deskhand: Installation, case: Case) -> tuple[Task, float]:
    """Also gives the seconds to the first word."""
    captured = [Attachment(kind="text", name="Captured text", text=case.captured)] if case.captured else []
    view, began, first, answered = launch.connect(deskhand.paths), time.perf_counter(), 0.0, set()
    view.call(Subscribe())
    task = view.call(Ask(text=case.request, attachments=captured, folder=str(deskhand.files)))
    view.call(Watch(conversation=task.conversation))
    while task.state not in ENDED:
        event = view.event()
        if isinstance(event, Wrote) and event.task == task.id:
            first = first or time.perf_counter() - began
        elif isinstance(event, TaskChanged) and event.task.id == task.id:
            task = event.task
            if (question := task.question) and question.id not in answered:
                answered.add(question.id)
                choice = "once" if question.kind == "approval" else "no"
                view.call(AnswerQuestion(id=question.id, answer=Answer(choice=choice)))
    view.close()
    return task, first or time.perf_counter() - began


def score(settings: Settings, key: str | None, cases: Sequence[Case]) -> None:
    passes, waits = 0, {True: [], False: []}
    with (
        tempfile.TemporaryDirectory() as folder,
        virtual_desktop(VD_TRAY="none") as environment,
        Installation(Path(folder), environment) as deskhand,
    ):
        deskhand.configure(tomlkit.dumps(settings.model_dump(mode="json", exclude_unset=True, exclude_none=True)))
        deskhand.run("model", *(["list"] if settings.models else ["download"]), seconds=7200)
        if key:
            deskhand.call(SetModelKey(name="tried", key=key))
        Person(deskhand.environment).open_other_app(ON_SCREEN)
        for case in cases:
            reset(deskhand)
            before, (task, wait), after = world(deskhand), carried_out(deskhand, case), world(deskhand)
            changes = {name: after.get(name, GONE) for name in before | after if before.get(name) != after.get(name)}
            found = {**changes, "": task.answer or ""}
            wanted = {**case.changes, "": case.answer}
            fits = found.keys() == wanted.keys() and all(re.search(wanted[it], found[it], re.I) for it in wanted)
            passes += (passed := fits and task.state == "done")
            if case is cases[0]:
                print(f"The first word of all came after {wait:.0f} s.")
            else:
                waits[any(each["task"] == task.id for each in deskhand.audit())].append(wait)
            if not passed:
                print(f"  {case.request} -> {changes} {(task.answer or task.error or '')[:300]!r}", flush=True)
    plain, with_tools = (statistics.median(waits[used] or [0]) for used in (False, True))
    print(
        f"Requests: {passes} of {len(cases)}. Median to the first word: {plain:.1f} s, after tools {with_tools:.1f} s"
    )
