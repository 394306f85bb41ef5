"""A worker's side of the text that `Texts` keeps."""

import zlib
from collections.abc import Callable, Iterator, Mapping
from gzip import BadGzipFile
from pathlib import Path
from typing import Any

from app.base.language import tr
from app.base.phrases import system_words
from app.base.problem import Problem
from app.base.serve import Report, serve
from app.forge.parsing.pages import Page, read_pages


class Damaged(Exception):
    pass


class Copies:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.damaged: list[str] = []

    def path(self, name: str) -> Path:
        return self.folder / "parsed" / name

    def pages(self, name: str) -> Iterator[Page]:
        """One that a power cut has spoiled is noted, for the daemon to fetch again."""
        try:
            pages = read_pages(self.path(name))
            yield next(pages)
            yield from pages
        except (FileNotFoundError, BadGzipFile, EOFError, StopIteration, zlib.error, ValueError, TypeError):
            self.damaged.append(name)
            raise Damaged from None


def serve_jobs(jobs: Mapping[str, Callable[..., Any]]) -> None:
    """A job takes the `Copies` and the fields of its request."""

    def handle(request: Any, report: Report) -> Any:
        copies = Copies(Path(request.pop("folder")))
        try:
            result = jobs[request.pop("job")](copies, **request)
        except Damaged:
            result = None
        except OSError as error:
            raise Problem(
                tr(
                    "The project's text could not be stored or read. The system says: {strerror}.",
                    strerror=system_words(error),
                )
            ) from None
        return {"result": result, "damaged": copies.damaged}

    serve(handle)
