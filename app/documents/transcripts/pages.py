"""Transcripts that are laid out as text or as a table. The whole file decides what a single row is."""

import re
from collections import Counter
from itertools import pairwise

from app.documents.transcripts import names, rows, words
from app.documents.transcripts.names import Spot
from app.documents.transcripts.rows import Row
from app.documents.transcripts.turns import Script, Turn, from_start, seconds

FURNITURE = re.compile(
    r".{0,80}\b(?:started|stopped) transcription|.{0,80}已(?:开始|停止)听录"
    r"|(?:Meeting|Transcription) ended after [\d:]{4,8}.{0,3}|This editable transcript was computer generated.{0,120}"
    r"|Transcribed by https://otter\.ai|AI-generated content may be incorrect\.?"
)
"""What programs write into a transcript that nobody said."""
SECTIONS = frozenset({"action items", "actions", "decisions", "next steps", "summary", "notes", "待办事项", "行动项"})
"""Below a transcript, these begin what its last speaker did not say."""
LONGEST_HEAD = 40
LATEST_START = 5 * 3600
"""A transcript that begins later than this gives the time of day."""


def read(lines: list[str]) -> Script:
    text = "\n".join(lines)
    found = [rows.read(line) for line in lines if line and not FURNITURE.fullmatch(line.strip("#* "))]
    found = _stacked([row for row in found if row.whole])
    timed, plain = _timed(found, text), _plain(found, text)
    if timed and len(timed) * 3 >= len(plain):
        known = {found[at].name: name for at, name in timed.items()}
        typed = {at: known[row.name] for at, row in enumerate(found) if row.shape == "name:" and row.name in known}
        script = _script(found, typed | timed, timed=True)
    elif plain:
        script = _script(found, plain, timed=False)
    else:
        return _notes(found)
    first = next((row for at, row in enumerate(found) if at in timed), None)
    if first and script.layout != "plain":
        script.remarks.append(first.day)
        of_day = first.day or first.clock[-1].isalpha() or seconds(first.clock) > LATEST_START
        if of_day or (first.shape == "[name] time" and seconds(first.clock) > 600):
            from_start(script.turns)
    return script


def _stacked(found: list[Row]) -> list[Row]:
    """Brings into one shape the names that stand bare: above a time, below it, after it, or with none."""

    def bare(row: Row | None) -> str:
        name = names.tidy((row.unnamed or row.whole).lstrip("# ")) if row and row.shape in ("", "time text") else ""
        return name if name and name[-1] not in ".,，、" and names.possible(name) else ""

    def mostly(candidates: list[str]) -> bool:
        times = Counter(filter(None, candidates))
        named = sum(count for name, count in times.items() if count > 1 or names.likely(name))
        return named > 1 and named * 4 >= len(candidates) * 3

    times = [at for at, row in enumerate(found) if row.shape == "time"]
    for side in (-1, 1):
        beside = [bare(found[at + side]) if 0 <= at + side < len(found) else "" for at in times]
        if mostly(beside):
            for at, name in zip(times, beside, strict=True):
                if name:
                    whole = f"{name} {found[at].whole}"
                    found[at] = Row(whole, "", name, found[at].clock, found[at].day, "name  time")
                    found[at + side] = Row("", "")
            return [row for row in found if row.whole]
    after = [(row, "" if below.clock else bare(row)) for row, below in pairwise(found) if row.shape == "time text"]
    if mostly([name for _, name in after]):
        for row, name in after:
            if name:
                row.name, row.text, row.shape = name, "", "time name:"
    elif sum(bool(row.name) for row in found) * 5 < len(found):
        alone = Counter(name for row in found if not row.shape and (name := bare(row)) and names.likely(name))
        returning = [count for count in alone.values() if count > 1]
        if returning[1:] and sum(returning) * 5 >= len(found):
            first = next(at for at, row in enumerate(found) if alone[bare(row)] > 1)
            for row in found[first:-1]:
                if not row.shape and (name := bare(row)) in alone:
                    row.name, row.text, row.shape = name, "", "name:"
    return found


def _timed(found: list[Row], text: str) -> dict[int, str]:
    """The speakers that stand beside a time, by row."""
    possible = set(filter(names.possible, {row.name for row in found if row.name and row.clock}))
    shapes = Counter(row.shape for row in found if row.clock and row.name in possible)
    if not shapes:
        return {}
    shape = shapes.most_common(1)[0][0]
    own = {at: row for at, row in enumerate(found) if row.shape == shape and row.name in possible}
    labels = [row.name for row in own.values()]
    if shape == "name time":  # speech can end in a time too
        known = names.speakers(labels, text, Spot.SPEECH)
        known = names.speakers((own[at].name for at in _in_order(own)), text, Spot.NAMES) | known
    elif shape == "time name:":  # where rows without a name are stamped too, one can begin with "Budget:"
        nameless = sum(row.shape == "time text" for row in found) * 4 > len(own)
        known = names.speakers(labels, text, Spot.SPEECH if nameless else Spot.NAMES)
        times = Counter(row.name for row in found if row.shape == shape and not nameless)
        known = names.speakers((name for name in times if times[name] > 1), text, Spot.ONLY_NAMES) | known
    else:
        known = names.speakers(labels, text, Spot.NAMES)
    if shape != "time name:":
        exact = (row for row in found if row.shape == shape and (row.clock.count(":") == 2 or shape == "name  time"))
        known = names.speakers((row.name for row in exact), text, Spot.ONLY_NAMES) | known
    speakers = {at: known[row.name] for at, row in enumerate(found) if row.clock and row.name in known}
    returns = len(set(speakers.values())) < len(speakers)
    written = shape == "name (time)" and len(speakers) > 1
    return speakers if returns or written or any(map(names.likely, speakers.values())) else {}


