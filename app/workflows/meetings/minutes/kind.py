"""The task that makes the minutes and does nothing with them."""

from dataclasses import dataclass

from app.agent.journal import Kind
from app.agent.run import Run
from app.base.language import tr
from app.base.problem import Problem
from app.protocol.meetings import GetMinutes, MakeMinutes, Meeting
from app.protocol.messages import Message
from app.protocol.minutes import ActionItem, Minutes
from app.protocol.tasks import Task
from app.workflows.literal import literal
from app.workflows.meetings import chinese, dues
from app.workflows.meetings.ground import Ground
from app.workflows.meetings.minutes.extract import extract
from app.workflows.meetings.record import record_of

RESULT = "result"


async def make_minutes(ground: Ground, run: Run, meeting: Meeting) -> str:
    record = await record_of(ground, run, meeting)
    minutes = await extract(ground.agent, run, meeting, record)
    parts = [
        "\n".join([f"**{heading}**\n", *(f"- {literal(each)}" for each in items)])
        for heading, items in (
            (tr("Decisions"), [each.text for each in minutes.decisions]),
            (tr("Actions"), [_action(each) for each in minutes.actions]),
        )
        if items
    ]
    minutes.notes = chinese.shown([*record.notes, *minutes.notes, *dues.uncounted(minutes.actions, record.held)])
    notes = [f"*{literal(note)}*" for note in minutes.notes]
    run.value(RESULT, minutes.model_dump_json)
    text = "\n\n".join([*(parts or [tr("No decision or action was found.")]), *notes])
    ground.agent.say(run, "answer", Message(role="assistant", text=text))
    return text


@dataclass(frozen=True)
class MinutesMethods:
    ground: Ground
    kind: Kind[Meeting]

    async def make(self, request: MakeMinutes) -> Task:
        names = [each.name for each in request.attachments] or [tr("a meeting")]
        return await self.ground.intake.submit(self.kind, request, tr("Minutes of {names}", names=", ".join(names)))

    async def get(self, request: GetMinutes) -> Minutes:
        journal = self.ground.journal
        made = "SELECT result FROM steps WHERE task = ? AND name = ?"
        if not (row := journal.database.one(made, journal.get(request.id).id, RESULT)):
            raise Problem(tr("The task {id} has made no minutes.", id=request.id))
        return Minutes.model_validate_json(row["result"])


def _action(action: ActionItem) -> str:
    facts = [action.owner or tr("no owner"), str(action.due or action.due_words)]
    return f"{action.text} ({', '.join(filter(None, facts))})"
