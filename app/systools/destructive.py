"""The command guard. It refuses what is plainly destructive, and leaves the rest to the sandbox and the card."""

import os
import re
import shlex
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from app.agent.guard import Refused
from app.base.language import tr
from app.base.phrases import sentences

NEVER = re.compile(
    r"mkfs(\..*)?|mke2fs|mkswap|wipefs|blkdiscard|s?fdisk|sgdisk|parted|diskpart|shred|"
    r"shutdown|reboot|poweroff|halt|sudo|su|doas|pkexec|runas"
)
WRAPPERS = re.compile(
    r"env|nohup|nice|time|timeout|exec|command|busybox|xargs|setsid"
    r"|if|elif|while|until|then|do|else|[{!]|\w+=.*|[-\d].*"
)
SHELLS = ("sh", "bash", "dash", "zsh", "ksh", "eval", "cmd", "powershell", "pwsh")
FORK_BOMB = re.compile(r"([\w:]{1,40})\s*\(\)\s*\{\s*\1\s*\|\s*\1\s*&")
DISK = re.compile(r"(of=)?/dev/(sd|hd|vd|xvd|nvme|mmcblk|r?disk|mapper)")
DEEPEST = 4


def refuse_if_destructive(command: str, start: Path, folders: Sequence[Path]) -> None:
    if why := _why(command, start, [Path.home(), *folders], DEEPEST):
        raise Refused(
            sentences(
                tr("Deskhand never runs this, because it {why}.", why=why), "To delete something, use trash_file."
            )
        )


def _why(command: str, start: Path, precious: Sequence[Path], depth: int) -> str | None:
    if FORK_BOMB.search(command):
        return tr("starts processes without end")
    for words in _simple_commands(command):
        if any(before in (">", ">>") and DISK.match(word) for before, word in pairwise(words)):
            return tr("overwrites a disk")
        if words[:2] in (["command", "-v"], ["command", "-V"]):
            continue
        while words and WRAPPERS.fullmatch(words[0]):
            words = words[1:]
        if not words:
            continue
        program, arguments = Path(words[0]).name.lower().removesuffix(".exe"), words[1:]
        places = [_place(each, start) for each in arguments if not each.startswith("-")]
        everything = any(_holds_everything(place, precious) for place in places)
        deep = any(re.fullmatch(r"-[a-zA-Z]*[rR][a-zA-Z]*|--recursive|-[rR]ecurse|/[sS]", each) for each in arguments)
        if NEVER.fullmatch(program) or (program == "format" and any(each.endswith(":") for each in arguments)):
            return tr("wipes data, stops the computer or takes an administrator's rights")
        if program == "dd" and any(each.startswith("of=") and DISK.match(each) for each in arguments):
            return tr("overwrites a disk")
        if program in ("rm", "rd", "rmdir", "del", "remove-item") and deep and everything:
            return tr("deletes a whole granted folder or more")
        if program == "find" and everything and arguments[1:] == ["-delete"]:
            return tr("deletes a whole granted folder or more")
        if program in ("chmod", "chown") and deep and any(_holds_everything(each, precious[:1]) for each in places):
            return tr("changes the rights of everything")
        if program == "kill" and arguments[-1:] == ["-1"]:
            return tr("ends every program")
        if program == "cd" and places:
            start = places[0]
        inner = (_why(each, start, precious, depth - 1) for each in arguments if program in SHELLS and depth)
        if why := next(filter(None, inner), None):
            return why
    return None


def _simple_commands(command: str) -> Iterator[list[str]]:
    lexer = shlex.shlex(_without_prose(command), posix=os.name == "posix", punctuation_chars=";&|()<>`\n")
    lexer.whitespace, lexer.whitespace_split, lexer.commenters = " \t\r", True, ""
    words: list[str] = []
    try:
        for word in lexer:
            if word and not word.strip(";&|()`\n"):
                yield words
                words = []
            else:
                words.append(word)
    except ValueError:  # an open quote, which the shell refuses
        pass
    yield words


def _without_prose(command: str) -> str:
    """Here-documents and comments, in which a line may well begin with "shutdown" or hold an apostrophe."""
    command = re.sub(r"""(?sm)<<-?\s*['"]?(\w+)['"]?([^\n]*)\n.*?^\s*\1$""", r"\2", command)
    return re.sub(r"""(?s)('[^']*'|"(?:\\.|[^"\\])*"|\\.)|(?<!\S)#[^\n]*""", lambda found: found[1] or "", command)


def _place(word: str, start: Path) -> Path:
    word = re.sub(r"^(~|\$HOME|\$\{HOME\}|%USERPROFILE%)(?=[/\\]|$)", lambda _: str(Path.home()), word)
    word = re.sub(r"^(\$PWD|\$\{PWD\})(?=/|$)|(?<![^/\\])\.?\*$", ".", word)
    return Path(os.path.normpath(start / word))


def _holds_everything(place: Path, precious: Sequence[Path]) -> bool:
    system = len(place.parts) <= 2 and place.name != "tmp"
    return system or any(folder.is_relative_to(place) for folder in precious)
