"""The ways in which one row of text names a speaker or a time. Each pattern looks at a bounded beginning."""

import re
from dataclasses import dataclass

from app.documents.transcripts import names
from app.documents.transcripts.turns import CLOCK

GAP = r"\s{0,20}+"
STAMP = rf"(?:(?P<day>\d{{4}}[-/]\d\d?[-/]\d\d?)[ T])?(?P<clock>{CLOCK})(?:{GAP}(?:-->|[-–~]){GAP}{CLOCK})?+"
TIME = rf"(?:\*\*)?(?P<open>[(（\[【])?{STAMP}(?(open)[)）\]】])(?:\*\*)?"
COLON = r"(?:\*\*)? ?(?::(?!//|\\)(?:(?<!\d:)|(?!\d\d))|：(?:(?<!\d：)|(?!\d\d)))(?:\*\*)?\s*+"
"""Not that of an address, a path or a time."""

LABELLED = re.compile(
    rf"(?:>>|[-•*] |\d{{1,4}}(?:[.)] |、))? ?(?:[\[【](?P<boxed>[^\]】]{{1,80}})[\]】](?:{COLON}|\s*+(?=\S))"
    rf"|(?P<name>[^:：\t]{{1,90}}?){COLON})"
)
TIME_FIRST = re.compile(rf"(?:#{{1,6}} )?{TIME}(?:{GAP}[-–|:：](?!\d))?(?(open)\s*+|(?:\s++|$))")
NAME_FIRST = re.compile(
    rf"(?P<name>[^:：\s][^:：\t]{{0,89}}?)(?P<gap>{GAP}(?:[-–|·•,:：]\**{GAP})?)(?!(?<=\d)\d){TIME}"
    rf"(?P<colon>{GAP}[:：]\**)?\s*+"
)
ONLY_TIME = re.compile(TIME)
COLUMNS = re.compile(
    r"#|no\.?|(?:start |end )?time(?:stamp)?|start|end|speaker(?: name)?|name|who|text|content|transcript|speech|said"
    r"|dialogue|utterance|序号|(?:开始|结束)?时间|時間|[发發]言[人者]|[说說][话話]人|姓名|(?:[发發]言|转写)?[内內]容|文本",
    re.IGNORECASE,
)


@dataclass(slots=True)
class Row:
    whole: str
    text: str
    """What is left if `name` is a speaker."""
    name: str = ""
    clock: str = ""
    day: str = ""
    shape: str = ""
    """The rows that a program wrote have one shape, which speech seldom has."""
    unnamed: str = ""
    """What is left if `name` is none, of a row that begins with its time."""


def read(row: str) -> Row:
    if found := _cells(row):
        return found
    if time := TIME_FIRST.match(row):
        rest = row[time.end() :]
        name, text = _label(rest)
        shape = "time" if not rest else "time name:" if name else "time text"
        return Row(row, text, name, time["clock"], time["day"] or "", shape, rest)
    if found := _name_first(row):
        return found
    name, text = _label(row)
    return Row(row, text, name, shape="name:" if name else "")


def _label(row: str) -> tuple[str, str]:
    found = LABELLED.match(row)
    return (names.tidy(found["name"] or found["boxed"]), row[found.end() :]) if found else ("", row)


def _name_first(row: str) -> Row | None:
    found = NAME_FIRST.match(row)
    if not found:
        return None
    name, text, gap = names.tidy(found["name"]), row[found.end() :], found["gap"]
    if ":" in gap or "：" in gap:
        if not (found["open"] and found["clock"].count(":") == 2):
            return None  # "Ann: 10:30 suits me"
        shape = "name: (time)"
    elif name[:1] + name[-1:] in ("[]", "【】"):
        name, shape = name[1:-1], "[name] time"
    elif found["open"]:
        shape = "name (time)"
    elif gap not in ("", " ") and gap.strip() not in (",", "-", "–"):
        shape = "name  time"
    elif text and not found["colon"]:
        return None
    else:
        shape = "name time"
    return Row(row, text, name, found["clock"], found["day"] or "", shape)


def _cells(row: str) -> Row | None:
    """A table's row: the speaker comes before the speech, and a time or a number may stand anywhere."""
    cells = row[1:-1].split("|") if row.startswith("|") and row.endswith("|") else row.split("\t")
    if len(cells) < 2:
        return None
    cells = list(filter(None, map(str.strip, cells)))
    if all(COLUMNS.fullmatch(names.tidy(cell)) or not cell.strip("-:") for cell in cells):
        return Row("", "")
    times = [found for cell in cells if (found := ONLY_TIME.fullmatch(cell))]
    rest = [cell for cell in cells if not ONLY_TIME.fullmatch(cell)]
    rest = rest[1:] if len(rest) > 2 and rest[0].rstrip(".").isdigit() else rest
    if len(rest) < 2:
        return None
    name, text = names.tidy(rest[0].rstrip(":：")), " ".join(rest[1:])
    if times:
        return Row(row, text, name, times[0]["clock"], times[0]["day"] or "", "time name:", " ".join(rest))
    inner = _name_first(rest[0])
    if inner and not inner.text:
        return Row(row, text, inner.name, inner.clock, inner.day, inner.shape)
    return None if _label(name)[0] or rest[2:] else Row(row, text, name, shape="name:")
