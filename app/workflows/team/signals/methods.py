"""Starting a reading of signals, and what came of it."""

from dataclasses import dataclass

from app.agent.journal import BY_HAND, UNFINISHED
from app.base.language import tr
from app.base.problem import Problem
from app.protocol.conversations import Attachment, Submission
from app.protocol.messages import Marks
from app.protocol.signals import GetSignals, ReadSignals, Signals
from app.protocol.tasks import SIGNALS, Effect, Task
from app.schedules.provenance import Order
from app.workflows.posts import slack_of
from app.workflows.team.signals.collecting import NONE_CHOSEN
from app.workflows.team.signals.door import RESULT, SignalsDoor
from app.workflows.team.signals.folder import checked
from app.workflows.team.signals.server import NOT_CONNECTED

FROM_CHANNELS = tr("Learn the team's ways from Slack")
FROM_EXPORT = tr("Learn the team's ways from a Slack export")


@dataclass(frozen=True)
class SignalMethods:
    door: SignalsDoor

    async def read(self, request: ReadSignals) -> Task:
        task = self._start(request)
        self.door.ground.changed()
        return task

    async def result(self, request: GetSignals) -> Signals:
        journal = self.door.ground.journal
        task = journal.get(request.task)
        row = journal.database.one("SELECT result FROM steps WHERE task = ? AND name = ?", task.id, RESULT)
        if not (row and task.kind.startswith(SIGNALS)):
            raise Problem(task.error or task.answer or tr("The task {id} has read no signals yet.", id=task.id))
        return Signals.model_validate_json(row["result"])

    def again(self, task: Task, model: str | None) -> Task:
        order = Submission.model_validate_json(self.door.ground.journal.input(task.id))
        export = next((each.path for each in order.attachments), None)
        return self._start(ReadSignals(export=export, model=model or order.model, local_only=order.local_only))

    def _start(self, request: ReadSignals) -> Task:
        ground = self.door.ground
        if request.model:
            ground.schedules.check_model(request.model)
        if request.export is not None:
            with ground.calls.own_command("read_slack_export", Effect.READ, path=request.export):
                folder = Attachment.of(checked(ground.guard, request.export))
            order = Submission(text=FROM_EXPORT, attachments=[folder], model=request.model)
            order.local_only = request.local_only
            marks = Marks(outside_text=True, local_only=request.local_only)
            return ground.intake.start(self.door.export, order, FROM_EXPORT, marks, BY_HAND, lambda _: None)
        if not slack_of(settings := ground.settings.read()):
            raise Problem(NOT_CONNECTED)
        if not settings.team.signals.channels:
            raise Problem(NONE_CHOSEN)
        for task in ground.journal.select(f"kind = ? AND reach != 'trial' AND {UNFINISHED}", SIGNALS)[-1:]:
            earlier = Submission.model_validate_json(ground.journal.input(task.id))
            if request.local_only > earlier.local_only or request.model not in (None, earlier.model):
                raise Problem(
                    tr("The channels are being read already, for another model. Stop the task {id} first.", id=task.id)
                )
            return task
        order = Order(text=FROM_CHANNELS, model=request.model, local_only=request.local_only)
        marks = Marks(outside_text=True)
        return ground.intake.start(self.door.channels, order, FROM_CHANNELS, marks, BY_HAND, lambda _: None)
