"""Captions: WebVTT, SRT, and the older Word export of Teams, which writes cues as paragraphs."""

import html
import re
from collections import Counter
from itertools import pairwise

from app.documents.transcripts import names
from app.documents.transcripts.names import Spot
from app.documents.transcripts.rows import LABELLED
from app.documents.transcripts.turns import CLOCK, Script, Turn, seconds

TIMING = re.compile(rf"({CLOCK}) {{0,9}}(?:--?>|--&gt;|–>|—>|→) {{0,9}}({CLOCK})((?:\s++[a-zXY12]{{2,8}}:\S++)*+)")
IDENTIFIER = re.compile(r"\d++|[0-9a-f-]{36}(?:/[\d-]++)?")
BLOCK = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)(?:\s++|$)")
VOICE = re.compile(r"<v(?:\.[\w.-]{1,80})?\s([^<>]{0,200})>")
TAG = re.compile(
    r"</?(?:[vcibu]|ruby|rt)(?:\.[\w.-]{1,80})?>|</?(?:lang|font)\b[^<>]{0,200}>|<\d[\d:.]{4,12}>|\{\\an\d\}", re.I
)
ENTITY = re.compile(r"&#?\w{1,10};")
INVISIBLE = dict.fromkeys(map(ord, "\u200e\u200f")) | {0xA0: " "}

Cue = tuple[float, float, list[str]]


def read(rows: list[str]) -> Script | None:
    """None where the file has no cues."""
    script, cues = Script("cues", []), list[Cue]()
    webvtt = next(filter(None, rows), "").startswith("WEBVTT")
    into = script.head
    for before, row, after in zip(["", *rows], rows, [*rows[1:], ""], strict=False):
        if timing := TIMING.fullmatch(row):
            into = []
            cues.append((seconds(timing[1]), seconds(timing[2]), into))
        elif not row:
            into = cues[-1][2] if cues else script.head
        elif webvtt and not before and (block := BLOCK.match(row)):
            into = [] if cues else script.remarks
            into.append(row[block.end() :].lstrip("- "))
        elif not (TIMING.fullmatch(after) and _identifies(row, before, webvtt)):
            into.append(row)
    if not cues and not webvtt:
        return None
    cues.sort(key=lambda cue: cue[0])  # Teams writes a cue when it is finished, not when it began
    if any(VOICE.search(row) for *_, said in cues for row in said):
        script.turns = [turn for cue in cues for turn in _voices(*cue)]
    else:
        cues = [(start, end, list(filter(None, map(_plain, said)))) for start, end, said in cues]
        script.turns = _names_above(cues) or _labelled(cues)
    return script


def _identifies(row: str, before: str, webvtt: bool) -> bool:
    """Word drops empty rows. There a number may also be all that was said."""
    return (webvtt and not before) or bool(IDENTIFIER.fullmatch(row) and not TIMING.fullmatch(before))


def _plain(text: str) -> str:
    return ENTITY.sub(lambda found: html.unescape(found[0]), TAG.sub("", text)).translate(INVISIBLE).strip()


def _voices(start: float, end: float, said: list[str]) -> list[Turn]:
    parts = ["", *VOICE.split("\n".join(said))]
    voices = ((names.tidy(_plain(name)), _plain(text)) for name, text in zip(parts[::2], parts[1::2], strict=True))
    return [Turn(text, name or None, start, end, True, bool(name)) for name, text in voices if text.strip("- \n")]


def _names_above(cues: list[Cue]) -> list[Turn]:
    """Where the first row of a cue is its speaker."""
    first = [said[0] for *_, said in cues if said[1:]]
    likely = {name for name in set(first) if names.possible(name) and names.likely(name) and name[-1] not in ".,"}
    if sum(name in likely for name in first) * 2 <= len(cues):
        return []
    known = names.speakers((name for name in first if name[-1] not in ".,!?。，！？"), "", Spot.ONLY_NAMES)
    turns = []
    for start, end, said in cues:
        speaker = known.get(said[0]) if said and (said[1:] or said[0] in likely) else None
        for row in said[bool(speaker) :]:
            table = "\t" in row  # nobody has spoken what was added below the cues
            turns.append(Turn(row) if table else Turn(row, speaker, start, end, True, bool(speaker)))
    return turns


def _labelled(cues: list[Cue]) -> list[Turn]:
    """Zoom names the speaker in every cue, and other programs only where the speaker changes."""
    found = [[LABELLED.match(row) for row in said] for *_, said in cues]
    text = "\n".join(row for *_, said in cues for row in said)
    opening = [names.tidy(each[0]["name"] or each[0]["boxed"]) for each in found if each and each[0]]
    labels = [names.tidy(label["name"] or label["boxed"]) for each in found for label in each if label]
    known = names.speakers(labels, text, Spot.SPEECH)
    if known and len(opening) * 10 >= len(cues) * 9:
        returning = [name for name, times in Counter(opening).items() if times > 1]
        known = names.speakers(returning, "", Spot.ONLY_NAMES) | names.speakers(opening, "", Spot.NAMES) | known
    every_cue = any(one == other for one, other in pairwise(name for name in labels if name in known))
    turns: list[Turn] = []
    for (start, end, said), labelled in zip(cues, found, strict=True):
        for number, (row, label) in enumerate(zip(said, labelled, strict=True)):
            if label and (speaker := known.get(names.tidy(label["name"] or label["boxed"]))):
                turns.append(Turn(row[label.end() :], speaker, start, end, True, True))
            elif number:
                turns[-1].text += f"\n{row}"
            else:
                goes_on = turns and not row.startswith((">>", "- ")) and (not every_cue or row[0].islower())
                turns.append(Turn(row, turns[-1].speaker if goes_on else None, start, end, True))
    return turns
