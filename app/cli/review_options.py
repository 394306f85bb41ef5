"""The edits that a meeting's review card takes: as options of `approval approve`, and typed at its prompt."""

import argparse

EDITS = {
    "title": ("TEXT", "rename the meeting"),
    "date": ("DATE", "the day it was held, or `file` for the file's; deadlines are counted from it"),
    "tasks-to": ("PLACE", "where the tasks go, or `none`"),
    "notice-to": ("PLACE", "where the notice goes, or `none`"),
    "minutes-to": ("FILE", "where the minutes are saved; a file that exists is never replaced"),
    "add": ("TEXT", "add an action, which gets the next number"),
    "add-decision": ("TEXT", "add a decision"),
    "text": ("N=TEXT", "reword action N, or a decision such as d1"),
    "owner": ("N=NAME", "reassign action N, or leave it open with `none`"),
    "pick": ("N=K", "say which of the namesakes of action N is meant"),
    "due": ("N=DATE", "give action N a date, or `none`"),
    "unlink": ("N", "take the links off action N, or with N=K only the Kth"),
    "drop": ("N", "drop action N, or a decision such as d1"),
}
"""Options are applied in this order."""
NONE = ("", "none", "nobody", "nowhere", "-")


def add_review_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("a meeting's review card")
    group.add_argument("--review", metavar="FILE", help="the card as edited JSON, from `approval list --json`")
    for name, (value, words) in EDITS.items():
        group.add_argument(f"--{name}", action="append", default=[], metavar=value, help=words)


def edits_in(options: argparse.Namespace) -> list[tuple[str, str]]:
    return [(name, value) for name in EDITS for value in getattr(options, name.replace("-", "_"))]
