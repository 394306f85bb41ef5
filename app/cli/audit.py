"""Commands about the audit log."""

import argparse
import json
from datetime import date
from typing import TYPE_CHECKING

from app.cli.command import FAILED, Commands, Console, Options, absolute

if TYPE_CHECKING:
    from app.protocol.audit import Filter


def register(commands: Commands) -> None:
    group = commands.group("audit", "Read, export and check the audit log.", default=list_audit)
    group.parser.set_defaults(limit=1000)
    parser = group.add("list", list_audit)
    parser.add_argument("--limit", type=int, default=1000, metavar="N", help="the newest N")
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
        parser.add_argument(name, type=date.fromisoformat, metavar="DATE", help="that day included")


def _filter(options: Options) -> "Filter":
    from app.protocol.audit import Filter

    return Filter(**{name: value for name in Filter.model_fields if (value := getattr(options, name, None))})


def list_audit(console: Console, options: Options) -> None:
    """List the newest calls."""
    from app.protocol.audit import ListAudit

    records = console.call(ListAudit(limit=options.limit, filter=_filter(options)))
    rows = (
        (
            each.time[:19],
            each.user,
            each.tool,
            each.outcome,
            each.approved_by,
            json.dumps(each.arguments, ensure_ascii=False),
        )
        for each in records
    )
    console.table(records, rows, "Nothing is on record yet." if _filter(options).is_empty else "Nothing matches.")


def export(console: Console, options: Options) -> None:
    """Write the log to an .xlsx or .csv file."""
    from app.protocol.audit import ExportAudit

    count = console.call(ExportAudit(path=absolute(options.file), filter=_filter(options)))
    console.show({"records": count}, f"Exported {count} records.")


def verify(console: Console, options: Options) -> int:
    """Check that no line was edited, removed or reordered."""
    from app.protocol.audit import VerifyAudit

    verdict = console.call(VerifyAudit())
    console.show({"ok": not verdict.faults, **dict(verdict)}, verdict.words)
    return FAILED if verdict.faults else 0
