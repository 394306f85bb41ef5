"""Whether a text is people talking in a meeting. In doubt it is not, and the file gets its summary."""

import re
from itertools import groupby, pairwise

from app.documents.transcripts import names, script_of, words
from app.documents.transcripts.lines import CLOSED

SAMPLE = 40_000
EXPORT_NAME = re.compile(
    r"^GMT\d{8}-\d{6}|\d{8}_\d{6}(?:UTC)?-|^\d{14}-.{1,200}-(?:逐字稿文本|纪要文本|视频|音频)|^meeting_saved_closed_caption"
)
"""As Zoom, Teams and Tencent Meeting name their files."""
NOT_PEOPLE = frozenset({"q", "a", "问", "答", "問", "甲方", "乙方", "user", "assistant", "system"})


def is_transcript(text: str, name: str) -> bool:
    script = script_of(text[:SAMPLE])
    turns = [turn for turn in script.turns if turn.text or turn.named]
    named = [turn for turn in turns if turn.named]
    speakers = {turn.speaker for turn in named if turn.speaker}
    if turns and script.layout not in ("plain", "notes") and EXPORT_NAME.search(name):
        return True
    if {each.casefold() for each in speakers} <= NOT_PEOPLE:
        return False
    if script.layout == "cues":
        # Subtitles name a speaker only now and then, and in capitals.
        shouted = all(each.isupper() and each.isascii() and not re.search(r"\d", each) for each in speakers)
        return not shouted and len(named) * 5 >= len(turns) * (2 if len(speakers) > 1 else 4)
    said = [" ".join(turn.text for turn in run) for who, run in groupby(turns, lambda turn: turn.speaker) if who]
    if len(speakers) == 1:  # a room with one microphone
        return script.layout != "plain" and len(named) > 2 and _talk([turn.text for turn in turns]) * 3 >= 1
    sentences = sum(bool(CLOSED.search(each[-3:])) for each in said) * 2 > len(said)
    returns = len(said) > len(speakers)
    people = all(names.likely(each) and (" " in each or names.HAN.search(each)) for each in speakers)
    if sentences and (script.layout == "headed" or (returns and people and len(named) * 2 > len(turns))):
        return True  # in any language
    if script.layout != "plain":
        return _talk(said) * 4 >= 1
    # The rows below a label may be a manual's or a licence's, which say "you" too.
    openings = [turn.text or below.text for turn, below in pairwise([*turns, turns[-1]]) if turn.named]
    return len(named) * 6 >= len(turns) + len(script.head) and _talk(openings) >= (1 / 4 if returns else 2 / 3)


def _talk(turns: list[str]) -> float:
    """The share that sounds spoken. One word that comes again and again, such as a log's "OK", does not."""
    found = [words.TALK.findall(each[:300].casefold()) for each in turns]
    return sum(map(bool, found)) / len(found) if len({word for each in found for word in each}) > 1 else 0
