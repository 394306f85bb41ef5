"""The question about a proposed change. There is one at most, and it always shows what a yes would do now.

When anything under it changes it is replaced by a new task with a new question. So no id that a person or a script
holds can approve what they have not seen.
"""

from dataclasses import replace

from app.agent.journal import Kind
from app.base.database import new_id
from app.base.language import tr
from app.protocol.difference import difference
from app.protocol.directives import Ways
from app.protocol.messages import Marks
from app.protocol.tasks import WAYS_REVIEW, Question
from app.protocol.wire import Data
from app.workflows.team.directives.drafts import Drafts, without_lines
from app.workflows.team.directives.profiles import changes
from app.workflows.team.directives.store import Review, Store
from app.workflows.team.ground import Ground

NAME = "review"
TITLE = tr("Review how the team works")
REASON = tr(
    "The team's chat suggests this change to its profile and to its agents' directives. It grants them nothing."
)
LOCAL = tr(
    " It was learnt from local-only material and stays on this computer: Paperclip is not given it, and "
    "Deskhand's own agents then work local only."
)
REPLACED = tr("A newer review replaced this one, and nothing of it was applied.")
NEEDLESS = tr("There is nothing left in it to review.")


def proposed(store: Store, review: Review) -> Ways:
    ways = without_lines(Drafts(store, review.tracker).following(review.profile))
    return ways.model_copy(update={"question": review.question, "local_only": review.local_only})


def question_of(ground: Ground, review: Review) -> Question | None:
    return ground.journal.get(review.task).question if review.task else None


def show(ground: Ground, review: Review) -> list[str]:
    """Makes this the change that waits, and gives the tasks to announce. Call it in a transaction."""
    store = Store(ground.journal)
    earlier, now = store.waiting(), Drafts(store, review.tracker).now()
    asked = earlier and question_of(ground, earlier)
    if not changes(now.profile, review.profile):
        if earlier:
            store.put_review(None)
        return _withdraw(ground, earlier, NEEDLESS)
    ways = proposed(store, review)
    told, shown = difference(now, ways), asked and asked.ways and (_face(asked.ways), asked.difference)
    if earlier and earlier.tracker == review.tracker and shown == (_face(ways), told):
        store.put_review(replace(review, task=earlier.task, question=earlier.question))
        return []
    ways.question = new_id()
    reason = REASON + LOCAL * review.local_only
    question = Question(
        id=ways.question, kind="ways", reason=reason, ways=ways, difference=told, choices=["once", "no"]
    )
    kind: Kind[Data] | None = ground.intake.runner.kind(WAYS_REVIEW)
    assert kind
    task = ground.journal.add(kind, Data(), TITLE, Marks(outside_text=True, local_only=review.local_only))
    ground.intake.begin_with(task, NAME, question)
    store.put_review(replace(review, task=task, question=question.id))
    return [*_withdraw(ground, earlier, REPLACED), task]


def _face(ways: Ways) -> object:
    return ways.version, ways.local_only, [(each.agent, each.version, each.text) for each in ways.directives]


def _withdraw(ground: Ground, review: Review | None, why: str) -> list[str]:
    if not (review and review.task):
        return []
    ground.journal.database.run("DELETE FROM questions WHERE id = ?", review.question)  # it holds every agent's text
    ground.journal.move(review.task, "cancelled", error=why)
    return [review.task]
