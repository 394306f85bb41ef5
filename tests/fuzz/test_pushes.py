"""A push is accepted whole or changes nothing, whatever its framing, its pack or its objects hold."""

import hashlib
import struct
import zlib

from app.forge.cell.packets import FLUSH, Garbled, packet
from app.forge.cell.smart import NOTHING
from tests.forge.bench import ACCESS, Bench
from tests.forge.clerk import WHO
from tests.fuzz.mutations import BYTES, chances, garbled, in_pieces, naming

KINDS = {"commit": 1, "tree": 2, "blob": 3}
NAMES = ["a.txt", "A.TXT", "预算.txt", ".gitattributes", ".git", "..", "con", "a ", "a\nb", "a\\b", "\udcff", "x" * 300]
MODES = ["100644"] * 8 + ["100755", "120000", "160000", "40000", "100664"]
CONTENTS = [
    b"Text\n",
    b"*.bin filter=lfs -text\n",
    b"version https://git-lfs.github.com/spec/v1\noid sha256:%s\nsize 5\n" % (b"a" * 64),
]
PIECES = [*BYTES, b"/", b"<", b">", b"\nparent ", b"\nencoding GBK", b" -1 ", b" 99999999999999 ", b" +9999"]


def pack_of(objects):
    """Written here, since Git would not store all of them."""
    body = b"PACK" + struct.pack(">II", 2, len(objects))
    for kind, content in objects:
        heading, size = [KINDS[kind] << 4 | len(content) & 15], len(content) >> 4
        while size:
            heading[-1] |= 128
            heading.append(size & 127)
            size >>= 7
        body += bytes(heading) + zlib.compress(content)
    return body + hashlib.sha1(body).digest()


def push(chance, base):
    """One of its layers is garbled, or none. The hashes above that layer fit, so it gets as far as it can."""

    def layer(name, content):
        return garbled(chance, content, PIECES) if name == spoilt else content

    def stored(kind, content):
        objects.append((kind, content := layer(kind, content)))
        return hashlib.sha1(b"%s %d\0%s" % (kind.encode(), len(content), content)).digest()

    spoilt, objects = chance.choice([None, "blob", "tree", "commit", "commit", "pack", "command", "request"]), []
    name = chance.choice(NAMES if spoilt in (None, "blob") else NAMES[:1])
    entry = f"{chance.choice(MODES)} {name}\0".encode(errors="surrogateescape")
    tree = stored("tree", entry + stored("blob", chance.choice(CONTENTS)))
    parent = f"parent {base}\n" * bool(base)
    text = f"tree {tree.hex()}\n{parent}author {WHO}\ncommitter {WHO}\n\nA change\n\nDeskhand-Task: 12\n"
    commit = stored("commit", text.encode()).hex()
    command = layer("command", f"{base or NOTHING} {commit} refs/heads/main\0 report-status push-options".encode())
    options = packet(layer("command", f"key={chance.getrandbits(64)}".encode())[:60_000])
    return commit, layer(
        "request", packet(command[:65_000]) + FLUSH + options + FLUSH + layer("pack", pack_of(objects))
    )


def lines_of(answer):
    lines = []
    while answer != FLUSH:
        size = int(answer[:4], 16)
        assert answer[size - 1 : size] == b"\n"
        lines.append(answer[4:size])
        answer = answer[size:]
    return lines


def test_a_changed_push_is_accepted_whole_or_leaves_the_project_as_it_was(tmp_path):
    outcomes = set()
    with Bench(tmp_path) as bench:
        head = bench.save({"a.txt": "The first"}).commit
        for chance in chances(120):
            commit, sent = push(chance, head)
            with naming(sent):
                try:
                    answer = bench.cell.smart.receive_pack(ACCESS, in_pieces(chance, sent))
                    outcome = lines_of(answer)[-1][:2].decode() if answer else "nothing"
                except Garbled:
                    outcome = "garbled"
                outcomes.add(outcome)
                head = commit if outcome == "ok" else head
                assert bench.state()["head"] == head
        bench.cell.upkeep.settle()
        bench.check_stores()
        assert all(each.model_dump_json() for each in bench.ledger())
    assert {"ok", "ng", "garbled"} <= outcomes


def test_an_object_that_makes_git_abort_is_refused_as_damaged(tmp_path):
    """Its zlib heading asks for a dictionary."""
    sent = packet(f"{NOTHING} {'a' * 40} refs/heads/main\0 report-status".encode()) + FLUSH
    pack = pack_of([("blob", b"Text\n")]).replace(b"x\x9c", b"x ", 1)
    with Bench(tmp_path) as bench:
        assert b"rule=malformed" in bench.cell.smart.receive_pack(ACCESS, iter([sent + pack]))
