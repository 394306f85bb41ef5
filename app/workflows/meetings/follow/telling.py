"""What the conversation is told, for the organiser and for the model that is asked about the meeting later."""

import re
from collections.abc import Iterator
from itertools import groupby

from app.agent.run import Run
from app.base.language import tr, tr_count
from app.base.phrases import sentences
from app.protocol.conversations import Attachment, Entry
from app.protocol.meetings import Meeting, Outcome
from app.protocol.messages import Message
from app.protocol.minutes import Record
from app.protocol.review import Review
from app.protocol.tasks import Task
from app.workflows.literal import literal
from app.workflows.meetings import chinese
from app.workflows.meetings.follow.outcome import OPEN, outcome_so_far
from app.workflows.meetings.follow.plan import Plan
from app.workflows.meetings.follow.texts import line
from app.workflows.meetings.ground import Ground


def tell_repeat(ground: Ground, run: Run, earlier: Task) -> str:
    when = f"{earlier.created.astimezone():%Y-%m-%d %H:%M}"
    text = tr(
        "This meeting has its follow-up already: “{title}”, begun {when} (task {id}).",
        title=literal(earlier.title),
        when=when,
        id=earlier.id,
    )
    ground.agent.say(run, "repeat", Message(role="assistant", text=text))
    return text


def tell_draft(ground: Ground, run: Run, meeting: Meeting, record: Record, draft: Review) -> None:
    """It stays also where the task is stopped at the card. A transcript that came from no file is attached here."""
    said = (": ".join(filter(None, [each.speaker, each.text])) for each in record.lines)
    transcript = Attachment(kind="text", name=tr("Transcript of {title}", title=record.title), text="\n".join(said))
    entry = Entry(message=Message(role="system", text=_listed(draft)), title=tr("Drafted the minutes"))
    entry.attachments = [] if meeting.attachments else [transcript]
    ground.agent.conversations.append(run, "draft", entry)


def tell_changes(ground: Ground, run: Run, draft: Review, plan: Plan) -> None:
    if (text := _listed(plan)) != _listed(draft):
        ground.agent.remark(run, "reviewed", tr("The minutes as you changed them"), text)


def tell_outcome(ground: Ground, run: Run, plan: Plan) -> str:
    outcome = outcome_so_far(ground, run.id)
    parts = [tr("Nothing was sent.")] * (not plan.approved) + [*_tasks(outcome), *_notice(outcome, plan.approved)]
    if outcome.minutes:
        parts.append(tr("The minutes are saved as {path}.", path=literal(outcome.minutes.path)))
    text = "\n\n".join([*parts, *(f"*{literal(note)}*" for note in chinese.shown(outcome.notes))])
    ground.agent.say(run, "outcome", Message(role="assistant", text=text))
    return text


def _listed(minutes: Review | Plan) -> str:
    lines = [f"{line(minutes.title)}, {minutes.held or 'date not known'}"]
    lines += [f"Decision: {line(each.text)}" for each in minutes.decisions]
    for each in minutes.actions:
        facts = f"owner: {each.owner or 'open'}; due: {each.due or each.due_words or 'open'}"
        lines.append(line(f"Action {each.number}: {each.text} ({facts})"))
    return "\n".join(lines)


def _tasks(outcome: Outcome) -> Iterator[str]:
    if not (outcome.tasks_to and outcome.actions):
        return
    made = [each for each in outcome.actions if each.task.state == "made"]
    tasks = tr_count("{count} task", "{count} tasks", len(outcome.actions))
    where = ": ".join(filter(None, [outcome.tasks_to.title, ", ".join(it.task.item for it in made if it.task.item)]))
    if len(made) == len(outcome.actions):
        yield tr("Made {tasks} in {where}.", tasks=tasks, where=literal(where))
    else:
        yield tr("Made {made} of {tasks} in {where}.", made=len(made), tasks=tasks, where=literal(where))
    if unassigned := [each for each in made if each.owner and not each.assignee and each.doubt]:
        yield tr("Without an assignee:\n") + "".join(f"\n- {literal(f'{it.text}: {it.doubt}')}" for it in unassigned)
    left = [each for each in outcome.actions if each.task.state in OPEN]
    for (state, words), same in groupby(left, lambda each: (each.task.state, each.task.words)):
        heading = tr("Not made") if state == "failed" else tr("Not confirmed")
        yield f"{heading}: {literal(words)}\n" + "".join(f"\n- {literal(each.text)}" for each in same)


def _notice(outcome: Outcome, approved: bool) -> Iterator[str]:
    place, notice = literal(outcome.notice_to.title if outcome.notice_to else ""), outcome.notice
    if notice.state == "made":
        yield tr("The notice went to {place}.", place=place)
        return
    yield {
        "failed": tr(
            "The notice did not go to {place}. {words} Try again, or paste it yourself:",
            place=place,
            words=literal(notice.words),
        ),
        "unknown": tr("The notice may not have reached {place}. If it is not there, paste it yourself:", place=place),
    }.get(notice.state, sentences(tr("No notice was sent.") * approved, tr("Here is the notice, to paste:")))
    fence = "`" * max([3, *(len(each) + 1 for each in re.findall("`+", outcome.notice_text))])
    yield f"{fence}\n{outcome.notice_text}\n{fence}"
