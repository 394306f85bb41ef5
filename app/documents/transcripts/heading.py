"""The title, the day and the attendees, from the head of a file and from its name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, tzinfo
from pathlib import PurePath

from app.base.language import tr
from app.documents.transcripts import dates, names, words
from app.documents.transcripts.dates import Dated
from app.documents.transcripts.turns import Script

LONGEST_TITLE = 150
FIELD = re.compile(r"[#*•\- ]{0,6}([^:：\t*]{1,24}?)\**(?: ?[:：\t]\**\s*+|$)")
BULLET = re.compile(r"(?:[-*•]|\d\d?[.)、])\s*+")
PERSON = re.compile(r"(?:[(（<][^()（）<>]{0,80}[)）>]|[^,，、;；\t])++")
MEETING = re.compile(r"\b(?:meeting|minutes|notes|sync|stand-?up|call|review|weekly|retro|1:1)\b|会|會|纪要", re.I)
ADDED = re.compile(
    r"(?:[-–_ ]{1,3}|^)(?:meeting (?:recording|transcript)|recording|transcript|notes by gemini|otter[._]ai|会议录制"
    r"|(?:逐字稿|纪要|转写)文本|文字记录|视频|音频)(?:[-_.](?:\d{1,4}(?:x\d{3,4})?|transcript|cc|[a-z]{2}-[a-z]{2})){0,2}$"
    r"|^(?:转写|文字转写|transcript)[-_:： ]{1,3}| ?\(\d\d?\)$",
    re.IGNORECASE,
)
"""What programs add to a meeting's title."""
NAMELESS = re.compile(r"(?:meeting_saved_)?closed_caption|(?:audio|video|zoom)(?:_only|_?\d*+)|transcript", re.I)
ZOOM_FOLDER = re.compile(r"\d{4}-\d\d-\d\d \d\d\.\d\d\.\d\d ")
EMPTY_FIELDS = frozenset({"transcript", "文字记录", "会议记录", "meeting transcript"})
NEXT_MEETING = re.compile("next meeting|下次会议|下次會議", re.IGNORECASE)
ROWS_OF_NOTES = 12
"""Further down in notes, a date is that of something else."""


@dataclass
class Heading:
    title: str = ""
    held: date | None = None
    attendees: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    rest: list[str] = field(default_factory=list)
    """The rows of the head that say something else."""


def read(script: Script, name: str, folder: str, zone: tzinfo) -> Heading:
    head = Head(script, zone)
    for row, label, value in _fields([row for row in script.remarks if row]):
        head.take(row, label, value, may_be_title=":" not in row and "=" not in row)  # not "language:en-us"
    ended = False
    for at, (row, label, value) in enumerate(_fields(script.head)):
        ended = ended or bool(NEXT_MEETING.fullmatch(row.strip("#*:： "))) or (head.notes and at >= ROWS_OF_NOTES)
        if ended or not head.take(row, label, value, may_be_title=not head.heading.rest):
            head.heading.rest.append(row)
            ended = ended or (head.notes and not label and row.endswith((".", "。")))
    stem = PurePath(name).stem if re.fullmatch(r"\.\w{1,4}", PurePath(name).suffix) else name
    head.take_name(folder if NAMELESS.fullmatch(stem) and ZOOM_FOLDER.match(folder) else stem[:255])
    head.settle()
    return head.heading


