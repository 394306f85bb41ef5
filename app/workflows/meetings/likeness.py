"""Telling that two transcripts are of one meeting, however each is laid out, from a sample that holds no words.

A sample is the lowest CRC-32s of all runs of 16 bytes in the letters and digits that were said, four bytes each.
In a short transcript one name or day makes another meeting, so its sample is one SHA-256 of all words and speakers.
"""

import hashlib
import heapq
import re
import unicodedata
import zlib
from itertools import groupby

from app.protocol.minutes import Record

RUN = 16
SAMPLED = 256
SHORT = 4000
"""Different runs, which about five minutes of talk have."""
LONGEST = 400_000
ALIKE = 0.85


def sample_of(record: Record) -> bytes:
    letters = _letters("".join(line.text for line in record.lines)[:LONGEST])[:LONGEST]
    hashes = {zlib.crc32(letters[at : at + RUN]) for at in range(len(letters) - RUN + 1)}
    if len(hashes) < SHORT:
        turns = groupby(record.lines, lambda line: line.speaker or "")
        return hashlib.sha256(_letters("".join(who + "".join(it.text for it in said) for who, said in turns))).digest()
    return b"".join(each.to_bytes(4) for each in heapq.nsmallest(SAMPLED, hashes))


def lies_in(new: bytes, old: bytes) -> bool:
    """Not the other way round: a whole meeting has more to follow up than a part of it had."""
    ours, theirs = _hashes(new), _hashes(old)
    if min(len(ours), len(theirs)) < SAMPLED:
        return new == old
    comparable = {each for each in ours if each <= theirs[-1]}
    return len(comparable) >= SAMPLED // 16 and len(comparable.intersection(theirs)) >= ALIKE * len(comparable)


def _letters(text: str) -> bytes:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold()).encode()


def _hashes(sample: bytes) -> list[int]:
    return [int.from_bytes(sample[at : at + 4]) for at in range(0, len(sample), 4)]
