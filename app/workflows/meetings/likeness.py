"""Telling that two transcripts are of one meeting, however each is laid out, from a sample that holds no words.

A sample is the lowest CRC-32s of all runs of 16 bytes in the letters and digits that were said, four bytes each.
"""

import heapq
import re
import unicodedata
import zlib

from app.protocol.minutes import Record

RUN = 16
SAMPLED = 256
LONGEST = 400_000
ALIKE, ALIKE_IF_SHORT = 0.75, 0.98
"""In a few sentences, one name or day makes another meeting."""


def sample_of(record: Record) -> bytes:
    said = "".join(line.text for line in record.lines)[:LONGEST]
    letters = re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", said).casefold()).encode()[:LONGEST]
    hashes = {zlib.crc32(letters[at : at + RUN]) for at in range(max(1, len(letters) - RUN + 1))}
    return b"".join(each.to_bytes(4) for each in heapq.nsmallest(SAMPLED, hashes))


def lies_in(new: bytes, old: bytes) -> bool:
    """Not the other way round: a whole meeting has more to follow up than a part of it had."""
    ours, theirs = _hashes(new), _hashes(old)
    comparable = [each for each in ours if each <= theirs[-1] or len(theirs) < SAMPLED]
    if len(comparable) < min(len(ours), SAMPLED // 16):
        return False
    share = len(set(comparable) & set(theirs)) / len(comparable)
    return share >= (ALIKE if len(ours) == SAMPLED else ALIKE_IF_SHORT)


def _hashes(sample: bytes) -> list[int]:
    return [int.from_bytes(sample[at : at + 4]) for at in range(0, len(sample), 4)]
