"""The task that makes the minutes and does nothing with them."""

from app.agent.run import Run
from app.base.problem import Problem
from app.protocol.meetings import GetMinutes, Meeting
from app.protocol.messages import Message
from app.protocol.minutes import ActionItem, Minutes, Record
from app.workflows.literal import literal
from app.workflows.meetings.ground import Ground
from app.workflows.meetings.minutes.extract import STEP, extract


async def make_minutes(ground: Ground, run: Run, meeting: Meeting, record: Record) -> str:
    minutes = await extract(ground.agent, run, meeting, record)
    parts = [
        "\n".join([f"**{heading}**\n", *(f"- {literal(each)}" for each in items)])
        for heading, items in (
            ("Decisions", [each.text for each in minutes.decisions]),
            ("Actions", [_action(each) for each in minutes.actions]),
        )
        if items
    ]
    notes = [f"*{literal(note)}*" for note in (*record.notes, *minutes.notes)]
    text = "\n\n".join([*(parts or ["No decision or action was found."]), *notes])
    ground.agent.say(run, "answer", Message(role="assistant", text=text))
    return text


def stored(ground: Ground, request: GetMinutes) -> Minutes:
    task = ground.journal.get(request.id)
    rows = ground.journal.database.all(
        "SELECT name, result FROM steps WHERE task = ? AND name IN (?, 'record')", task.id, STEP
    )
    steps = dict(map(tuple, rows))
    if STEP not in steps:
        raise Problem(f"The task {task.id} has made no minutes.")
    minutes = Minutes.model_validate_json(steps[STEP])
    minutes.notes[:0] = Record.model_validate_json(steps["record"]).notes if "record" in steps else []
    return minutes


def _action(action: ActionItem) -> str:
    facts = [action.owner or "no owner", str(action.due or action.due_words)]
    return f"{action.text} ({', '.join(filter(None, facts))})"
