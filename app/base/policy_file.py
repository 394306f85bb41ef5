"""Finding and reading the company's policy. Whatever casts doubt on it stops work."""

import os
import stat
import time
import tomllib
from collections.abc import Callable
from pathlib import Path

from pydantic import ValidationError

from app.base import administered
from app.base.language import tr
from app.base.mistakes import describe
from app.base.phrases import sentences, system_words
from app.base.policy import NO_POLICY, VERSION, Policy, Standstill
from app.base.problem import Problem

NAME = "policy.toml"
TRIAL = "DESKHAND_POLICY"
LARGEST = 2**20
GAP_SECONDS = 3
"""Editors and installers remove a file before they write it anew. The old rules hold meanwhile."""


class PolicyFile:
    """Follows the file, so a change needs no restart. Any thread may read it."""

    def __init__(self, monotonic: Callable[[], float] = time.monotonic) -> None:
        self.place = administered.folder() / NAME
        self.path: Path | None = None
        """The file that counts."""
        self.last = NO_POLICY
        """The last that was in order."""
        self._parsed: tuple[bytes, Policy | str] | None = None
        self._monotonic = monotonic
        self._missed: float | None = None

    def read(self) -> Policy:
        try:
            self.last = self._read()
        except Problem as problem:
            stopped = tr("Deskhand does no work until your company's policy is mended.")
            raise Standstill(sentences(stopped, self.last.whom_to_ask, str(problem))) from None
        return self.last

    def _read(self) -> Policy:
        if (path := self._find()) is None:
            if self.path:
                self._missed = self._missed or self._monotonic()
                if self._monotonic() - self._missed < GAP_SECONDS:
                    return self._known()
            self.path = self._parsed = self._missed = None
            return NO_POLICY
        self.path, self._missed, content = path, None, content_of(path)
        if self._parsed is None or self._parsed[0] != content:
            try:
                self._parsed = content, parse(content, path)
            except Problem as problem:
                self._parsed = content, str(problem)
        return self._known()

    def _known(self) -> Policy:
        known = self._parsed[1] if self._parsed else tr("{path} is gone.", path=self.path)
        if isinstance(known, str):
            raise Problem(known)
        return known

    def _find(self) -> Path | None:
        """A file to try out counts only where the system has none, so it can never lift a rule."""
        try:
            if _is_there(self.place.parent):
                if _is_there(self.place):
                    _check_closed(self.place)
                    return self.place
                _check_closed(self.place.parent)
                if _is_there(misnamed := self.place.with_name(f"{NAME}.txt")):
                    raise Problem(tr("{path} must be called {name}.", path=misnamed, name=NAME))
        except OSError as error:
            raise _unreadable(self.place, error) from None
        return Path(trial) if (trial := os.environ.get(TRIAL)) else None


def checked(path: Path) -> Policy:
    """For an administrator. It also finds a model that nobody could use and, in the file's place, checks its rights."""
    from app.base.narrowing import uncounted_models

    content = content_of(path)
    if path == administered.folder() / NAME:
        _check_closed(path)
    policy = parse(content, path)
    for name in uncounted_models(policy):
        raise Problem(tr("models.{name}: nobody can use it until it has a price in a budget's currency.", name=name))
    return policy


def content_of(path: Path) -> bytes:
    try:
        if not stat.S_ISREG((found := path.stat()).st_mode) or found.st_size > LARGEST:
            raise Problem(tr("{path} must be a file of at most 1 MB.", path=path))
        return path.read_bytes()
    except OSError as error:
        raise _unreadable(path, error) from None


def parse(content: bytes, path: Path) -> Policy:
    try:
        values = tomllib.loads(content.decode("utf-8-sig"))
        if isinstance(version := values.get("version"), int) and version > VERSION:
            raise Problem(tr("{path} is for a newer Deskhand. Install that version.", path=path))
        if version is None:
            raise Problem(tr("{path} must begin with the line: version = {version}", path=path, version=VERSION))
        if not values.keys() - {"version", "contact"}:
            raise Problem(tr("{path} sets no rule, so it may have been cut short.", path=path))
        return Policy.model_validate(values)
    except UnicodeDecodeError:
        raise Problem(tr("{path} is not UTF-8 text. Save it again with the encoding UTF-8.", path=path)) from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise Problem(tr("There is a mistake in {path}: {error}.", path=path, error=error)) from None
    except ValidationError as error:
        raise Problem(tr("There is a mistake in {path}: {error}.", path=path, error=describe(error))) from None


def _is_there(path: Path) -> bool:
    """`lexists` would take a folder that cannot be entered for one without a policy."""
    try:
        path.lstat()
    except FileNotFoundError:
        return False
    return True


def _check_closed(path: Path) -> None:
    if found := administered.open_to_others(path):
        raise Problem(tr("Others than an administrator can change {path}.", path=found))


def _unreadable(path: Path, error: OSError) -> Problem:
    return Problem(tr("{path} cannot be read: {strerror}.", path=path, strerror=system_words(error)))
