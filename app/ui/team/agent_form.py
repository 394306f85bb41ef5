"""The form in which an agent is made, changed or removed."""

from functools import partial

from PySide6.QtWidgets import QCheckBox

from app.base.problem import Problem
from app.protocol.items import Board, GetBoard
from app.protocol.models import ListModels, ModelList
from app.protocol.staff import NamedAgent, Position, RemoveAgent, SaveAgent
from app.ui.amounts import Amount
from app.ui.errand import Loading
from app.ui.growing import Growing
from app.ui.project_choice import ProjectChoice
from app.ui.team.fields import Pick, Whom, line, titled
from app.ui.team.rights import Rights
from app.ui.team.team import Team
from app.ui.team.views import Sheet
from app.ui.widgets import button, card, confirm, label, row, styled
from app.ui.words import MODELS

LEAD = "Work that stalls can go to its lead."
BUDGET = "At the limit its run waits, and asks you whether it may spend more."
PAUSED = "Paused: it starts no run"
REMOVAL = "Its runs stop, and its open items are left without an assignee. Its comments stay."


class AgentSheet(Sheet):
    def __init__(self, team: Team, agent: NamedAgent | None) -> None:
        super().__init__(team, agent.name if agent else "New agent")
        self._id = agent.id if agent else None
        old = agent or Position(name="")
        self._modelling = Loading(team.daemon)
        self.first = self._name = line("Name", "Such as Ada", old.name, self._submit)
        self._role = Growing(old.role, "Role", "What it is for, such as “Keeps the price lists current”", lines=2)
        self._lead = Whom("Lead", "No lead")
        self._lead.offer([], old.lead, typed=True)
        self._project = ProjectChoice(team.roster, "Project of this agent", "the agent's name")
        self._project.choose(old.project)
        self._rights = Rights(team.daemon, old.folders, old.allow)
        self._model, self._currency = Pick("Model"), Pick("Currency")
        self._offer([], [old.currency], old.model, old.currency)
        self._budget = Amount("Budget for a month", "No limit")
        self._budget.show_amount(old.budget)
        self._budget.setMaximumWidth(120)
        self._paused = styled(QCheckBox(PAUSED), "", "Paused")
        self._paused.setChecked(old.paused)
        budget = titled("Budget for a month", row(self._budget, self._currency, None))
        costs = row(titled("Model", self._model), budget, spacing=16)
        costs.setStretch(1, 1)
        self.lay_out(
            card(titled("Name", self._name), titled("Role", self._role), titled("Lead", self._lead, about=LEAD)),
            card(label("What it may do without asking", "strong"), self._project, self._rights),
            card(costs, label(BUDGET, "small"), self._modelling, self._paused),
            foot=self.answers(
                "Save", self._submit, *[button("Remove…", partial(self._remove, agent))] if agent else []
            ),
        )
        self._as_opened = self._position()

    @property
    def begun(self) -> bool:
        try:
            return self._position() != self._as_opened
        except Problem:
            return True

    def refresh(self) -> None:
        self.loading.load(GetBoard(most=1), "", self._offer_leads, quiet=True)
        self._modelling.load(ListModels(), "", self._offer_models, quiet=True)

    def _offer_leads(self, board: Board) -> None:
        others = [each for each in board.assignees if (each.kind, each.id) != ("agent", self._id)]
        self._lead.offer(others, None, typed=True)

    def _offer_models(self, models: ModelList) -> None:
        names = [*(each.name for each in models.providers), "builtin", *["auto"] * (len(models.order) > 1)]
        priced = [each.price["currency"] for each in models.providers if each.price and each.price["output"]]
        self._offer(names, [*priced, *models.budgets, "USD"], self._model.value, self._currency.value)

    def _offer(self, models: list[str], currencies: list[str], model: str | None, currency: str) -> None:
        names: dict[str | None, str] = {name: MODELS.get(name, name) for name in filter(None, [*models, model])}
        self._model.offer({None: "The usual model", **names}, model)
        self._currency.offer({each: each for each in [*currencies, currency]}, currency)

    def _position(self) -> Position:
        return Position(
            name=self._name.text().strip(),
            role=self._role.toPlainText().strip(),
            lead=self._lead.assignee,
            project=self._project.project,
            folders=list(self._rights.folders),
            allow=list(self._rights.tools),
            model=self._model.value,
            budget=self._budget.amount(),
            currency=self._currency.value,
            paused=self._paused.isChecked(),
        )

    def _submit(self) -> None:
        if not self._name.text().strip():
            self.refuse("Give the agent a name first.", self._name)
            return
        try:
            request = SaveAgent(id=self._id, position=self._position())
        except Problem as problem:
            self.doing.tell(str(problem), "error")
            return
        next_step = "" if self._id else " Assign it an item on the board."
        self.doing.do(request, "Saving", lambda agent: self.finish(f"Saved {agent.name}.{next_step}"))

    def _remove(self, agent: NamedAgent) -> None:
        def remove() -> None:
            self.doing.do(RemoveAgent(id=agent.id), "Removing", lambda _: self.finish(f"Removed {agent.name}."))

        confirm(self, f"Remove {agent.name}?\n\n{REMOVAL}", "Remove", remove)
