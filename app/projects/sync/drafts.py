"""Making the commit that puts some edits on one head."""

import asyncio
from datetime import datetime

from app.forge.terms import Breach
from app.projects.sync import attributes
from app.projects.sync.contents import Contents
from app.projects.sync.files import ATTRIBUTES, Edits, File, Files, Snapshot, blob_id
from app.projects.sync.history import History
from app.projects.sync.merging import Merge
from app.projects.sync.objects import Objects


class Draft:
    def __init__(self, head: Snapshot, objects: Objects, contents: Contents, history: History) -> None:
        self._head = head
        self._objects = objects
        self._contents = contents
        self._origins: dict[str, str] = {}
        self.last_change, self.akin = history.last_change, contents.akin

    async def merged(self, path: str, base: File, ours: File, theirs: File) -> File | None:
        return await self._contents.merged(path, base, ours, theirs, self._head.limits)

    async def make(self, edits: Edits, base: Files, who: str, when: datetime, message: str) -> str | None:
        """There is none where the head has all of it already."""
        head = self._head
        merge = await asyncio.to_thread(Merge, head.files, self, who, when)
        await merge.apply(edits, base)
        self._origins = merge.origins
        root = head.attributes.get(ATTRIBUTES)
        old = await self._contents.read(root) if root else b""
        if attributes.theirs(old).strip() or head.attributes.keys() - {ATTRIBUTES}:
            await self._heed_their_attributes(merge, old)
        if not (edits := await asyncio.to_thread(merge.edits)):
            return None
        new = await asyncio.to_thread(attributes.written, old, merge.tree.files)
        if new != old:
            edits[ATTRIBUTES] = File(blob_id(new), len(new)) if new else None
        return await asyncio.to_thread(self._objects.commit, head.commit, edits, [new] * (new != old), who, message)

    def blamed(self, breach: Breach) -> Breach:
        """By the names that the person gave their files."""
        origins = self._origins
        return Breach([it.model_copy(update={"path": origins.get(it.path, it.path)}) for it in breach.violations])

    async def _heed_their_attributes(self, merge: Merge, root: bytes) -> None:
        """What the users of stock Git have put in LFS by a pattern goes there from here too."""
        own = attributes.theirs(root)
        await asyncio.to_thread(self._objects.write, [own])
        files = {**self._head.attributes, ATTRIBUTES: File(blob_id(own), len(own))}
        plain = [path for path, file in merge.edits().items() if file and file.size and not (file.oid or file.link)]
        for path in await asyncio.to_thread(self._objects.filtered, files, plain):
            merge.tree.put(path, await self._contents.enlarged(merge.tree.files[path]))
