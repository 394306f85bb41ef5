"""The socket methods of the follow-up."""

from dataclasses import dataclass
from datetime import date

from app.agent.journal import BY_HAND
from app.base.language import tr, tr_count
from app.base.problem import Problem
from app.protocol import meetings
from app.protocol.meetings import FOLLOW_UP, Again, Followed, Meeting, Outcome
from app.protocol.messages import Marks
from app.protocol.review import LONGEST_ITEM, MOST_ITEMS
from app.protocol.tasks import ENDED, Task
from app.workflows.meetings import chinese, dues, files, ledger
from app.workflows.meetings.door import Door
from app.workflows.meetings.follow.others import sent_by_others
from app.workflows.meetings.follow.outcome import OPEN, Standing


@dataclass(frozen=True)
class FollowMethods:
    door: Door

    async def follow_up(self, request: meetings.FollowUp) -> Task:
        if len(request.attachments) + bool(request.occurrence) != 1:
            raise Problem(tr("Choose one transcript or recording, or one meeting."))
        return await ledger.start(self.door, Meeting(**dict(request)))

    async def follow_up_again(self, request: meetings.FollowUpAgain) -> Task:
        journal = self.door.ground.journal
        if (task := journal.get(request.id)).kind != FOLLOW_UP:
            raise Problem(tr("The task {id} is not the follow-up of a meeting.", id=task.id))
        meeting = Meeting.model_validate_json(journal.input(task.id))
        meeting.conversation, meeting.again, meeting.project = None, True, task.project
        meeting.local_only |= task.local_only
        if Standing.of(self.door.ground, task.id):  # a place that is named would get everything a second time
            meeting.tasks_to = meeting.notice_to = None
        return journal.replaced(task.id, await ledger.start(self.door, meeting))

    async def earlier(self, request: meetings.GetEarlier) -> Task | None:
        return ledger.Ledger(self.door.ground.journal).earlier(request.id)

    async def is_meeting(self, request: meetings.IsMeeting) -> bool:
        return await files.is_meeting(self.door.ground, request.path)

    async def count_dues(self, request: meetings.CountDues) -> list[date | None]:
        if len(request.words) > 5 * MOST_ITEMS:
            raise Problem(tr("At most {value:,} deadlines are counted at once.", value=5 * MOST_ITEMS))
        return [dues.count(each, request.held) if len(each) <= LONGEST_ITEM else None for each in request.words]

    async def outcome(self, request: meetings.GetOutcome) -> Outcome | None:
        return self._outcome(request.id)

    async def listed(self, request: meetings.ListMeetings) -> list[Followed]:
        tasks = self.door.ground.journal.select("kind = ?", FOLLOW_UP, limit=request.limit)
        return [Followed(task=each, outcome=self._outcome(each.id)) for each in tasks]

    async def retry(self, request: meetings.RetryFailed) -> Task:
        if not (standing := Standing.of(self.door.ground, request.id)):
            raise Problem(tr("Only a follow-up whose card you have answered has tasks or a notice to retry."))
        outcome = standing.outcome()
        if unknown := set(request.actions) - {each.number for each in outcome.actions}:
            raise Problem(tr("This meeting has no action {unknown}.", unknown=min(unknown)))
        failed = [] if request.notice else _failed(outcome)
        return self._retry(standing, request.actions or failed, request.notice or not (request.actions or failed))

    async def again(self, task: Task, model: str | None) -> Task:
        """Once the card is answered, starting over could make everything twice. So then only the rest is made."""
        if standing := Standing.of(self.door.ground, task.id):
            return self._retry(standing, _failed(standing.outcome()), True)
        meeting = Meeting.model_validate_json(self.door.ground.journal.input(task.id))
        meeting.conversation, meeting.model = task.conversation, model
        if task.kind == FOLLOW_UP:
            return await ledger.start(self.door, meeting)
        return await self.door.ground.intake.submit(self.door.minutes, meeting, task.title)

    def _outcome(self, id: str) -> Outcome | None:
        standing = Standing.of(self.door.ground, id)
        outcome = standing.outcome() if standing else None
        return outcome and outcome.model_copy(update={"notes": chinese.shown(outcome.notes)})

    def _retry(self, standing: Standing, numbers: list[int], notice: bool) -> Task:
        """Nothing is awaited here, so of two clicks the second always sees the first one's task."""
        if any(each.state not in ENDED for each in standing.tasks):
            raise Problem(tr("This follow-up is still at work, or waits for your answer. Try again when it has ended."))
        outcome, first = standing.outcome(), standing.tasks[0]
        if later := ledger.Ledger(self.door.ground.journal).successor(first.id):
            raise Problem(
                tr("This meeting has been followed up again since, by the task {id}. Go on there.", id=later.id)
            )
        numbers, notice = [it for it in _failed(outcome) if it in numbers], notice and outcome.notice.state in OPEN
        sent = sent_by_others(self.door.ground, first.id, later=True)
        if since := (numbers and sent.get("tasks")) or (notice and sent.get("notice")):
            raise Problem(tr("{since} A retry here could make the same twice, so go on there.", since=since))
        what = tr(" and ").join(
            [tr_count("{count} task", "{count} tasks", len(numbers))] * bool(numbers) + [tr("the notice")] * notice
        )
        if not (what or outcome.minutes is None):
            raise Problem(tr("There is nothing to retry: none of that has failed."))
        text = tr("Retry {what}", what=what) if what else tr("Retry saving the minutes")
        again = Again(conversation=first.conversation, text=text, follow_up=first.id, actions=numbers, notice=notice)
        title = f"{text}: {outcome.title}"
        return self.door.ground.intake.start(self.door.retry, again, title, Marks(), BY_HAND, lambda _: None)


def _failed(outcome: Outcome) -> list[int]:
    return [each.number for each in outcome.actions if each.task.state in OPEN]
