"""From turns, as a file has cut them, to lines in which a sentence stands whole."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from app.base.language import HAN
from app.documents.transcripts.turns import Turn
from app.protocol.minutes import Line

ENOUGH = 400
"""A line of this many characters ends with its sentence, so that a quote's time is near the line's."""
LONGEST = 2000
PAUSE_SECONDS = 30
BREATH_SECONDS = 0.5
ECHO_BYTES = 12
"""Three words or four Chinese characters. Less is repeated by chance."""

WIDE = "\u2e80-\u9fff\uff00-\uffef"
UNSPACED = re.compile(f"[{WIDE}]")
TOKEN = re.compile(rf"[^\W{WIDE}]++|(?=\w)[{WIDE}]")
CLOSED = re.compile(r"[.!?。！？][\"'”’)）」]{0,2}$")
SENTENCE_END = re.compile(
    r"(?<!\b[A-Z])(?<!\b(?:Mr|Ms|Dr|St|vs))(?<!\b(?:Mrs|Jan|Feb|Aug|Sep|Oct|Nov|Dec|e\.g|i\.e))"
    r"[.!?][\"'”’)]?\s(?![a-z])|[。！？][”）」]?(?![。！？])"
    f"|(?<={HAN})[!?]"
)


def joined(turns: Iterable[Turn]) -> list[Line]:
    lines: list[Turn] = []
    latest: dict[str | None, Turn] = {}
    for turn in turns:
        text = glued(turn.text.split("\n")).replace("\t", " ")
        if not text:
            continue
        line = latest.get(turn.speaker)
        if line and len(line.text) + len(text) < LONGEST and _goes_on(line, turn, line is lines[-1]):
            if turn.speaker and not (turn.piece and line is lines[-1]):
                line.seams += (len(line.text),)
            line.text, line.end = glued([line.text, text]), turn.end
        else:
            latest[turn.speaker] = replace(turn, text=text)
            lines.append(latest[turn.speaker])
    return [
        Line(seconds=line.start, speaker=line.speaker, text=part, seams=list(line.seams))
        for line in lines
        for part in _parts(line.text)
    ]


def sentences(minutes: Iterable[tuple[float, str]]) -> list[Line]:
    """Of a recording, whose passages end where somebody took a breath."""
    lines: list[Line] = []
    for start, text in minutes:
        for sentence in (each for passage in text.split("\n") for each in sentences_in(passage)):
            last = lines[-1] if lines else None
            near = last and start - (last.seconds or 0) <= 60 and len(last.text) < ENOUGH
            if last and near and not CLOSED.search(last.text[-3:]):
                last.text = glued([last.text, sentence])
            else:
                lines.append(Line(seconds=start, text=sentence))
    return lines


def glued(parts: Iterable[str]) -> str:
    """Chinese has no spaces."""
    pieces = ["", *filter(None, map(str.strip, parts))]
    return "".join(
        part if not before or UNSPACED.match(before[-1]) or UNSPACED.match(part) else f" {part}"
        for before, part in pairwise(pieces)
    )


def unrolled(turns: list[Turn]) -> list[Turn]:
    """Live captions show the end of each cue again in the next. People repeat themselves too, but not so often."""
    pairs = [at for at in range(1, len(turns)) if turns[at - 1].speaker == turns[at].speaker and turns[at].piece]
    echoes = {at: _echo(turns[at - 1].text, turns[at].text) for at in pairs}
    long = [at for at, size in echoes.items() if len(turns[at].text[:size].encode()) >= ECHO_BYTES]
    if len(long) * 3 < len(pairs) or all(turns[at].text == turns[at - 1].text for at in long):
        return turns
    kept = list(turns)
    for at, size in echoes.items():
        if size:
            kept[at] = replace(turns[at], text=turns[at].text[size:])
    return kept


def _echo(before: str, text: str) -> int:
    """How many characters at the start of `text` repeat the end of `before`, by the prefix function."""
    found = list(TOKEN.finditer(text))
    old = [each.casefold() for each in TOKEN.findall(before)]
    tokens = [*(each[0].casefold() for each in found), "", *old]
    border = [0] * len(tokens)
    for at in range(1, len(tokens)):
        size = border[at - 1]
        while size and tokens[at] != tokens[size]:
            size = border[size - 1]
        border[at] = size + (tokens[at] == tokens[size])
    if not (size := border[-1]):
        return 0
    end = found[size - 1].end()
    marks = before[len(before.rstrip(".,!?;。，！？；、")) :]
    end += len(marks) * text.startswith(marks, end)
    whole = size in (len(old), len(found)) or text.startswith("\n", end)
    return end if whole or len(text[:end].encode()) >= ECHO_BYTES else 0


def _goes_on(line: Turn, turn: Turn, adjacent: bool) -> bool:
    cut = not CLOSED.search(line.text[-3:])
    pause = turn.start - line.end if turn.start is not None and line.end is not None else None
    if not adjacent:  # somebody spoke into the middle of the sentence
        return bool(cut and turn.speaker and pause is not None and pause <= BREATH_SECONDS)
    if not turn.speaker and not turn.piece:  # in notes, only the width of the page cuts a sentence
        return cut and len(line.text) > 50 and (turn.text[0].islower() or line.text[-1] in "，、")
    if pause is not None and pause > PAUSE_SECONDS:
        return False
    if cut:
        return True
    # Captions put full stops where there was only a pause. Without names, the next may be somebody else.
    near = pause is not None or (turn.start or 0) - (line.start or 0) <= PAUSE_SECONDS
    return bool(turn.speaker) and turn.piece and near and len(line.text) < ENOUGH


def sentences_in(text: str) -> Iterator[str]:
    ends = [0, *(found.end() for found in SENTENCE_END.finditer(text)), len(text)]
    return filter(None, (text[begin:end].strip() for begin, end in pairwise(ends)))


def _parts(text: str) -> Iterator[str]:
    """A very long line is cut after a sentence, or else after a word."""
    begin = 0
    while len(text) - begin > LONGEST:
        stop = begin + LONGEST
        ends = [found.end() for found in SENTENCE_END.finditer(text, begin + LONGEST // 2, stop)]
        end = ends[-1] if ends else max(text.rfind(mark, begin + LONGEST // 2, stop) for mark in " ，") + 1 or stop
        yield text[begin:end].strip()
        begin = end
    yield text[begin:].strip()
