"""The edits that a meeting's review card takes: as options of `approval approve`, and typed at its prompt."""

import argparse

from app.base.language import tr

EDITS = {
    "title": ("TEXT", tr("rename the meeting")),
    "date": ("DATE", tr("the day it was held, or `file` for the file's; deadlines are counted from it")),
    "tasks-to": ("PLACE", tr("where the tasks go, or `none`")),
    "notice-to": ("PLACE", tr("where the notice goes, or `none`")),
    "minutes-to": ("FILE", tr("where the minutes are saved; a file that exists is never replaced")),
    "add": ("TEXT", tr("add an action, which gets the next number")),
    "add-decision": ("TEXT", tr("add a decision")),
    "text": ("N=TEXT", tr("reword action N, or a decision such as d1")),
    "owner": ("N=NAME", tr("reassign action N, or leave it open with `none`")),
    "pick": ("N=K", tr("say which of the namesakes of action N is meant")),
    "due": ("N=DATE", tr("give action N a date, or `none`")),
    "unlink": ("N", tr("take the links off action N, or with N=K only the Kth")),
    "drop": ("N", tr("drop action N, or a decision such as d1")),
}
"""Options are applied in this order."""
NONE = ("", "none", "nobody", "nowhere", "-")


def add_review_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(tr("a meeting's review card"))
    group.add_argument("--review", metavar="FILE", help=tr("the card as edited JSON, from `approval list --json`"))
    for name, (value, words) in EDITS.items():
        group.add_argument(f"--{name}", action="append", default=[], metavar=value, help=words)


def edits_in(options: argparse.Namespace) -> list[tuple[str, str]]:
    return [(name, value) for name in EDITS for value in getattr(options, name.replace("-", "_"))]
