"""From the text of a transcript or a recording to who said what."""

import re
from pathlib import PurePath

from app.protocol.documents import Document
from app.protocol.minutes import Line, Participant, Record

SAID = re.compile(r"(?:\[(\d+):(\d\d):(\d\d)\] )?([^:：(]{1,40})(?:\((\d+):(\d\d):(\d\d)\))?[:：] ?(.+)")


def parse(document: Document) -> Record:
    lines = []
    for row in filter(None, map(str.strip, document.text.split("\n"))):
        found = SAID.fullmatch(row)
        clock = [int(each) for each in found.group(1, 2, 3, 5, 6, 7) if each] if found else []
        seconds = clock[0] * 3600 + clock[1] * 60 + clock[2] if clock else None
        lines.append(Line(seconds=seconds, speaker=found[4], text=found[8]) if found else Line(text=row))
    names = dict.fromkeys(line.speaker for line in lines if line.speaker)
    return Record(title=PurePath(document.name).stem, participants=[Participant(name=n) for n in names], lines=lines)
