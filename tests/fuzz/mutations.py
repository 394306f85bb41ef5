"""Seeded changes to sound input. `DESKHAND_FUZZ=N` makes N times as many, and `DESKHAND_FUZZ_SEED` others."""

import copy
import os
import random
from contextlib import contextmanager

NUMBERS = [0, 1, -1, 2**31, 2**63, -(2**63) - 1, 10**400, 0.5, -1e308, 1e308, float("inf"), float("nan")]
TEXTS = [
    "",
    " ",
    "0",
    "-1",
    "²",
    "٣",
    "9" * 5000,
    "\0",
    "\ud83d",
    "\udc00x",
    "😀",
    "王芳",
    "\r\n",
    "%s{0}",
    "x" * 70_000,
]
ODD = [None, True, False, [], {}, [[]], [None], [{}], {"": None}, *NUMBERS, *TEXTS]
BYTES = [
    b"",
    b"\0",
    b"\xff",
    b"\n",
    b"\r\n",
    b"\n\n",
    b" ",
    b":",
    b'"',
    b"\\",
    b"{",
    b"-",
    b"0000",
    b"[" * 3000,
    b"9" * 5000,
]


def chances(count):
    """Each has a seed of its own, so a failure can be had again."""
    seed = os.environ.get("DESKHAND_FUZZ_SEED", "1")
    for number in range(count * int(os.environ.get("DESKHAND_FUZZ", "1"))):
        yield random.Random(f"{seed}/{number}")


@contextmanager
def naming(case):
    try:
        yield
    except BaseException as error:
        error.add_note(f"The input: {ascii(case)[:3000]}")
        raise


def garbled(chance, data, pieces=BYTES):
    """Text or bytes with parts cut, repeated, moved or replaced by `pieces`."""
    for _ in range(chance.choice([1, 1, 2, 4, 12])):
        start = chance.randint(0, len(data))
        end = start + chance.choice([0, 1, 1, 3, 20, 200])
        before, part, after = data[:start], data[start:end], data[end:]
        elsewhere = data[chance.randint(0, len(data)) :][:60]
        flipped = bytes([chance.randrange(256)]) if isinstance(data, bytes) else chr(chance.randrange(0x3000))
        middle = chance.choice([part[:0], part * chance.choice([2, 50]), elsewhere, flipped, chance.choice(pieces)])
        data = before + middle + after if chance.random() < 0.95 else before
    return data


def bent(chance, value):
    """A JSON value with members dropped, repeated, swapped or of another type."""
    root = [copy.deepcopy(value)]
    for _ in range(chance.choice([1, 1, 2, 4])):
        places = list(_places(root))
        (holder, key), (other, other_key) = chance.choice(places), chance.choice(places)
        way = chance.random()
        if way < 0.2 and holder is not root:
            del holder[key]
        elif way < 0.3 and holder is not root and isinstance(holder, list):
            holder.insert(key, copy.deepcopy(holder[key]))
        else:
            holder[key] = copy.deepcopy(other[other_key] if way < 0.45 else chance.choice(ODD))
    return root[0]


def in_pieces(chance, data):
    """As a network may deliver it."""
    cuts = sorted(chance.randint(0, len(data)) for _ in range(chance.choice([0, 1, 5, 30])))
    return [data[start:end] for start, end in zip([0, *cuts], [*cuts, len(data)], strict=True) if end > start]


def _places(holder):
    for key in range(len(holder)) if isinstance(holder, list) else holder:
        yield holder, key
        if isinstance(holder[key], list | dict):
            yield from _places(holder[key])
