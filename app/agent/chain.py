"""The audit log's lines, each chained to the one before by its hash, and the checkpoints that stand for removed ones.

A checkpoint is a line of the chain itself, so it can be forged no more easily than any other. All here is for a thread.
"""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from app.base.durable import replacing, sync_folder
from app.base.language import tr
from app.protocol.audit import Verdict

MOST_FAULTS = 20
CHECKPOINT, NOBODY = "audit_checkpoint", ""
"""The tool and the user of a checkpoint. No call is made for that user."""

Fields = dict[str, Any]
Sizes = Mapping[Path, int]
"""The files, oldest first, each as far as it is of concern."""


class Gap(NamedTuple):
    """Records that were removed on purpose, with the hashes of the one before them and of their last."""

    first: int
    last: int
    prev: str
    hash: str


def hash_of(fields: Fields) -> str:
    return hashlib.sha256(json.dumps(fields).encode()).hexdigest()


def line_of(fields: Fields) -> str:
    return json.dumps({**fields, "hash": hash_of(fields)}) + "\n"


def parsed(line: bytes) -> Fields | None:
    try:
        fields = json.loads(line)
        return dict(fields) if isinstance(fields["seq"], int) and {"hash", "prev"} <= fields.keys() else None
    except (ValueError, LookupError, TypeError):
        return None


def intact(line: bytes) -> Fields | None:
    fields = parsed(line)
    body = {name: value for name, value in (fields or {}).items() if name != "hash"}
    return fields if fields and line_of(body).encode() == line else None


def lines(path: Path, size: int) -> Iterator[bytes]:
    with path.open("rb") as file:
        while size > 0 and (line := file.readline(size)):
            size -= len(line)
            yield line


def is_of(user: str, line: bytes) -> bool:
    """A damaged line counts if it names them."""
    if f'"user": {json.dumps(user)}'.encode() not in line:
        return False
    return (fields := parsed(line)) is None or fields.get("user") == user


def gaps_of(chosen: Iterable[bytes]) -> list[Gap]:
    """Only lines that are as they were written are vouched for, so removing the others hides no forgery."""
    gaps: list[Gap] = []
    for fields in filter(None, map(intact, chosen)):
        if gaps and (gaps[-1].last + 1, gaps[-1].hash) == (fields["seq"], fields["prev"]):
            gaps[-1] = gaps[-1]._replace(last=fields["seq"], hash=fields["hash"])
        else:
            gaps.append(Gap(fields["seq"], fields["seq"], fields["prev"], fields["hash"]))
    return gaps


def expired(sizes: Sizes, before: str) -> tuple[list[Path], list[Gap]]:
    """The first files, as far as all their records are older than that day. A file's name alone proves nothing."""
    files: list[Path] = []
    gaps: list[Gap] = []
    for path, size in sizes.items():
        last = None
        for last in filter(None, map(intact, lines(path, size))):
            if str(last.get("time"))[:10] >= before:
                return files, gaps
        files.append(path)
        gaps = [Gap(1, last["seq"], "", last["hash"])] if last else gaps
    return files, gaps


def remove(paths: Iterable[Path], chosen: Callable[[bytes], bool]) -> None:
    for path in paths:
        size = path.stat().st_size
        if all(map(chosen, lines(path, size))):
            path.unlink()
            sync_folder(path.parent)
        elif any(map(chosen, lines(path, size))):
            with replacing(path) as file:
                file.writelines(line for line in lines(path, size) if not chosen(line))


def verify(sizes: Sizes, head_seq: int, head_hash: str) -> Verdict:
    """Lines that a checkpoint stands for may still be there, as after a crash."""
    gaps = sorted(_checkpoints(sizes))
    vouched = {seq: hash for gap in gaps for seq, hash in ((gap.first - 1, gap.prev), (gap.last, gap.hash))}
    faults: list[str] = []
    records, gone, seq, previous = 0, 0, 0, ""
    for path, size in sizes.items():
        for number, line in enumerate(lines(path, size), 1):
            records += 1
            where = {"file": path.name, "line": number}
            if (fields := parsed(line)) is None:
                faults.append(tr("{file}, line {line} is not a record.", **where))
                continue
            own_hash = fields.pop("hash")
            if fields["seq"] > seq + 1 and _covered(gaps, seq + 1, fields["seq"] - 1):
                gone += fields["seq"] - seq - 1
                seq = fields["seq"] - 1
                previous = vouched.get(seq, str(fields["prev"]))
            if line_of(fields).encode() != line or vouched.get(fields["seq"], own_hash) != own_hash:
                faults.append(tr("{file}, line {line} was edited.", **where))
            elif fields["seq"] != seq + 1:
                words = tr(
                    "{file}, line {line} is record {found}, not {due}: lines were removed or reordered.",
                    **where,
                    found=fields["seq"],
                    due=seq + 1,
                )
                faults.append(words)
            elif fields["prev"] != previous:
                faults.append(
                    tr("{file}, line {line} does not follow from the line before it, which was replaced.", **where)
                )
            seq, previous = fields["seq"], own_hash
    if (seq, previous) != (head_seq, head_hash):
        faults.append(
            tr(
                "The log should end with record {last} as it was written: its end was removed or changed.",
                last=head_seq,
            )
        )
    return Verdict(records=records, gone=gone, faults=faults[:MOST_FAULTS])


def _checkpoints(sizes: Sizes) -> Iterator[Gap]:
    for path, size in sizes.items():
        for line in lines(path, size):
            if is_of(NOBODY, line) and (fields := intact(line)):
                try:
                    found = [Gap(int(a), int(b), str(c), str(d)) for a, b, c, d in fields["arguments"]["gone"]]
                except (LookupError, TypeError, ValueError):  # a forgery, which the chain shows
                    continue
                yield from found


def _covered(gaps: Iterable[Gap], first: int, last: int) -> bool:
    for gap in gaps:
        if gap.first <= first <= gap.last:
            first = gap.last + 1
    return first > last
