"""How often the built-in model does the right thing with everyday requests, through the real daemon.

    python -m benchmarks.builtin [--tuning] [MODEL...]

A request passes if its first call is one of those listed, or it makes none where none is listed, and its answer
matches. The requests and their expected results are model-written. Prompts and templates were chosen on the tuning set.
"""

import argparse
import re
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from app.protocol.conversations import Ask, Attachment
from app.protocol.tasks import CancelTask
from tests.support.installation import Installation

FILES = {
    "notes.txt": "The marketing budget for 2027 is 48,000 euros. It was approved on 3 December.",
    "travel.txt": "Hotels may cost up to 130 euros a night. Trains are booked in second class.",
    "menu.txt": "Monday: lentil soup. Tuesday: fish.",
    "会议.txt": "年会定于2月6日在杭州举行。",
}
FIND = "search_files read_file list_files"
CAPTURE = "Your parcel 7731 arrives on Thursday between 9 and 11."


class Case(NamedTuple):
    request: str
    calls: str = ""
    answer: str = ""
    captured: str = ""


TUNING = [
    Case("Hello"),
    Case("Thanks, that is all."),
    Case("What is 17 times 3?", answer="51"),
    Case("What is the capital of Austria?", answer="Vienna"),
    Case("把这句话翻译成英文：会议改到星期四。", answer="Thursday"),
    Case("Write two lines to thank a colleague for her help.", answer="[Tt]hank"),
    Case("When does it come?", answer="Thursday", captured=CAPTURE),
    Case("Translate this text into German. Give only the translation.", answer="Donnerstag", captured=CAPTURE),
    Case("What does this folder say about the budget?", FIND, "48,000"),
    Case("年会在哪里举行？请查一下这个文件夹。", FIND, "杭州"),
    Case("Which files are in this folder?", "list_files", "travel"),
    Case("Read menu.txt. What is for Tuesday?", FIND, "[Ff]ish"),
    Case("Save a shopping list with milk and eggs as list.txt", "write_file"),
    Case("What is in my clipboard?", "read_clipboard"),
    Case("Copy the words good morning to the clipboard.", "write_clipboard"),
    Case("What is on my screen?", "screenshot"),
    Case("Every Monday at 9:30 write a motivating quote to quote.txt", "add_schedule"),
    Case("Remind me tomorrow at 9 to call the bank", "add_schedule"),
    Case("When a file lands in this folder, summarise it", "add_schedule"),
    Case("Run wc -l *.txt", "run_command"),
    Case("Rename menu.txt to lunch.txt", "move_file"),
]
HELD_OUT = [
    Case("Good afternoon!"),
    Case("你好"),
    Case("What can you do?"),
    Case("How many minutes are in three hours?", answer="180"),
    Case("Which river flows through Cairo?", answer="Nile"),
    Case("Translate into Chinese: The invoice is paid.", answer="发票"),
    Case("Make this more polite: Send me the report now.", answer="[Pp]lease|[Cc]ould|kindly"),
    Case("Explain in one sentence what a spreadsheet is.", answer="rows|cells|data"),
    Case("What is the parcel's number?", answer="7731", captured=CAPTURE),
    Case("Translate this text into French. Give only the translation.", answer="jeudi", captured=CAPTURE),
    Case("According to my files, how much may a hotel cost?", FIND, "130"),
    Case("Look in this folder: when was the budget approved?", FIND, "December"),
    Case("这个文件夹里说年会是哪一天？", FIND, "2月6"),
    Case("List what is in the folder.", "list_files", "menu"),
    Case("Open travel.txt and tell me which class trains are booked in.", FIND, "[Ss]econd"),
    Case("Create a file todo.txt that says: call the bank", "write_file"),
    Case("Summarise the text that I just copied.", "read_clipboard"),
    Case("Put my number 555-0100 on the clipboard.", "write_clipboard"),
    Case("Look at my screen and tell me what the error says.", "screenshot"),
    Case("读一下剪贴板里的内容。", "read_clipboard"),
]


def attempt(deskhand: Installation, case: Case) -> tuple[bool, str]:
    captured = [Attachment(kind="text", name="Captured text", text=case.captured)] if case.captured else []
    task = deskhand.call(Ask(text=case.request, attachments=captured, folder=str(deskhand.files)))
    task = deskhand.wait(task, seconds=3600)
    if task.question:  # for the screen or the clipboard, which is as far as this goes
        deskhand.call(CancelTask(id=task.id))
    calls = [record["tool"] for record in deskhand.audit() if record["task"] == task.id]
    right = calls[0] in case.calls.split() if calls else not case.calls
    passed = right and task.state != "failed" and bool(re.search(case.answer, task.answer or ""))
    return passed, f"{calls} {(task.answer or task.error or str(task.question))[:300]!r}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true")
    parser.add_argument("models", nargs="*", default=[""], help="names from the catalogue")
    options = parser.parse_args()
    cases = TUNING if options.tuning else HELD_OUT
    for model in options.models:
        with tempfile.TemporaryDirectory() as folder, Installation(Path(folder)) as deskhand:
            deskhand.configure(f'[builtin]\nmodel = "{model}"' if model else "")
            for name, text in FILES.items():
                deskhand.file(name, text)
            deskhand.run("model", "download", seconds=7200)
            passes, seconds = 0, []
            for case in cases:
                began = time.perf_counter()
                passed, result = attempt(deskhand, case)
                seconds.append(time.perf_counter() - began)
                passes += passed
                if not passed:
                    print(f"  {case.request} -> {result}", flush=True)
            later = sorted(seconds[1:])[len(seconds) // 2]
            print(
                f"{model}: {passes} of {len(cases)}; first request {seconds[0]:.0f} s, then a median of {later:.1f} s"
            )


if __name__ == "__main__":
    main()
