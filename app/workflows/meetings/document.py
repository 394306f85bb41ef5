"""The minutes as a Word document. `create_document` makes it, so it is on record and can be undone."""

import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from itertools import count
from pathlib import Path

from app.agent.calls import Call
from app.agent.run import Run
from app.base.language import spellings, tr
from app.base.problem import Problem
from app.protocol.conversations import Made
from app.protocol.meetings import Assigned, Outcome
from app.protocol.minutes import Decision, Record
from app.protocol.review import Link
from app.workflows.meetings import chinese
from app.workflows.meetings.ground import Ground

WHY = tr("The minutes of a meeting are saved.")
LONGEST_TITLE_BYTES = 120
NOT_IN_NAMES = re.compile(r'[<>:"/\\|?*\s]+')
MARKUP = re.compile(r"[\\`*_\[\]<>&|~#]|^[\W\d]")
ADDRESS = re.compile(r"https://[^\s<>\\|]+")
LIKE_AN_ADDRESS = re.compile(r"://|\bwww\.|\.(?:com|cn|net|org)\b", re.IGNORECASE)
REVERSING = re.compile("[\u202a-\u202e\u2066-\u2069]")
TASKS = {"made": "Created", "failed": "Not created", "unknown": "May not have been created"}
NOTICES = {
    "made": "The notice was sent to {}.",
    "failed": "The notice could not be sent to {}.",
    "unknown": "The notice may not have reached {}.",
}
RIGHTS = {"yes": "the owner may edit it", "no": "the owner may not edit it", "not checked": "edit rights not checked"}


def path(ground: Ground, run: Run, record: Record) -> Path:
    """A name that is free now. If it is taken by the time of saving, the file gets a number."""

    def free() -> str:
        title = NOT_IN_NAMES.sub(" ", "".join(it if it.isprintable() else " " for it in record.title))
        title = title.encode()[:LONGEST_TITLE_BYTES].decode(errors="ignore").strip(". ")
        day = record.held.isoformat() if record.held else ""
        word = chinese.say(chinese.is_chinese(record), "Minutes")
        stem = " ".join(filter(None, [word, day * (day not in title), title]))
        names = (f"{stem} ({number}).docx" if number > 1 else f"{stem}.docx" for number in count(1))
        return str(next(file for name in names if not os.path.lexists(file := ground.paths.output / name)))

    return Path(run.value("document/path", free))


async def save(ground: Ground, run: Run, step: str, path: Path, record: Record, outcome: Outcome) -> Made:
    """It replaces only what this conversation saved and nobody has changed since. A failure is a `Problem`."""

    def arguments() -> str:
        return json.dumps({"path": str(path), "content": as_markdown(record, outcome)}, ensure_ascii=False)

    # A step, so that a release with other wording can still go on with the task.
    call = Call(step, "create_document", run.value(f"{step}/content", arguments), WHY)
    result = await ground.agent.gate.call(run, call)
    if result.outcome != "allowed":
        raise Problem(tr("The minutes were not saved. {text}", text=result.text))
    return next(iter(result.files), Made(path=str(path)))


def as_markdown(record: Record, outcome: Outcome) -> str:
    return "\n\n".join(filter(None, _Writer(record, outcome, chinese.is_chinese(record)).blocks()))


