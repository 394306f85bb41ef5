"""What an agent's model is told: who it is, and what its item says."""

from collections.abc import Sequence

from app.agent.briefing import Briefing
from app.agent.passages import cut, fenced
from app.agent.run import Run
from app.base.prompts import prompt
from app.protocol.conversations import Attachment, Submission
from app.protocol.items import Comment, Item
from app.trackers.staff.roster import Roster

MOST_TOKENS = 1000
"""Of the description, and of the comments, in the request itself. What is longer is attached whole as well."""


def briefing(roster: Roster, run: Run, room: int) -> Briefing:
    if (agent := next((each for each in roster.all() if each.id == run.staff), None)) is None:
        return Briefing()
    directives, marks = roster.directives(agent.id)
    directives = cut(directives.strip(), room)
    run.mark(marks)  # they may have changed since the run began
    lines = [
        prompt("staff", name=agent.name),
        agent.role and f"Your role: {agent.role}",
        agent.lead.name and f"Your lead: {agent.lead.name}",
        directives and prompt("staff-directives", directives=directives),
    ]
    return Briefing('<notes on="your job">\n{}\n</notes>'.format(fenced("\n".join(filter(None, lines)))))


def request(item: Item, comments: Sequence[Comment], agent: str, first: bool) -> Submission:
    """`comments` are those that its conversation does not hold yet."""
    said = _said(comments, None if first else agent)
    parts = {item.label: item.description.strip(), f"Comments on {item.label}": said}
    description, newest = cut(parts[item.label], MOST_TOKENS), _newest(said)
    long = [name for name, shown in zip(parts, (description, newest), strict=True) if shown != parts[name]]
    head = item.title if first else prompt("staff-again", title=item.title)
    return Submission(
        text=fenced("\n\n".join(filter(None, [head, description, newest]))),
        attachments=[Attachment(kind="text", name=name, text=parts[name]) for name in long],
    )


def added(comments: Sequence[Comment], agent: str) -> str:
    return fenced(_said(comments, agent))


def _said(comments: Sequence[Comment], but_for: str | None) -> str:
    """The watcher's calls and the tracker's own lines say nothing about the work."""
    return "\n\n".join(
        f"{each.author} wrote: {each.text}"
        for each in comments
        if each.by == "person" or (each.by == "agent" and each.author != but_for)
    )


def _newest(text: str) -> str:
    return cut(text[::-1], MOST_TOKENS)[::-1]
