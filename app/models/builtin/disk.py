"""Room on the disk for a model, and words for when there is none."""

import errno
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from app.base.language import tr
from app.base.phrases import system_words
from app.base.problem import Problem

SPARE_BYTES = 200_000_000  # left for everything else, the database included


def gigabytes(size: int) -> str:
    return f"{size / 1e9:.1f} GB"


def require_room(folder: Path, size: int) -> None:
    free = shutil.disk_usage(folder).free
    if size > 0 and free < size + SPARE_BYTES:
        raise Problem(
            tr(
                "The model needs {size} of free space in {folder}, which has {free}. Free some space and try again.",
                size=gigabytes(size + SPARE_BYTES),
                folder=folder,
                free=gigabytes(free),
            )
        )


@contextmanager
def disk_problems(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise Problem(
                tr(
                    "The disk that holds {folder} is full. Free some space and try again; what was downloaded is kept.",
                    folder=folder,
                )
            ) from None
        raise Problem(
            tr(
                "The model cannot be saved in {folder}: {strerror}. Check that the disk has room and that you may"
                " write there.",
                folder=folder,
                strerror=system_words(error),
            )
        ) from None
