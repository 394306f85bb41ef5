"""What the tracker and Slack are told of a proposal. All of it is plain text."""

from collections.abc import Sequence

from app.protocol.items import Item, status_words
from app.protocol.proposals import Approver
from app.workflows.team.proposals.store import Draft, Filed

LONGEST_POST = 3000
"""Slack takes 4,000 characters, and the link, the approvers and a bot's signature need some."""
MOST_NAMED = 5
HOW = "React with ✅ to approve it, or with ❌ to reject it. Only the reactions of {} count."
NO_MORE = "Reactions here no longer count."


def description(draft: Draft, project: str) -> str:
    where = ", ".join(filter(None, [draft.paths[0], draft.place]))
    parts = [
        draft.text,
        f"In {where}:\n“{draft.quote}”" if draft.quote else "",
        f"Files: {', '.join(draft.paths)}" if len(draft.paths) > 1 or not draft.quote else "",
        f"Proposed by Deskhand's maintenance agent for the project {project}.",
    ]
    return "\n\n".join(filter(None, parts))


def announcement(filed: Filed, approvers: Sequence[Approver]) -> str:
    """What does not fit is left out whole, since half a path would name no file."""
    item, draft = filed.item, filed.draft
    lines = [f"Proposal {item.label} for {filed.project_name}: {draft.title}"]
    for line in (draft.text, f"Files: {', '.join(draft.paths)}"):
        lines += [line] * bool(line and _size("\n".join([*lines, line])) <= LONGEST_POST)
    names = [each.name for each in approvers if each.name != each.id]
    who = listed(names) if len(names) == len(approvers) <= MOST_NAMED else "the listed approvers"
    how = HOW.format(who) if approvers else "It is decided in Deskhand."
    return "\n".join(filter(None, [*lines, item.url, how]))


def reply(filed: Filed) -> str:
    item = filed.item
    if filed.state == "conflict":
        return f"{filed.conflict} {item.label} stays in the backlog until a person decides in Deskhand. {NO_MORE}"
    if filed.state == "overtaken":
        return f"{item.label} was changed in the tracker itself, and is now: {status_words(item.status)}. {NO_MORE}"
    done = f"{filed.state.capitalize()} by {filed.by}. {item.label} is now: {status_words(item.status)}."
    return f"{done} {_work_on(item)}" if filed.state == "approved" else done


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def _work_on(item: Item) -> str:
    to_whom = "" if item.local_only else f" to {item.assignee.name}"
    whose = "Nobody is assigned" if item.assignee.kind == "nobody" else f"It is assigned{to_whom}"
    return f"{whose}, and work has {'' if item.started else 'not '}started."


def _size(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2 + 4 * sum(map(text.count, "&<>"))
