"""Stock Git against a cell, through the least HTTP that carries its requests."""

import gzip
import os
import secrets
import subprocess
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from app.forge import transfer
from app.forge.cell.packets import FLUSH, Garbled, packet
from app.forge.terms import Limits
from tests.forge.bench import ACCESS, Bench


@contextmanager
def served(smart):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            service = self.path.partition("=")[2]
            self.answer(
                f"{service}-advertisement", smart.advertise(ACCESS, service, self.headers["Git-Protocol"] or "")
            )

        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            chunks = [gzip.decompress(body) if self.headers["Content-Encoding"] else body]
            if self.path.endswith("receive-pack"):
                return self.answer("git-receive-pack-result", smart.receive_pack(ACCESS, chunks))
            answer = smart.upload_pack(ACCESS, chunks, self.headers["Git-Protocol"] or "")
            return self.answer("git-upload-pack-result", b"".join(answer))

        def answer(self, kind, body):
            self.send_response_only(200)
            self.send_header("Content-Type", f"application/x-{kind}")
            self.end_headers()
            self.wfile.write(body)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/project.git"
        finally:
            server.shutdown()


class Clone:
    def __init__(self, url, folder, *options):
        self.folder = folder
        folder.mkdir()
        self.git("clone", "-c", "user.name=Someone Else", "-c", "user.email=else@example.com", *options, url, ".")

    def git(self, *arguments, fails=False):
        env = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1", "GIT_CONFIG_GLOBAL": os.devnull}
        done = subprocess.run(["git", *arguments], cwd=self.folder, env=env, capture_output=True, text=True)
        assert bool(done.returncode) == fails, done.stderr
        return done.stderr if fails else done.stdout.strip()

    def commit(self, name, text):
        (self.folder / name).write_text(text)
        self.git("add", "-A")
        self.git("commit", "-m", f"Write {name}")


@pytest.fixture
def bench(tmp_path):
    with (
        Bench(tmp_path, Limits(compact_after=8, compact_keep=2, push_mb=0.1)) as bench,
        served(bench.cell.smart) as url,
    ):
        bench.clone = lambda *options: Clone(url, tmp_path / secrets.token_hex(4), *options)
        yield bench


def test_it_clones_pushes_and_pulls_in_each_protocol_shallow_too_and_across_a_compaction(bench):
    first = bench.clone()
    first.commit("a.txt", "1")
    first.commit("a.txt", "2")
    first.git("push", "-u", "origin", "HEAD:main", "-o", "key=mine")
    assert [(each.person, each.message) for each in bench.ledger()] == [("ada@example.com", "Write a.txt")] * 2
    assert bench.cell.accepted(ACCESS, "mine").number == 2
    for at, version in enumerate("02"):
        shallow = bench.clone("-c", f"protocol.version={version}", "--depth=1")
        assert shallow.git("rev-list", "--count", "HEAD") == "1"
        shallow.commit(f"{version}.txt", "")
        shallow.git("push")
        shallow.git("fetch", "--unshallow")
        assert shallow.git("rev-list", "--count", "HEAD") == str(3 + at)

    shallow.commit("unsaved.txt", "carried on")
    for at in range(5):
        bench.save({"a.txt": f"later {at}"})
    shallow.git("pull", "--rebase")
    shallow.git("push")
    fresh = bench.clone()
    fresh.git("fsck", "--strict")
    assert fresh.git("log", "--format=%s").splitlines() == [
        *("Write unsaved.txt", "A change", "A change", "The files as they were after change 7")
    ]
    assert bench.files() == {"a.txt": "later 4", "0.txt": "", "2.txt": "", "unsaved.txt": "carried on"}


def test_it_is_told_why_a_push_is_refused(bench):
    bench.save({"a.txt": "1"})
    bench.save({"a.txt": "2"})
    clone, head = bench.clone(), bench.cell.head(ACCESS)

    def refused(*arguments):
        said = clone.git("push", *arguments, fails=True)
        clone.git("reset", "--hard", "origin/main")
        return said

    assert "main-only" in refused("origin", "HEAD:refs/heads/other")
    assert "main-only" in refused("origin", ":main")
    assert "linear-history" in refused("--force", "origin", "HEAD~:main")
    clone.git("commit", "--amend", "-m", "Rewritten")
    assert "linear-history" in refused("--force")
    clone.git("reset", "--hard", clone.git("commit-tree", "-p", "HEAD", "-p", "HEAD~", "-m", "Merge", "HEAD^{tree}"))
    assert "linear-history" in refused()
    clone.commit("scan.pdf", "\0")
    clone.commit("scan.pdf", "mended only in a later commit")
    assert "remote: scan.pdf: It is binary, so it belongs in LFS" in (said := refused())
    assert "contract rule=lfs path=scan.pdf" in said
    clone.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},inner")
    clone.git("commit", "-m", "A submodule")
    assert "rule=submodule path=inner" in refused()
    clone.commit("noise.txt", secrets.token_hex(150_000))
    assert "rule=push-size" in refused()
    assert bench.cell.head(ACCESS) == head

    advertise = bench.cell.smart.advertise
    bench.cell.smart.advertise = lambda *arguments: (advertise(*arguments), bench.save({"b.txt": "between"}))[0]
    clone.commit("c.txt", "")
    said = refused()
    assert f"(stale-base head={bench.cell.head(ACCESS).commit} number=3)" in said
    assert "git pull --rebase" in said


def test_a_clone_from_before_an_erasure_cannot_bring_it_back(bench):
    bench.save({"keep.md": "kept"})
    bench.save({"hush.md": "hush"})
    old, careful = bench.clone(), bench.clone()
    bench.cell.erase(ACCESS, "hush.md")
    assert "linear-history" in old.git("push", "--force", fails=True)
    old.git("fetch")
    old.git("rebase", "--no-fork-point", "origin/main")
    assert "rule=erased path=hush.md" in old.git("push", fails=True)
    careful.commit("new.md", "new")
    careful.git("pull", "--rebase")
    careful.git("push")
    assert bench.files() == {"keep.md": "kept", "new.md": "new"}
    assert b"hush" not in bench.everything()


def test_a_request_that_is_cut_short_or_incomplete_changes_nothing(bench):
    clerk, smart = bench.own, bench.cell.smart
    clerk.base = unsent = clerk.commit({"a/b.txt": "never sent"})
    commit = clerk.commit({"c.txt": "c"})
    command = packet(f"{'0' * 40} {commit} refs/heads/main\0report-status".encode()) + FLUSH
    whole = b"".join(transfer.pack_commit(clerk.folder, None, commit))
    for pack in (b"", whole[:-30], b"".join(transfer.pack_commit(clerk.folder, unsent, commit))):
        assert b"ng refs/heads/main contract rule=malformed" in smart.receive_pack(ACCESS, [command, pack])
    for body in (b"", b"what", command[:20], packet(b"one two") + FLUSH):
        with pytest.raises(Garbled):
            smart.receive_pack(ACCESS, [body])
    assert (smart.receive_pack(ACCESS, [FLUSH]), bench.cell.head(ACCESS).number) == (b"", 0)
    assert b"ok refs/heads/main" in smart.receive_pack(ACCESS, [bytes([byte]) for byte in command + whole])
