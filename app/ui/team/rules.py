"""The form for when work counts as stalled, and what then happens."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QLayout

from app.base.language import tr
from app.base.problem import Problem
from app.protocol.stalls import GetStalls, Rules, SetRules, Stalls
from app.ui.amounts import Amount
from app.ui.team.fields import Pick, edits_over
from app.ui.team.team import Team
from app.ui.team.views import Sheet
from app.ui.widgets import card, label, row, styled, tag

WATCH = tr("Watch assigned work")
SENTENCES = {  # the field stands at the dots
    "heartbeat_minutes": tr("Ask the agent again after … minutes without activity"),
    "misses": tr("Escalate after … calls in vain"),
    "cooldown_hours": tr("Then leave the item alone for … hours"),
    "stage_hours": tr("Warn when an item has kept its status for … hours"),
}
ESCALATIONS = {False: tr("Tell me"), True: tr("Give the item to the agent's lead")}
ABOUT = tr("Watching calls no model. A warning changes no status.")


class RulesSheet(Sheet):
    def __init__(self, team: Team, rules: Rules) -> None:
        super().__init__(team, tr("Rules for stalled work"))
        self._as_opened = rules
        self.first = self._on = styled(QCheckBox(WATCH), "", WATCH)
        self._on.setChecked(rules.on)
        self._amounts = {name: Amount(words, "") for name, words in SENTENCES.items()}
        self._reassign = Pick(tr("To escalate"))
        self._reassign.offer(ESCALATIONS, rules.reassign)
        lines: list[QLayout] = []
        for name, field in self._amounts.items():
            field.show_amount(getattr(rules, name))
            field.setFixedWidth(72)
            field.returnPressed.connect(self._submit)
            before, after = SENTENCES[name].split(" … ")
            lines.append(row(tag(before, ""), field, tag(after, ""), None))
        lines.insert(2, row(tag(tr("To escalate:"), ""), self._reassign, None))
        self.lay_out(card(self._on, *lines, label(ABOUT, "small")), foot=self.answers(tr("Save"), self._submit))

    @property
    def begun(self) -> bool:
        try:
            return self._rules() != self._as_opened
        except Problem:
            return True

    def _rules(self) -> Rules:
        amounts = {}
        for name, field in self._amounts.items():
            amounts[name] = amount = field.amount()
            if not amount or (name == "misses" and not amount.is_integer()):
                words = (
                    tr("{field}: write a whole number above 0.")
                    if name == "misses"
                    else tr("{field}: write a number above 0.")
                )
                raise Problem(words.format(field=field.accessibleName()))
        return Rules.model_validate({"on": self._on.isChecked(), "reassign": self._reassign.value, **amounts})

    def _submit(self) -> None:
        try:
            self.doing.do(GetStalls(most=1), tr("Saving"), partial(self._save_over, self._rules()))
        except Problem as problem:
            self.doing.tell(str(problem), "error")

    def _save_over(self, typed: Rules, now: Stalls) -> None:
        rules = Rules(**edits_over(now.rules, self._as_opened, typed))
        self.doing.do(SetRules(rules=rules), tr("Saving"), lambda _: self.finish(tr("The rules are saved.")))