class Head:
    """Gathers what the rows tell."""

    def __init__(self, script: Script, zone: tzinfo) -> None:
        self.heading = Heading()
        self.notes = script.layout == "notes"
        self._zone = zone
        self._speakers = {turn.speaker for turn in script.turns if turn.speaker}
        self._stated: list[Dated] = []
        self._bare: list[Dated] = []
        self._in_titles: list[Dated] = []
        self._incomplete = ""

    def take(self, row: str, label: str, value: str, may_be_title: bool) -> bool:
        """Whether the row holds nothing more. The title of notes stays, since it may be their first point."""
        if label in words.PRESENT and (people := _people(value, self._speakers)) is not None:
            self.heading.attendees += people
            return True
        if len(row) > LONGEST_TITLE:
            return False
        dated = dates.find(value if label else row, self._zone)
        if label in words.DATE:
            self._stated += [dated] if dated and not dated.spoken_of else []
            self._incomplete = self._incomplete or (value if not dated and dates.YEARLESS.search(value) else "")
            return dated.alone if dated else dates.says_nothing(value)
        if dated and dated.alone and not label and len(self.heading.rest) < 3:
            if dates.SPOKEN_OF.search("".join(self.heading.rest[-1:])[-30:]):  # such as "Previous meeting" above it
                return False
            self._bare.append(dated)
            return True
        if row.strip("#*:： ").lower() in EMPTY_FIELDS or (not self.notes and dates.says_nothing(row)):
            return True
        if label in words.TITLE and len(self.heading.rest) < 3 and not (self.heading.title and self.notes):
            self._entitle(value, dated)
        elif may_be_title and not label and not self.heading.title and _is_title(row, self.notes, dated):
            self._entitle(row, dated)
        else:
            return False
        return not self.notes

    def take_name(self, stem: str) -> None:
        title = self.heading.title
        self._entitle(stem, dates.find(stem, self._zone))
        self.heading.title = title or self.heading.title.replace("_", " ") or tr("Meeting")

    def settle(self) -> None:
        # Teams writes the row below its title in UTC without saying so, which is why its stamp comes first.
        stamps = [each for each in self._in_titles if each.stamp]
        if found := [*self._stated, *stamps, *self._bare, *self._in_titles]:
            first = found[0]
            days = next((both for each in found if len(both := first.days & each.days) == 1), first.days)
            if len(days) == 1:
                self.heading.held = min(days)
                return
            cause = f"{first.written} can be " + " or ".join(f"{day.day} {day:%B %Y}" for day in sorted(days))
        elif self._incomplete:
            cause = f'"{self._incomplete}" is not complete'
        else:
            return
        self.heading.notes.append(f"The date {cause}, so the meeting's date is left open.")

    def _entitle(self, text: str, dated: Dated | None) -> None:
        self.heading.title = _title(text, dated) or self.heading.title
        self._in_titles += [dated] if dated and dated.of_meeting else []


def _fields(rows: list[str]) -> Iterator[tuple[str, str, str]]:
    """Each row with its label and value. A label that stands alone is that of the next row, or of a list below it."""
    above, listing = "", False
    for row in rows:
        label, value = _field(row)
        bullet = BULLET.match(row)
        if not label and above and (bullet or not listing):
            yield row, above, row[bullet.end() :] if bullet else row
            above, listing = above if bullet else "", True
        else:
            yield row, label, value
            above, listing = label if not value and label not in EMPTY_FIELDS else "", False


def _field(row: str) -> tuple[str, str]:
    found = FIELD.match(row)
    label = names.bare(found[1]).casefold() if found else ""
    label = label.replace(" ", "").replace("\u3000", "") if names.HAN.search(label) else label
    return (label, row[found.end() :].strip()) if found and label in words.HEADINGS else ("", "")


def _is_title(row: str, notes: bool, dated: Dated | None) -> bool:
    if row[-1] in ".!?。！？,，:：" or BULLET.match(row.strip("*")):
        return False
    if row.startswith("#") or (dated and dated.of_meeting):
        return True
    return not words.TALK.search(row) and (not notes or bool(MEETING.search(row)))


def _title(text: str, dated: Dated | None) -> str:
    text = text.strip("#* ")
    if dated and dated.of_meeting:
        sides = (ADDED.sub("", side.strip("#* ")) for side in (dated.before, dated.after))
        before, after = (side if not dates.says_nothing(side) else "" for side in sides)
        before = re.sub(r"(?: held)? on$|(?:" + dates.WEEKDAY + r"),?$", "", before, flags=re.IGNORECASE)
        after = re.sub(r"^[\d.:]{8} ", "", after)  # the time in the name of Zoom's folder
        text = f"{before.rstrip('-–—_|,(（ ')} {after.lstrip('-–—_|,)） ')}"
    for _ in range(3):
        text = ADDED.sub("", text.strip())
    return " ".join(text.split())


def _people(text: str, speakers: set[str]) -> list[str] | None:
    """None where it is no list of names."""
    if len(text) > 20_000:
        return None
    parts = text.split(";") if ";" in text and "、" not in text else PERSON.findall(text)
    parts = [names.tidy(re.sub(r"<[^<>]{0,80}>|等\d*人?$", "", part)).rstrip(".。") for part in parts]
    people: list[str] = []
    for part in parts:
        if people and f"{people[-1]}, {part}" in speakers:
            people[-1] += f", {part}"
        elif all(map(words.CHINESE_NAME.fullmatch, part.split())):
            people += part.split()
        else:
            people += re.split(r"(?:^| )(?:and|&) ", part)
    people = [name for name in people if name and not name.endswith("'s Presentation")]
    named = [name for name in people if names.possible(name) and not re.fullmatch(r"\d+ ?(?:人|people)", name)]
    return named if len(named) * 2 >= len(people) else None
