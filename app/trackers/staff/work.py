"""One run of an agent on an item: a chat turn that nobody follows, and then a closed choice on how it went."""

from app.agent.conversations import request_entry
from app.agent.loop import converse
from app.agent.run import Run
from app.agent.view import View
from app.protocol.conversations import Submission
from app.protocol.messages import Marks
from app.trackers.staff import telling
from app.trackers.staff.door import Assignment
from app.trackers.staff.staff import Staff
from app.trackers.staff.verdict import verdict


async def work(staff: Staff, run: Run, assignment: Assignment) -> str:
    agent, item = staff.ground.agent, assignment.item
    staff.runs.note(run.id, resumed=staff.ground.journal.clock())
    request = Submission.model_validate_json(run.value("item", lambda: _read(staff, run, assignment)))
    view = View(agent, run, await agent.route(run, request), agent.tools(run))
    run.value("begun", lambda: _begin(staff, run, item))
    staff.ground.changed()
    answer = await converse(view)
    staff.runs.note(run.id, again=False)  # it ends only on a reply that knew of every comment
    staff.runs.note(run.id, verdict=await verdict(view, request.text, answer))
    return answer


def _read(staff: Staff, run: Run, assignment: Assignment) -> str:
    """As late as can be, so that a run which waited for its turn works from what the item says now."""
    assert run.conversation
    item, comments = staff.books.get(assignment.item), staff.books.comments(assignment.item)
    earlier = [each for each in staff.runs.select("item = ?", item.id) if each.conversation == run.conversation]
    last = next((each for each in earlier if each.heard is not None), None)
    heard = last.heard if last and last.heard else 0
    request = telling.request(item, comments[heard:], run.agent, first=last is None)
    request.model = assignment.model
    run.mark(Marks(local_only=item.local_only))
    staff.runs.note(run.id, heard=len(comments))
    conversation, conversations = run.conversation, staff.ground.agent.conversations
    entry = conversations.store(conversation, run.id, "request", request_entry(request))
    staff.afterwards(lambda: conversations.announce(conversation, entry))
    return request.model_dump_json()


def _begin(staff: Staff, run: Run, item: str) -> str:
    if (stored := staff.runs.of_task(run.id)) and stored.live:
        staff.runs.note(run.id, started=staff.ground.journal.clock())
        staff.books.begin(item)
    return ""
