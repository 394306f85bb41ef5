"""Who allows a prepared call: a grant, or the person on a card."""

from collections.abc import Sequence
from pathlib import Path

from app.agent import policy
from app.agent.calls import Calls, Cover, Prepared
from app.agent.grants import Grants
from app.agent.guard import Refused
from app.agent.repeats import Repeats
from app.agent.run import Run
from app.base.language import tr
from app.protocol.grants import FOLDER, Grant
from app.protocol.messages import Marks
from app.protocol.tasks import CallCard, Effect, Question

SAID_NO = "The person said no. Do not try this again, or in another way."
TRIAL = "trial run"
NOT_ASKED = tr("This needs your approval, so it was left out.")
LAPSED = tr("This tool or its address has changed since you approved this. Your answer holds for the rest of it too.")


class Approvals:
    def __init__(self, calls: Calls, repeats: Repeats, grants: Grants, output: Path) -> None:
        self._calls = calls
        self._repeats = repeats
        self._grants = grants
        self._output = output

    def source(self, run: Run, prepared: Prepared) -> str:
        """What allows the call. Parks the task if the person has yet to say."""
        found = self.source_or_card(run, prepared)
        if isinstance(found, str):
            return found
        if prepared.call.optional and prepared.effect is Effect.READ:
            raise Refused(NOT_ASKED)
        run.ask(f"{found.step}/{found.fingerprint}{found.again}", approval(run, [found]))
        raise AssertionError("an answered card is found before it is asked again")

    def source_or_card(self, run: Run, prepared: Prepared) -> str | CallCard:
        effect, targets = prepared.effect, prepared.action.targets
        if run.reach == "read" and effect is not Effect.READ:
            raise Refused(tr("This task may only read."))
        if run.staff and effect is Effect.CONFIGURE:
            raise Refused("An agent sets nothing up. Say in your answer what the person should set up.")
        answered = self._answered(run, prepared)
        output = Grant(allows=FOLDER, target=str(self._output.resolve()), source="Deskhand's own folder")
        granted = policy.allowed_by(
            prepared.call.tool,
            effect,
            targets,
            [*self._grants.covering(run), output],
            run.marks | Marks(local_only=prepared.local_only),
            accounts=not run.staff,
        )
        if not granted and not policy.asked_every_time(effect, targets):
            granted = prepared.action.follows
        if cover := prepared.call.cover:  # no standing approval stands in for one that has lapsed
            granted = cover.source if self._still_covered(run, prepared, cover) else None
        if run.reach == "trial" and effect is not Effect.READ:
            again, words = "", ""
            if policy.asked_every_time(effect, targets):
                return TRIAL  # no answer could help a later run
        else:
            again, words = self._repeats.doubt(run, prepared) or ("", "")
        if granted and not again:
            return granted
        if any(prepared.is_on(card) and again in ("", card.again) for card in answered):
            return "approved once"
        card = self._grants.sites().of(run).card(self._calls.card(prepared.call, prepared))
        if run.staff and card.reason == policy.OUTSIDE:  # the person may well have granted it to themselves
            card.reason = tr("This is outside the folders of {agent}.", agent=run.agent)
        if cover:
            again, words = again or "changed", " ".join(filter(None, [LAPSED * (not granted), cover.known, words]))
        return card.model_copy(update={"again": again, "reason": f"{words} {card.reason}".strip()})

    def _still_covered(self, run: Run, prepared: Prepared, cover: Cover) -> bool:
        """The person is asked about a change once, and not for each call that they had approved."""
        if cover.version in (None, prepared.version):
            return True
        for question, answer in run.answered():
            asked = {(card.tool, card.version) for card in question.calls}
            if question.kind == "approval" and (prepared.call.tool, prepared.version) in asked:
                if answer.choice == "no":
                    raise Refused(SAID_NO)
                return True
        return False

    def _answered(self, run: Run, prepared: Prepared) -> list[CallCard]:
        """The cards on which this step was allowed. A no stands, whatever was granted since."""
        cards = []
        for question, answer in run.answered():
            for card in question.calls:
                if question.kind == "approval" and card.step == prepared.call.step:
                    if answer.choice == "no":
                        raise Refused(SAID_NO)
                    cards.append(card)
        return cards


def approval(run: Run, cards: Sequence[CallCard]) -> Question:
    reason = " ".join(f"{card.title}: {card.reason}" for card in cards)
    choices = policy.choices(cards, bool(run.schedule), run.reach == "trial")
    return Question(kind="approval", reason=reason, calls=list(cards), choices=choices)
