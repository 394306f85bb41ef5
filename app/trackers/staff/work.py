"""One run of an agent on an item: a chat turn that nobody follows, and then a closed choice on how it went."""

from typing import get_args

from app.agent.choosing import choose
from app.agent.conversations import request_entry
from app.agent.examples import lesson
from app.agent.loop import converse
from app.agent.passages import cut
from app.agent.run import Run
from app.agent.view import View
from app.protocol.conversations import Entry, Submission
from app.trackers.staff import telling
from app.trackers.staff.door import Assignment
from app.trackers.staff.runs import Verdict
from app.trackers.staff.staff import Staff

JUDGED_TOKENS = 200
"""Of the item, and of each end of the answer."""
MOST_STEPS = 6


async def work(staff: Staff, run: Run, assignment: Assignment) -> str:
    agent, item = staff.ground.agent, assignment.item
    staff.runs.note(run.id, resumed=staff.ground.journal.clock())
    request = Submission.model_validate_json(run.value("item", lambda: _read(staff, run, assignment)))
    view = View(agent, run, await agent.route(run, request), agent.tools(run))
    run.value("begun", lambda: _begin(staff, run, item))
    staff.ground.changed()
    answer = await converse(view)
    staff.runs.note(run.id, again=False)  # it ends only on a reply that knew of every comment
    entries = [each for each in agent.conversations.seen_by(run) if each.task == run.id]
    staff.runs.note(run.id, verdict=await _verdict(view, request, entries, answer))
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


async def _verdict(view: View, request: Submission, entries: list[Entry], answer: str) -> Verdict:
    """A model may call work finished whose last steps did not work, so that is looked at too."""
    calls = [each for each in entries if each.message.call_id]
    steps = "; ".join(
        f"{each.title} ({'worked' if each.outcome == 'allowed' else 'failed'})" for each in calls[-MOST_STEPS:]
    )
    told = f"Item: {_ends(request.text)}\nSteps: {steps or 'none'}\nReport: {_ends(answer)}"
    last = next(
        each.step for each in reversed(entries) if each.message.role == "assistant" and each.step.startswith("round")
    )
    said = await choose(
        view.agent, view.run, f"{last}/verdict", view.route, lesson("staff-verdict", told), get_args(Verdict), "Closing"
    )
    ending = [each for each in calls if each.step.partition("/")[0] == calls[-1].step.partition("/")[0]]
    if said == "blocked":
        return "blocked"
    changing = [each for each in ending if each.outcome in ("failed", "denied", "unknown")]
    return "finished" if said == "finished" and not (ending and changing == ending) else "open"


def _ends(text: str) -> str:
    text = " ".join(text.split())
    if cut(text, 2 * JUDGED_TOKENS) == text:
        return text
    return f"{cut(text, JUDGED_TOKENS)} {cut(text[::-1], JUDGED_TOKENS)[::-1]}"
