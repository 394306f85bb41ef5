"""The folders that the company's policy forbids, with all that they hold."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from unicodedata import normalize

from app.base.language import tr
from app.base.policy import NO_POLICY, Policy

ANY_DEPTH = "**"


class OffLimits:
    """As they are at one moment. Letter case is ignored, which at worst closes one too many."""

    def __init__(self, policy: Policy = NO_POLICY) -> None:
        self._policy = policy
        spellings = {folded(each).rstrip("/") for rule in policy.forbid.folders for each in _spellings(rule)}
        self._rules = [each.split("/") for each in spellings]
        self._expression = re.compile("|".join(map(_expression, self._rules)), re.DOTALL)

    def __bool__(self) -> bool:
        return bool(self._rules)

    def holds(self, path: Path | str) -> bool:
        return bool(self._rules and self._expression.match(f"{folded(path)}/"))

    def check(self, *paths: Path | str) -> None:
        for path in filter(self.holds, paths):
            raise self._policy.refusal(tr("Your company's policy keeps Deskhand out of {path}.", path=path))

    def within(self, folder: Path | str, by_name: bool = True) -> Iterator[str]:
        """The outermost of them in a resolved folder. A rule `by_name`, with `**`, takes a look through all of it."""
        rules = [rule for rule in self._rules if by_name or ANY_DEPTH not in rule]
        waiting = [str(folder)]
        while waiting:
            parent = waiting.pop()
            if any(_leads_on(rule, folded(parent).rstrip("/").split("/")) for rule in rules):
                with suppress(OSError), os.scandir(parent) as listing:
                    for entry in listing:
                        if self.holds(entry.path) and not entry.is_symlink():
                            yield entry.path
                        elif entry.is_dir(follow_symlinks=False):
                            waiting.append(entry.path)


def folded(path: Path | str) -> str:
    """As a disk that ignores case and Unicode composition compares it. Windows also drops a name's trailing dot."""
    return re.sub(r"[. ]+(?=/|\Z)", "", normalize("NFC", str(path).replace(os.sep, "/")).casefold())


def _spellings(rule: str) -> Iterator[str]:
    """As it is written, and where its links lead. A share is not looked at, since it may be out of reach."""
    rule = re.sub(r"(?<=.)/(\.?/)+", "/", rule.replace("\\", "/"))
    for each in [f"{home}{rule[1:]}" for home in _homes()] if rule.startswith("~") else [rule]:
        yield each
        parts = each.split("/")
        plain = list(takewhile(lambda part: "*" not in part, parts))
        if Path(start := "/".join(plain)).is_absolute() and not each.startswith("//"):
            yield str(Path(os.path.realpath(start), *parts[len(plain) :]))


def _homes() -> set[str]:
    """The person can set HOME, so the account's own counts too."""
    homes = {str(Path.home())}
    if sys.platform != "win32":
        import pwd

        with suppress(KeyError):
            homes.add(pwd.getpwuid(os.getuid()).pw_dir)
    return {each.rstrip("/") for each in homes}


def _expression(rule: list[str]) -> str:
    return "".join("(?:.*/)?" if part == ANY_DEPTH else f"{_name(part)}/" for part in rule)


def _name(part: str) -> str:
    return re.escape(part).replace(r"\*", "[^/]*")


def _leads_on(rule: list[str], parts: list[str]) -> bool:
    for wanted, part in zip(rule, parts, strict=False):
        if wanted == ANY_DEPTH:
            break
        if not re.fullmatch(_name(wanted), part):
            return False
    return True
