"""The agents: what each is for, whom it answers to, when it last worked and what it has spent."""

from functools import partial

from PySide6.QtWidgets import QWidget

from app.base.language import tr
from app.base.phrases import and_joined
from app.protocol.events import Changed, Event, TaskChanged
from app.protocol.staff import ListAgents, NamedAgent, Position, SaveAgent
from app.protocol.tasks import ListTasks, Task
from app.ui.team.agent_form import AgentSheet
from app.ui.team.team import Team
from app.ui.team.views import Tab
from app.ui.team.words import named
from app.ui.widgets import Line, button, column, frame, label, picture, row, say, shortened, styled, wrappable
from app.ui.words import dotted, when
from app.value.words import money

STATES = {
    "idle": ("person", tr("Idle")),
    "working": ("step", tr("Working")),
    "waiting": ("unknown", tr("Needs your answer")),
    "paused": ("skipped", tr("Paused")),
    "failed": ("failed", tr("Its last run failed")),
}
OWN = tr("An agent works on the items that are assigned to it, with the rights that you give it.")
THEIRS = tr("These are Paperclip's agents. They are added, changed and paused there.")
LATEST_TASKS = 500
LONG_AGO = tr("That run was long ago. Its item on the board shows why it failed.")
EMPTY = tr("There is no agent yet. Make one, say what it is for, and assign it an item on the board.")


class AgentsTab(Tab):
    follows_tracker = True

    def __init__(self, team: Team) -> None:
        super().__init__(team)
        self._about, self._empty = label(role="muted"), label(role="muted")
        self._new = button(tr("New agent"), partial(self._edit, None), "primary")
        self.lay_out(self._about, [self._new], self._empty, self.cards)
        self._empty.hide()

    def refresh(self) -> None:
        self._about.setText(OWN if self.team.own else THEIRS)
        self._new.setVisible(self.team.own)
        self.loading.load(ListAgents(), tr("Looking for the agents"), self._show)

    def outdated_by(self, event: Event) -> bool:
        if isinstance(event, TaskChanged):
            return bool(event.task.staff)
        return super().outdated_by(event) or (isinstance(event, Changed) and event.what == "grants")

    def _show(self, agents: list[NamedAgent]) -> None:
        say(self._empty, "" if agents else EMPTY if self.team.own else tr("This company has no agent yet."))
        self.cards.fill({each.id: ((each, self.team.own), partial(self._card, each)) for each in agents})

    def _card(self, agent: NamedAgent) -> QWidget:
        look, state = STATES[agent.state]
        place = (
            tr("In {project}", project=self.team.roster.name(agent.project)) if agent.project and self.team.own else ""
        )
        lead = tr("Lead: {lead}", lead=named(agent.lead)) if agent.lead.kind != "nobody" else tr("No lead")
        active = tr("Last active: {active}", active=when(agent.active)) if agent.active else tr("No activity yet")
        lines = column(Line(agent.name, "strong"), spacing=1)
        if agent.role:
            lines.addWidget(label(shortened(agent.role, 160)))
        facts = dotted(state, active, lead, place), _spending(agent)
        for words in facts:
            lines.addWidget(label(words, "small"))
        if agent.trouble:
            lines.addWidget(label(wrappable(agent.trouble), "caution" if agent.paused else "error", selectable=True))
        line = row(picture(look), lines, spacing=10, margins=(14, 10, 10, 10))
        line.setStretch(1, 1)
        actions = (
            {tr("Resume") if agent.paused else tr("Pause"): self._switch, tr("Edit"): self._edit}
            if self.team.own
            else {}
        )
        if agent.state == "waiting" and self.team.own:
            line.addWidget(
                styled(
                    button(tr("Answer"), partial(self._open_run, agent)),
                    "primary",
                    tr("Answer {name}", name=agent.name),
                )
            )
        if agent.state == "failed" and self.team.own:
            line.addWidget(
                styled(
                    button(tr("See why"), partial(self._open_run, agent)), "", tr("See why: {name}", name=agent.name)
                )
            )
        for verb, action in actions.items():
            line.addWidget(styled(button(verb, partial(action, agent)), "", f"{verb} {agent.name}"))
        made = styled(frame(line), "card", tr("Agent {name}", name=agent.name))
        made.setAccessibleDescription(dotted(*facts, agent.trouble))
        return made

    def _switch(self, agent: NamedAgent) -> None:
        def save(agents: list[NamedAgent]) -> None:
            """Not as its card has it, which may be older than the last change."""
            now = next((each for each in agents if each.id == agent.id), agent)
            position = Position(**{name: getattr(now, name) for name in Position.model_fields})
            position.paused = not agent.paused
            self.doing.do(SaveAgent(id=agent.id, position=position), words, lambda _: self.refresh())

        words = tr("Resuming") if agent.paused else tr("Pausing")
        self.doing.do(ListAgents(), words, save)

    def _open_run(self, agent: NamedAgent) -> None:
        """The one that has waited longest, or that failed last."""

        def found(tasks: list[Task]) -> str:
            if runs := [each.conversation for each in tasks if (each.staff, each.state) == (agent.id, agent.state)]:
                self.team.conversation_wanted.emit(runs[-1 if waits else 0])
                return ""
            return tr("{name} no longer waits for an answer.", name=agent.name) if waits else LONG_AGO

        waits = agent.state == "waiting"
        self.doing.do(ListTasks(unfinished=waits, children=False, limit=LATEST_TASKS), tr("Looking for its run"), found)

    def _edit(self, agent: NamedAgent | None) -> None:
        self.team.sheet_wanted.emit(f"agent {agent.id if agent else ''}", partial(AgentSheet, self.team, agent))


def _spending(agent: NamedAgent) -> str:
    spent = {currency: amount for currency, amount in agent.spent.items() if amount}
    parts = [money(amount, currency) for currency, amount in spent.items()]
    budget = (
        tr("No budget") if agent.budget is None else tr("Budget: {budget}", budget=money(agent.budget, agent.currency))
    )
    cost = and_joined(parts) if parts else ""
    used = tr("{cost} for {usage}", cost=cost, usage=agent.usage) if cost and agent.usage else cost or agent.usage
    return dotted(tr("Spent this month: {used}", used=used) if used else tr("No cost counted this month"), budget)
