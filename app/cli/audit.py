"""Commands about the audit log."""

import argparse
import json
from datetime import date
from typing import TYPE_CHECKING

from app.base.language import tr
from app.cli.command import FAILED, Commands, Console, Options, absolute, explained
from app.cli.words import state_words

if TYPE_CHECKING:
    from app.protocol.audit import Filter


def register(commands: Commands) -> None:
    group = commands.group("audit", tr("Read, export and check the audit log."), default=list_audit)
    group.parser.set_defaults(limit=1000)
    parser = group.add("list", list_audit)
    parser.add_argument("--limit", type=int, default=1000, metavar="N", help=tr("the newest N"))
    _add_filters(parser)
    _add_filters(group.add("export", export, "file"))
    group.add("verify", verify)


def _add_filters(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--search", metavar="WORDS")
    parser.add_argument("--task", metavar="ID")
    parser.add_argument("--tool")
    parser.add_argument("--effect", choices=["read", "write", "send", "run", "configure"])
    parser.add_argument("--outcome", choices=["allowed", "denied", "failed", "unknown", "skipped"])
    for name in ("--since", "--until"):
        parser.add_argument(name, type=date.fromisoformat, metavar="DATE", help=tr("that day included"))


def _filter(options: Options) -> "Filter":
    from app.protocol.audit import Filter

    return Filter(**{name: value for name in Filter.model_fields if (value := getattr(options, name, None))})


@explained(tr("List the newest calls."))
def list_audit(console: Console, options: Options) -> None:
    from app.protocol.allowed_by import approval_words
    from app.protocol.audit import ListAudit

    records = console.call(ListAudit(limit=options.limit, filter=_filter(options)))
    rows = (
        (
            each.time[:19],
            each.user,
            each.tool,
            state_words(each.outcome),
            approval_words(each.approved_by or ""),
            json.dumps(each.arguments, ensure_ascii=False),
        )
        for each in records
    )
    console.table(
        records, rows, tr("Nothing is on record yet.") if _filter(options).is_empty else tr("Nothing matches.")
    )


@explained(tr("Write the log to an .xlsx or .csv file."))
def export(console: Console, options: Options) -> None:
    from app.protocol.audit import ExportAudit

    count = console.call(ExportAudit(path=absolute(options.file), filter=_filter(options)))
    console.show({"records": count}, tr("Exported {count} records.", count=count))


@explained(tr("Check that no line was edited, removed or reordered."))
def verify(console: Console, options: Options) -> int:
    from app.protocol.audit import VerifyAudit

    verdict = console.call(VerifyAudit())
    console.show({"ok": not verdict.faults, **dict(verdict)}, verdict.words)
    return FAILED if verdict.faults else 0
