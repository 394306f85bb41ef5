"""A small client of a `Remote`, which holds only the head's snapshot, as Deskhand's own does."""

import secrets

from app.forge import pointers
from app.forge.git import git
from app.forge.terms import Pointer, StaleBase

WHO = "Clerk <clerk@example.com> 1700000000 +0100"


class Link(str):
    """A file that is a symbolic link to this."""


class Clerk:
    def __init__(self, remote, folder):
        self.remote = remote
        self.folder = folder
        self.base = None
        self.stale = 0
        for name in ("objects", "refs"):
            (folder / name).mkdir(parents=True)
        (folder / "HEAD").write_text("ref: refs/heads/main\n")

    async def refresh(self):
        head = await self.remote.fetch(self.folder, self.base)
        self.base = head.commit
        return head

    def commit(self, edits, message="A change"):
        """On top of the base. A value is text, bytes, a pointer, a link, or None to delete."""
        script = [f"commit refs/heads/new\nmark :1\ncommitter {WHO}\n".encode(), _data(message.encode())]
        script += [f"from {self.base}\n".encode()] * bool(self.base)
        for path, content in sorted(edits.items(), key=lambda edit: edit[1] is not None):
            name = b'"' + b"".join(b"\\%03o" % byte for byte in path.encode(errors="surrogateescape")) + b'"\n'
            if content is None:
                script.append(b"D " + name)
                continue
            mode = b"120000" if isinstance(content, Link) else b"100644"
            content = pointers.written(content) if isinstance(content, Pointer) else content
            script += [b"M %s inline " % mode, name, _data(content.encode() if isinstance(content, str) else content)]
        script.append(b"\nget-mark :1\nreset refs/heads/new\n")
        options = ("-c", "fastimport.unpackLimit=0", "fast-import", "--quiet", "--force")
        return git(self.folder, *options, given=b"".join(script)).decode().strip()

    async def push(self, edits, message="A change", key=None):
        change = await self.remote.push(
            self.folder, self.base, self.commit(edits, message), key or secrets.token_hex(8)
        )
        self.base = change.commit
        return change

    async def save(self, edits, message="A change", key=None):
        key = key or secrets.token_hex(8)
        while True:
            try:
                return await self.push(edits, message, key)
            except StaleBase:
                self.stale += 1
                await self.refresh()

    async def large(self, content):
        path = self.folder / "upload"
        path.write_bytes(content)
        await self.remote.upload({path: (pointer := pointers.of_file(path))})
        return pointer

    async def files(self):
        await self.refresh()
        return self.held()

    def held(self):
        """The base's files, by path."""
        lines = git(self.folder, "ls-tree", "-r", "-z", self.base).decode().split("\0")[:-1]
        blobs = {line.split("\t")[1]: line.split()[2] for line in lines}
        output, found = git(self.folder, "cat-file", "--batch", given="\n".join(blobs.values()).encode()), {}
        for path in blobs:
            heading, _, output = output.partition(b"\n")
            size = int(heading.split()[2])
            found[path], output = output[:size].decode(), output[size + 1 :]
        return found


def _data(content):
    return b"data %d\n%s\n" % (len(content), content)
