"""The form for when work counts as stalled, and what then happens."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QLayout

from app.base.problem import Problem
from app.protocol.stalls import GetStalls, Rules, SetRules, Stalls
from app.ui.amounts import Amount
from app.ui.team.fields import Pick, edits_over
from app.ui.team.team import Team
from app.ui.team.views import Sheet
from app.ui.widgets import card, label, row, styled, tag

WATCH = "Watch assigned work"
SENTENCES = {
    "heartbeat_minutes": ("Ask the agent again after", "minutes without activity"),
    "misses": ("Escalate after", "calls in vain"),
    "cooldown_hours": ("Then leave the item alone for", "hours"),
    "stage_hours": ("Warn when an item has kept its status for", "hours"),
}
ESCALATIONS = {False: "Tell me", True: "Give the item to the agent's lead"}
ABOUT = "Watching calls no model. A warning changes no status."


class RulesSheet(Sheet):
    def __init__(self, team: Team, rules: Rules) -> None:
        super().__init__(team, "Rules for stalled work")
        self._as_opened = rules
        self.first = self._on = styled(QCheckBox(WATCH), "", WATCH)
        self._on.setChecked(rules.on)
        self._amounts = {name: Amount(" … ".join(words), "") for name, words in SENTENCES.items()}
        self._reassign = Pick("To escalate")
        self._reassign.offer(ESCALATIONS, rules.reassign)
        lines: list[QLayout] = []
        for name, field in self._amounts.items():
            field.show_amount(getattr(rules, name))
            field.setFixedWidth(72)
            field.returnPressed.connect(self._submit)
            lines.append(row(tag(SENTENCES[name][0], ""), field, tag(SENTENCES[name][1], ""), None))
        lines.insert(2, row(tag("To escalate:", ""), self._reassign, None))
        self.lay_out(card(self._on, *lines, label(ABOUT, "small")), foot=self.answers("Save", self._submit))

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
                whole = "a whole number" if name == "misses" else "a number"
                raise Problem(f"{field.accessibleName()}: write {whole} above 0.")
        return Rules.model_validate({"on": self._on.isChecked(), "reassign": self._reassign.value, **amounts})

    def _submit(self) -> None:
        try:
            self.doing.do(GetStalls(most=1), "Saving", partial(self._save_over, self._rules()))
        except Problem as problem:
            self.doing.tell(str(problem), "error")

    def _save_over(self, typed: Rules, now: Stalls) -> None:
        rules = Rules(**edits_over(now.rules, self._as_opened, typed))
        self.doing.do(SetRules(rules=rules), "Saving", lambda _: self.finish("The rules are saved."))
