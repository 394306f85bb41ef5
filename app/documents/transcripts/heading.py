"""The title, the day and the attendees, from the head of a file and from its name."""

import re
from dataclasses import dataclass, field
from datetime import date, tzinfo
from pathlib import PurePath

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


@dataclass
class Heading:
    title: str = ""
    held: date | None = None
    attendees: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    rest: list[str] = field(default_factory=list)
    """The rows of the head that say something else."""


def read(script: Script, name: str, folder: str, zone: tzinfo) -> Heading:
    heading, head = Heading(), [*filter(None, script.remarks), *script.head]
    remarks, notes = len(head) - len(script.head), script.layout == "notes"
    speakers = {turn.speaker for turn in script.turns if turn.speaker}
    stated, titled, bare = list[Dated | None](), list[Dated | None](), list[Dated | None]()
    under, closed, yearless = "", False, ""
    for at, row in enumerate(head):
        label, value = _field(row)
        if not label and under and (BULLET.match(row) or not BULLET.match(head[at - 1])):
            label, value = under, row[bullet.end() :] if (bullet := BULLET.match(row)) else row
            under = under if bullet else ""
        else:
            under = label if label and not value else ""
        short = len(row) <= LONGEST_TITLE
        dated = dates.find(value if label else row, zone) if short else None
        # Further down in notes, a date is that of something else.
        closed = closed or "next meeting" in row[:30].lower() or row.startswith("下次") or (notes and at > 11)
        used = not closed
        if closed:
            pass
        elif label in words.PRESENT and (people := _people(value, speakers)) is not None:
            heading.attendees += people
        elif label in words.DATE and (dated or not value or dates.says_nothing(value[:200])):
            stated.append(dated)
        elif label in words.DATE:
            yearless, used = yearless or (value if short and dates.YEARLESS.search(value) else ""), False
        elif label in words.TITLE and short and not (heading.title and notes and at > 3):
            heading.title, used = _title(value, dated) or heading.title, not notes
            titled.append(dated)
        elif dated and dated.alone and (at < 3 or not notes):
            bare.append(dated)
        elif row.strip("#*:： ").lower() in EMPTY_FIELDS or (short and not notes and dates.says_nothing(row)):
            pass
        elif not heading.title and at - len(bare) in (0, remarks) and _is_title(row, notes, at < remarks, dated):
            heading.title, used = _title(row, dated), not notes
            titled.append(dated)
        else:
            used, closed = False, notes and not label and at > 0 and row.endswith((".", "。"))
        if not used and at >= remarks:
            heading.rest.append(row)
    stem = PurePath(name).stem if re.fullmatch(r"\.\w{1,4}", PurePath(name).suffix) else name
    stem = folder if NAMELESS.fullmatch(stem) and ZOOM_FOLDER.match(folder) else stem
    named = dates.find(stem[:255], zone)
    heading.title = heading.title or _title(stem[:255], named).replace("_", " ") or "Meeting"
    own = [each for each in [*titled, named] if each and each.of_meeting]
    # Teams writes the row below its title in UTC without saying so, which is why its stamp comes first.
    stamps = [each for each in own if each.stamp]
    _settle(heading, list(filter(None, [*stated, *stamps, *bare, *own])), yearless)
    return heading


def _field(row: str) -> tuple[str, str]:
    found = FIELD.match(row)
    label = names.bare(found[1]).casefold() if found else ""
    label = label.replace(" ", "").replace("\u3000", "") if names.HAN.search(label) else label
    return (label, row[found.end() :].strip()) if found and label in words.HEADINGS else ("", "")


def _settle(heading: Heading, found: list[Dated], yearless: str) -> None:
    if found:
        first = found[0]
        days = next((first.days & each.days for each in found if len(first.days & each.days) == 1), first.days)
        if len(days) == 1:
            heading.held = min(days)
        else:
            either = " or ".join(f"{day.day} {day:%B %Y}" for day in sorted(days))
            heading.notes.append(f"The date {first.written} can be {either}, so the meeting's date is left open.")
    elif yearless:
        heading.notes.append(f'The date "{yearless}" is not complete, so the meeting\'s date is left open.')


def _is_title(row: str, notes: bool, remark: bool, dated: Dated | None) -> bool:
    if len(row) > LONGEST_TITLE or row[-1] in ".!?。！？,，:：" or _field(row)[0] or BULLET.match(row.strip("*")):
        return False
    if remark:  # also such things as "language:en-us"
        return ":" not in row and "=" not in row
    if row.startswith("#") or (dated and dated.of_meeting):
        return True
    return not words.TALK.search(row) and (not notes or bool(MEETING.search(row)))


def _title(text: str, dated: Dated | None) -> str:
    text = text.strip("#* ")
    if dated and dated.of_meeting:
        sides = (ADDED.sub("", side.strip("#* ")) for side in (dated.before, dated.after))
        before, after = (side if not dates.says_nothing(side) else "" for side in sides)
        before = re.sub(r"(?: held)? on$|(?:" + dates.WEEKDAY + r"),?$", "", before, flags=re.IGNORECASE)
        after = re.sub(r"^[\d.:]{8} ", "", after)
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
