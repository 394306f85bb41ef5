"""What other follow-ups of the same meeting have sent, so that starting again repeats nothing unless that is chosen."""

from typing import Literal

from app.base.language import tr, tr_as
from app.protocol.tasks import ENDED
from app.workflows.meetings.follow.outcome import Standing
from app.workflows.meetings.follow.plan import Plan
from app.workflows.meetings.ground import Ground
from app.workflows.meetings.ledger import Ledger, mark

Part = Literal["tasks", "notice"]

PARTS: tuple[Part, ...] = ("tasks", "notice")
PART_NAMES = {"tasks": tr_as("of a meeting", "tasks"), "notice": tr_as("of a meeting", "notice")}
MAY_EXIST = ("made", "unknown", "pending")


def remember(ground: Ground, plan: Plan) -> None:
    """This outlasts the conversation, with which the journal goes."""
    goes = {"tasks": plan.tracker and plan.actions, "notice": plan.group}
    Ledger(ground.journal).add(plan.id, [mark("approved", plan.id, part) for part in PARTS if goes[part]])


async def take_over(ground: Ground, id: str) -> None:
    """Stops the earlier runs whose cards are unanswered: a yes to both would make everything twice."""
    journal, ledger = ground.journal, Ledger(ground.journal)
    answered = (
        "SELECT 1 FROM questions WHERE task = ? AND answer IS NOT NULL AND json_extract(body, '$.kind') = 'review'"
    )
    for other in {*ledger.others(id)} - {*ledger.others(id, later=True)}:
        if (task := ledger.task(other)) and task.state not in ENDED and not journal.database.one(answered, other):
            await ground.intake.runner.cancel(other, tr("A newer follow-up (task {id}) has taken its place.", id=id))


def sent_by_others(ground: Ground, id: str, later: bool = False) -> dict[Part, str]:
    """A sentence for each part that another run has sent, or may yet send."""
    ledger = Ledger(ground.journal)
    found: dict[Part, str] = {}
    for other in ledger.others(id, later):
        if (task := ledger.task(other)) is None:
            parts = [part for part in PARTS if ledger.holders([mark("approved", other, part)])]
            words = tr("You approved this meeting's {part} in another follow-up, which has been deleted.")
        elif standing := Standing.of(ground, other):
            outcome = standing.outcome()
            came = {"tasks": [each.task for each in outcome.actions], "notice": [outcome.notice]}
            parts = [part for part in PARTS if any(each.state in MAY_EXIST for each in came[part])]
            words = tr("This meeting has its {part} from another follow-up (task {id}).")
        else:
            parts = [] if task.state in ENDED else [*PARTS]
            words = tr("Another follow-up of this meeting (task {id}) is still open, and may send its {part}.")
        found |= {part: words.format(part=PART_NAMES[part], id=other) for part in parts}
    return found