def _in_order(own: dict[int, Row]) -> list[int]:
    """The rows whose time lies between those of their neighbours."""
    places, times = list(own), [seconds(row.clock) for row in own.values()]
    return [places[at] for at in range(1, len(places) - 1) if times[at - 1] <= times[at] <= times[at + 1]]


def _plain(found: list[Row], text: str) -> dict[int, str]:
    own = {at: row for at, row in enumerate(found) if row.shape == "name:"}
    known = names.speakers((row.name for row in own.values()), text, Spot.SPEECH)
    body = found[next((at for at, row in own.items() if row.name in known), len(found)) :]
    if sum(row.shape == "name:" and names.possible(row.name) for row in body) * 10 >= len(body) * 9:
        known |= names.speakers((row.name for row in body if row.name), text, Spot.MOSTLY_NAMES)
    # "Milk: 2" is a list.
    worded = {row.name for row in own.values() if not row.text or re.search(r"[^\W\d]", row.text)}
    speakers = {at: known[row.name] for at, row in own.items() if row.name in known and row.name in worded}
    headings = _headings(found, speakers)
    speakers = {at: name for at, name in speakers.items() if name not in headings}
    # "Chair: Ann Lee" tells who somebody is, if it comes before all talk and Chair never speaks again.
    times = Counter(speakers.values())
    for at in list(speakers):
        said = found[at].text
        if times[speakers[at]] > 1 or not said or said[-1] in ".!?。！？" or not names.likely(said):
            break
        if words.TALK.search(said):
            break
        del speakers[at]
    talks = any(words.TALK.search(found[at].text) for at in speakers)
    returns = len(speakers) > len(set(speakers.values()))
    return speakers if returns or len(speakers) * 2 > len(found) or (talks and len(speakers) > 1) else {}


def _headings(found: list[Row], speakers: dict[int, str]) -> set[str]:
    """Labels such as "Warehouse:" that look like names, but under which nobody talks as the others do."""
    said: dict[str, list[str]] = {}
    for at, name in speakers.items():
        below = found[at + 1].whole if at + 1 < len(found) and at + 1 not in speakers else ""
        said.setdefault(name, []).append(found[at].text or below)
    inline = [found[at].text for at in speakers if found[at].text]
    beside = {name for at, name in speakers.items() if found[at].text}
    cased = sum(text[0].isupper() for text in inline) * 4 >= len(inline) * 3

    called = {word for text in inline for word in re.findall(r"\w+", text)}

    def heading(name: str, texts: list[str]) -> bool:
        if any(map(words.TALK.search, texts)):
            return False
        if name not in beside:
            return len(inline) * 2 > len(speakers) or not any(texts)
        runs_on = cased and texts[0][:1].islower() and " " not in name and name not in called
        return not texts[1:] and (runs_on or bool(words.AREA.fullmatch(name)))

    return {name for name, texts in said.items() if heading(name, texts)}


def _script(found: list[Row], speakers: dict[int, str], timed: bool) -> Script:
    begin = min(speakers)
    while begin and found[begin - 1].shape == "time":
        begin -= 1
    begin = min(begin, LONGEST_HEAD)
    stamps = timed and found[min(speakers)].shape == "time name:"
    script = Script("stamped" if stamps else "headed" if timed else "plain", [], [row.whole for row in found[:begin]])
    speaker: str | None = None
    start: float | None = None
    for at, row in enumerate(found[begin:], begin):
        if at in speakers:
            speaker, start = speakers[at], seconds(row.clock) if row.clock else None if timed else start
            script.turns.append(Turn(row.text, speaker, start, piece=not row.text, named=True))
        elif row.shape == "time" and _stamp(row):
            start = seconds(row.clock)
        elif stamps and row.unnamed and _stamp(row):
            start = seconds(row.clock)
            script.turns.append(Turn(row.unnamed, speaker, start, piece=True))
        elif not timed and (row.whole.startswith("#") or _begins_section(row)):
            speaker = None
            script.turns.append(Turn(row.whole))
        else:
            script.turns.append(Turn(row.whole, speaker, start if speaker else None, piece=bool(speaker)))
    return script


def _begins_section(row: Row) -> bool:
    return bool(row.name) and not row.text and (row.name.casefold() in SECTIONS or names.likely(row.name))


def _stamp(row: Row) -> bool:
    """As against a time that was said, such as "10:30"."""
    return not row.whole[0].isdigit() or row.clock.count(":") == 2 or "\t" in row.whole or row.clock[:2] == "00"


def _notes(found: list[Row]) -> Script:
    stamps = [at for at, row in enumerate(found) if row.shape.startswith("time") and _stamp(row)]
    if len(stamps) * 4 < len(found) or len(stamps) < 2:
        head = [row.whole for row in found[:LONGEST_HEAD]]
        return Script("notes", [Turn(row.whole) for row in found[LONGEST_HEAD:]], head)
    begin = min(stamps[0], LONGEST_HEAD)
    script, start = Script("stamped", [], [row.whole for row in found[:begin]]), None
    for row in found[begin:]:
        stamp = row.shape.startswith("time") and _stamp(row)
        start = seconds(row.clock) if stamp else start
        script.turns.append(Turn(row.unnamed if stamp else row.whole, None, start, piece=True))
    if seconds(found[stamps[0]].clock) > LATEST_START:
        from_start(script.turns)
    return script
