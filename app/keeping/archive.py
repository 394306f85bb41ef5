"""The zip file of an export. It is written piece by piece, in a thread."""

import json
import re
import threading
import time
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from app.agent.masking import without
from app.base.language import tr
from app.base.problem import Problem

UNFIT = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f\ud800-\udfff]')
LONGEST_NAME_BYTES = 120


def name_for(text: str) -> str:
    """Outside text as one part of a path that every system can unpack. A long one keeps its end."""
    name = UNFIT.sub("_", text).encode()[-LONGEST_NAME_BYTES:].decode(errors="ignore")
    return name.strip().rstrip(".") or "_"


class Archive:
    def __init__(self, zip: ZipFile, secrets: Sequence[str], stopped: threading.Event) -> None:
        self._zip = zip
        self._secrets = secrets
        self._stopped = stopped
        self.files = 0

    def text(self, name: str, parts: Iterable[str]) -> None:
        self.data(name, (without(part, self._secrets).encode(errors="backslashreplace") for part in parts))

    def records(self, name: str, records: Iterable[Any]) -> None:
        self.text(name, (json.dumps(each, ensure_ascii=False) + "\n" for each in records))

    def file(self, name: str, path: Path) -> None:
        with path.open("rb") as file:
            self.data(name, iter(partial(file.read, 2**20), b""))

    def data(self, name: str, blocks: Iterable[bytes]) -> None:
        info = ZipInfo(name, time.localtime()[:6])
        info.compress_type, info.external_attr = ZIP_DEFLATED, 0o100600 << 16
        self.check()
        with self._zip.open(info, "w", force_zip64=True) as entry:
            for block in blocks:
                self.check()
                entry.write(block)
        self.files += 1

    def check(self) -> None:
        if self._stopped.is_set():
            raise Problem(tr("The export was stopped."))