@dataclass(frozen=True)
class _Writer:
    record: Record
    outcome: Outcome
    chinese: bool

    def blocks(self) -> Iterator[str]:
        record, outcome, say = self.record, self.outcome, self._say
        yield f"# {say('Minutes: {}', _literal(outcome.title))}"
        yield say("**Date:** {}", self._day(outcome.held) if outcome.held else say("not known"))
        if names := [_literal(each.name) for each in record.participants]:
            yield say("**Participants:** {}", say(", ").join(names))
        decisions = [f"{number}. {_literal(each.text)}" for number, each in enumerate(outcome.decisions, 1)]
        yield self._section("Decisions", decisions or [say("None.")])
        yield self._section("Actions", self._actions() if outcome.actions else [say("None.")])
        yield self._whither()
        yield self._section("Shared material", [f"- {_linked(it.title, it.url)}" for it in record.material])
        notes = map(chinese.note if self.chinese else str, outcome.notes)
        yield self._section("Notes", [f"- {_literal(it)}" for it in notes])
        quotes = [self._quote("Decision {}", *each) for each in enumerate(outcome.decisions, 1) if each[1].quote]
        quotes += [self._quote("Action {}", *each) for each in enumerate(outcome.actions, 1) if each[1].quote]
        yield self._section("What was said", quotes)

    def _say(self, words: str, *values: object) -> str:
        return chinese.say(self.chinese, words, *values)

    def _section(self, heading: str, lines: list[str]) -> str:
        return "\n".join([f"## {self._say(heading)}", "", *lines]) if lines else ""

    def _day(self, day: date, short: bool = False) -> str:
        if self.chinese:
            weekday = "一二三四五六日"[day.weekday()]
            return day.isoformat() if short else f"{day.year}年{day.month}月{day.day}日 星期{weekday}"
        return f"{day:%a} {day.day}\xa0{day:%b\xa0%Y}" if short else f"{day:%A}, {day.day} {day:%B %Y}"

    def _actions(self) -> list[str]:
        actions = self.outcome.actions
        width = 5 if any(each.task.state in TASKS for each in actions) else 4
        rows = [[*map(self._say, ("No.", "Action", "Owner", "Due", "Task"))], [":-"] * 5]
        rows += [self._row(number, each) for number, each in enumerate(actions, 1)]
        return [f"| {' | '.join(row[:width])} |" for row in rows]

    def _row(self, number: int, action: Assigned) -> list[str]:
        say, task = self._say, action.task
        owner = _literal(action.owner or (action.assignee.name if action.assignee else "")) or say("open")
        said = f"“{_literal(action.due_words)}”" if action.due_words else say("open")
        came = _linked(task.item or say(TASKS[task.state]), task.url) if task.state in TASKS else "–"
        what = "<br>".join([_literal(action.text), *map(self._link, action.links)])
        return [str(number), what, owner, self._day(action.due, short=True) if action.due else said, came]

    def _link(self, link: Link) -> str:
        source = self._say("Tencent Docs") if link.source in spellings("Tencent Docs") else _literal(link.source)
        facts = f"{source}{'，' if self.chinese else '; '}{self._say(RIGHTS[link.editable])}"
        return f"→ {self._say('{} ({})', _linked(link.title, link.url), facts)}"

    def _whither(self) -> str:
        outcome, sentences = self.outcome, []
        if outcome.tasks_to and outcome.actions:
            sentences.append(self._say("Tasks go to {}.", _literal(outcome.tasks_to.title)))
        if outcome.notice_to and outcome.notice.state in NOTICES:
            sentences.append(self._say(NOTICES[outcome.notice.state], _literal(outcome.notice_to.title)))
        return ("" if self.chinese else " ").join(sentences)

    def _quote(self, label: str, number: int, item: Decision) -> str:
        lines = [line for line in self.record.lines if item.quote in line.text]
        speakers = {line.speaker for line in [it for it in lines if it.seconds == item.seconds] or lines}
        speaker = _literal(speakers.pop() or "") if len(speakers) == 1 else ""
        facts = filter(None, [f"**{self._say(label, number)}**", speaker, _time(item.seconds)])
        return f"{' · '.join(facts)}<br>“{_literal(item.quote)}”\n"


def _time(seconds: float | None) -> str:
    if seconds is None:
        return ""
    hours, rest = divmod(int(seconds), 3600)
    return f"{hours}:" * bool(hours) + f"{rest // 60:02}:{rest % 60:02}"


def _linked(title: str, url: str) -> str:
    if not ADDRESS.fullmatch(url):
        return _literal(title)
    shown = url if not title or LIKE_AN_ADDRESS.search(title) else title  # it must not pass for another address
    return f"[{_literal(shown)}](<{url.replace('&', '&amp;')}>)"


def _literal(text: str) -> str:
    """As character references, since a backslash is not always an escape there: it may be part of a Windows path."""
    return MARKUP.sub(lambda found: f"&#{ord(found[0])};", " ".join(REVERSING.sub("", text).split()))
