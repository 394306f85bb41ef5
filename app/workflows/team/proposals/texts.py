"""What the tracker and Slack are told of a proposal. All of it is plain text."""

from collections.abc import Sequence

from app.base.language import tr
from app.base.phrases import in_a_row, sentences
from app.protocol.items import Item, status_words
from app.protocol.proposals import Approver
from app.workflows.team.proposals.store import Draft, Filed

LONGEST_POST = 3000
"""Slack takes 4,000 characters, and the link, the approvers and a bot's signature need some."""
MOST_NAMED = 5
HOW = tr("React with ✅ to approve it, or with ❌ to reject it. Only the reactions of {} count.")
NO_MORE = tr("Reactions here no longer count.")


def description(draft: Draft, project: str) -> str:
    where = ", ".join(filter(None, [draft.paths[0], draft.place]))
    parts = [
        draft.text,
        tr("In {where}:\n“{quote}”", where=where, quote=draft.quote) if draft.quote else "",
        tr("Files: {names}", names=", ".join(draft.paths)) if len(draft.paths) > 1 or not draft.quote else "",
        tr("Proposed by Deskhand's maintenance agent for the project {project}.", project=project),
    ]
    return "\n\n".join(filter(None, parts))


def announcement(filed: Filed, approvers: Sequence[Approver]) -> str:
    """What does not fit is left out whole, since half a path would name no file."""
    item, draft = filed.item, filed.draft
    lines = [
        tr(
            "Proposal {label} for {project_name}: {title}",
            label=item.label,
            project_name=filed.project_name,
            title=draft.title,
        )
    ]
    for line in (draft.text, tr("Files: {names}", names=", ".join(draft.paths))):
        lines += [line] * bool(line and _size("\n".join([*lines, line])) <= LONGEST_POST)
    names = [each.name for each in approvers if each.name != each.id]
    who = listed(names) if len(names) == len(approvers) <= MOST_NAMED else tr("the listed approvers")
    how = HOW.format(who) if approvers else tr("It is decided in Deskhand.")
    return "\n".join(filter(None, [*lines, item.url, how]))


def reply(filed: Filed) -> str:
    item = filed.item
    if filed.state == "conflict":
        return tr(
            "{conflict} {label} stays in the backlog until a person decides in Deskhand. {no_more}",
            conflict=filed.conflict,
            label=item.label,
            no_more=NO_MORE,
        )
    if filed.state == "overtaken":
        return tr(
            "{label} was changed in the tracker itself, and is now: {status}. {no_more}",
            label=item.label,
            status=status_words(item.status),
            no_more=NO_MORE,
        )
    now, approved = (
        tr("{label} is now: {status}.", label=item.label, status=status_words(item.status)),
        filed.state == "approved",
    )
    return sentences(decided(approved, filed.by), now, _work_on(item) * approved)


def decided(approved: bool, by: str) -> str:
    return tr("Approved by {by}.", by=by) if approved else tr("Rejected by {by}.", by=by)


def listed(names: Sequence[str]) -> str:
    return tr(" and ").join(filter(None, [in_a_row(names[:-1]), *names[-1:]]))


def _work_on(item: Item) -> str:
    whose = tr("It is assigned") if item.local_only else tr("It is assigned to {name}", name=item.assignee.name)
    whose = tr("Nobody is assigned") if item.assignee.kind == "nobody" else whose
    if item.started:
        return tr("{whose}, and work has started.", whose=whose)
    return tr("{whose}, and work has not started.", whose=whose)


def _size(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2 + 4 * sum(map(text.count, "&<>"))
