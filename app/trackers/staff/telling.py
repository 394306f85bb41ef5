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


def briefing(roster: Roster, run: Run, label: str, room: int) -> Briefing:
    if (agent := next((each for each in roster.all() if each.id == run.staff), None)) is None:
        return Briefing()
    directives, marks = roster.directives(agent.id)
    directives = both_ends(directives.strip(), room)  # the person's own lines stand last
    run.mark(marks)  # they may have changed since the run began
    lines = [
        prompt("staff", name=agent.name, label=label),
        agent.role and f"Your role: {agent.role}",
        agent.lead.name and f"Your lead: {agent.lead.name}",
        directives and prompt("staff-directives", directives=directives),
    ]
    return Briefing('<notes on="your job">\n{}\n</notes>'.format(fenced("\n".join(filter(None, lines)))))


def request(item: Item, comments: Sequence[Comment], agent: str, first: bool) -> Submission:
    """`comments` are those that its conversation does not hold yet."""
    said = _said(comments, None if first else agent)
    parts = {item.label: item.description.strip(), f"Comments on {item.label}": said}
    description, newest = cut(parts[item.label], MOST_TOKENS), _end(said, MOST_TOKENS)
    long = [name for name, shown in zip(parts, (description, newest), strict=True) if shown != parts[name]]
    head = item.title if first else prompt("staff-again", title=item.title)
    return Submission(
        text=fenced("\n\n".join(filter(None, [head, description, newest]))),
        attachments=[Attachment(kind="text", name=name, text=parts[name]) for name in long],
    )


def added(item: Item, comments: Sequence[Comment], revised: bool) -> str:
    """For a run that is under way."""
    anew = f"The item now reads: {item.title}\n\n{item.description}".strip() if revised else ""
    return fenced("\n\n".join(filter(None, [anew, _said(comments, item.assignee.name)])))


def _said(comments: Sequence[Comment], but_for: str | None) -> str:
    """The watcher's calls and the tracker's own lines say nothing about the work."""
    return "\n\n".join(
        f"{each.author} wrote: {each.text}"
        for each in comments
        if each.by == "person" or (each.by == "agent" and each.author != but_for)
    )


def both_ends(text: str, tokens: int) -> str:
    """A long text without its middle, and with so many tokens of each end."""
    if cut(text, 2 * tokens) == text:
        return text
    return f"{cut(text, tokens)} {_end(text, tokens)}"


def _end(text: str, tokens: int) -> str:
    return cut(text[::-1], tokens)[::-1]
