"""The form in which an agent is made, changed or removed."""

from functools import partial

from PySide6.QtWidgets import QCheckBox

from app.base.language import tr, tr_as
from app.base.phrases import sentences
from app.base.problem import Problem
from app.protocol.items import Board, GetBoard
from app.protocol.models import ModelList
from app.protocol.staff import ListAgents, NamedAgent, Position, RemoveAgent, SaveAgent
from app.ui.amounts import Amount
from app.ui.growing import Growing
from app.ui.project_choice import ProjectChoice
from app.ui.team.fields import Pick, Whom, edits_over, line, titled
from app.ui.team.reader import Reader
from app.ui.team.rights import Rights
from app.ui.team.team import Team
from app.ui.team.views import Sheet
from app.ui.widgets import button, card, confirm, label, row, styled

LEAD = tr("Work that stalls can go to its lead.")
BUDGET = tr("At the limit its run waits, and asks you whether it may spend more.")
PAUSED = tr("Paused: it starts no run")
REMOVAL = tr("Its runs stop, and its open items are left without an assignee. Its comments stay.")


class AgentSheet(Sheet):
    def __init__(self, team: Team, agent: NamedAgent | None) -> None:
        super().__init__(team, agent.name if agent else tr("New agent"))
        self._id = agent.id if agent else None
        old = agent or Position(name="")
        self.first = self._name = line(tr("Name"), tr("Such as Ada"), old.name, self._submit)
        self._role = Growing(
            old.role,
            tr_as("of an agent", "Role"),
            tr("What it is for, such as “Keeps the price lists current”"),
            lines=2,
        )
        self._lead = Whom(tr("Lead"), tr("No lead"))
        self._lead.offer([], old.lead, typed=True)
        self._project = ProjectChoice(team.roster, tr("Project of this agent"), tr("the agent's name"))
        self._project.choose(old.project)
        self._rights = Rights(team.daemon, old.folders, old.allow)
        self._model, self._currency = Reader(team.daemon, tr("Model")), Pick(tr("Currency"))
        self._model.choose(old.model)
        self._model.listed.connect(self._offer_currencies)
        self._currency.offer({old.currency: old.currency}, old.currency)
        self._budget = Amount(tr("Budget for a month"), tr("No limit"))
        self._budget.show_amount(old.budget)
        self._budget.setMaximumWidth(120)
        self._paused = styled(QCheckBox(PAUSED), "", tr("Paused"))
        self._paused.setChecked(old.paused)
        budget = titled(tr("Budget for a month"), row(self._budget, self._currency, None))
        costs = row(titled(tr("Model"), self._model), budget, spacing=16)
        costs.setStretch(1, 1)
        self.lay_out(
            card(
                titled(tr("Name"), self._name),
                titled(tr_as("of an agent", "Role"), self._role),
                titled(tr("Lead"), self._lead, about=LEAD),
            ),
            card(label(tr("What it may do without asking"), "strong"), self._project, self._rights),
            card(costs, label(BUDGET, "small"), self._paused),
            foot=self.answers(
                tr("Save"), self._submit, *[button(tr("Remove…"), partial(self._remove, agent))] if agent else []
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

    def _offer_leads(self, board: Board) -> None:
        others = [each for each in board.assignees if (each.kind, each.id) != ("agent", self._id)]
        self._lead.offer(others, None, typed=True)

    def _offer_currencies(self, models: ModelList) -> None:
        priced = [each.price["currency"] for each in models.providers if each.price and each.price["output"]]
        chosen = self._currency.value
        self._currency.offer({each: each for each in [*priced, *models.budgets, "USD", chosen]}, chosen)

    def _position(self) -> Position:
        return Position(
            name=self._name.text().strip(),
            role=self._role.toPlainText().strip(),
            lead=self._lead.assignee,
            project=self._project.project,
            folders=list(self._rights.folders),
            allow=list(self._rights.tools),
            model=self._model.model,
            budget=self._budget.amount(),
            currency=self._currency.value,
            paused=self._paused.isChecked(),
        )

    def _submit(self) -> None:
        if not self._name.text().strip():
            self.refuse(tr("Give the agent a name first."), self._name)
            return
        try:
            typed = self._position()
        except Problem as problem:
            self.doing.tell(str(problem), "error")
            return
        if self._id:
            self.doing.do(ListAgents(), tr("Saving"), partial(self._save_over, typed))
        else:
            self._save(typed)

    def _save_over(self, typed: Position, agents: list[NamedAgent]) -> None:
        """The form may have lain open for long, and must not undo a pause or grant again what was revoked meanwhile."""
        now = next((each for each in agents if each.id == self._id), typed)
        self._save(Position(**edits_over(now, self._as_opened, typed)))

    def _save(self, position: Position) -> None:
        next_step = "" if self._id else tr("Assign it an item on the board.")
        request = SaveAgent(id=self._id, position=position)
        self.doing.do(
            request, tr("Saving"), lambda agent: self.finish(sentences(tr("Saved {name}.", name=agent.name), next_step))
        )

    def _remove(self, agent: NamedAgent) -> None:
        def remove() -> None:
            self.doing.do(
                RemoveAgent(id=agent.id), tr("Removing"), lambda _: self.finish(tr("Removed {name}.", name=agent.name))
            )

        confirm(self, tr("Remove {name}?\n\n{removal}", name=agent.name, removal=REMOVAL), tr("Remove"), remove)
