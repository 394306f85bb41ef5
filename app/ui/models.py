"""The Models page: who answers, who steps in, and what it costs."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from app.base.language import tr
from app.protocol.events import Changed, Event, TaskChanged
from app.protocol.models import ListModels, ModelList, OrderModels, Provider, RemoveModel, UseModel
from app.protocol.tasks import ENDED
from app.ui.budget import Costs
from app.ui.daemon import Daemon
from app.ui.locks import Lock, Locked
from app.ui.model_key import ask_for_key
from app.ui.page import Page
from app.ui.provider import ProviderForm
from app.ui.widgets import (
    Choice,
    Line,
    Scroll,
    button,
    card,
    clear,
    column,
    confirm,
    frame,
    icon_button,
    label,
    row,
    styled,
)
from app.ui.words import MODELS

ORDER = tr("If a model fails, the next ticked one steps in. Auto chooses among the ticked ones.")


class ModelsPage(Page):
    def __init__(self, daemon: Daemon) -> None:
        super().__init__(daemon)
        self._shown: ModelList | None = None
        self._default = styled(Choice(), "", tr("Model that answers"))
        self._default.activated.connect(lambda: daemon.call(UseModel(name=self._default.currentData())))
        connect = button(tr("Connect a provider"), partial(self._edit, None), "primary")
        line, locked = row(self._default, connect), Locked(daemon, "models", connect, off_by="new models")
        line.setStretch(0, 1)
        self._rows, self._costs = column(spacing=10), Costs(daemon)
        listed = card(
            label(tr("Your models"), "strong"),
            label(ORDER, "muted"),
            self._rows,
            Locked(daemon, "builtin"),
            Locked(daemon, "mirror"),
        )
        self._overview = frame(
            column(card(label(tr("Who answers"), "strong"), line, locked), listed, self._costs, spacing=12)
        )
        self._form, self._heading = ProviderForm(daemon), label(role="strong")
        self._form.closed.connect(self._close_form)
        self._editing = card(self._heading, self._form)
        self._editing.hide()
        lines = column(label(tr("Models"), "title"), self._overview, self._editing, None, spacing=12)
        self.setLayout(column(Scroll(lines)))
        self.setFocusProxy(self._default)

    def refresh(self) -> None:
        self.daemon.fetch(ListModels(), self._show)

    def outdated_by(self, event: Event) -> bool:
        ended = isinstance(event, TaskChanged) and event.task.state in ENDED
        return ended or (isinstance(event, Changed) and event.what in ("settings", "account"))

    def _show(self, models: ModelList) -> None:
        self._costs.show_models(models)
        if models == self._shown:
            return
        self._shown, providers = models, {each.name: each for each in models.providers}
        builtin = ["builtin"] * models.builtin_allowed
        self._default.clear()
        for name in [*providers, *builtin, *["auto"] * (bool(providers) or models.default == "auto")]:
            words = tr("Auto: the cheapest model that does the task well") if name == "auto" else MODELS.get(name, name)
            self._default.addItem(words, name)
        self._default.setCurrentIndex(self._default.findData(models.default))
        clear(self._rows)
        for name in dict.fromkeys([*models.order, *providers, *builtin]):
            self._rows.addWidget(self._row(models, name, providers.get(name)))

    def _row(self, models: ModelList, name: str, provider: Provider | None) -> QWidget:
        order, title = models.order, MODELS.get(name, name)
        tick = styled(QCheckBox(), "", tr("{title} may step in", title=title))
        tick.setChecked(name in order)
        tick.clicked.connect(lambda on: self._order([*order, name] if on else [it for it in order if it != name]))
        at = order.index(name) if name in order else 0
        raised = [*order[: at - 1], name, *order[at - 1 : at], *order[at + 1 :]]
        buttons: list[QWidget] = (
            [icon_button("up", tr("Try {title} earlier", title=title), partial(self._order, raised))] if at else []
        )
        about = models.builtin_reason or tr(
            "{builtin_name}. It is downloaded when it is first needed.", builtin_name=models.builtin_name
        )
        locks: list[QWidget] = []
        if provider and provider.by_company:
            about, locks = provider.about, [Lock()]
            enter = button(tr("Enter the key"), partial(ask_for_key, self, self.daemon, name))
            buttons.append(styled(enter, "", tr("Enter the key for {name}", name=name)))
        elif provider:
            about, remove = provider.about, partial(self.daemon.call, RemoveModel(name=name))
            question = tr("Remove {name}?\n\nIts key goes with it.", name=name)
            buttons += [
                styled(button(tr("Edit"), partial(self._edit, provider)), "", tr("Edit {name}", name=name)),
                styled(
                    button(tr("Remove"), partial(confirm, self, question, tr("Remove"), remove)),
                    "",
                    tr("Remove {name}", name=name),
                ),
            ]
        line = row(tick, column(Line(title, "strong"), label(about, "small"), *locks, spacing=0), *buttons, spacing=6)
        line.setStretch(1, 1)
        return frame(line)

    def _order(self, names: list[str]) -> None:
        self._shown = None
        self.daemon.call(OrderModels(names=names))

    def _edit(self, provider: Provider | None) -> None:
        self._heading.setText(provider.name if provider else tr("Connect a provider"))
        self._overview.hide()
        self._editing.show()
        self._form.edit(provider)

    def _close_form(self) -> None:
        self._editing.hide()
        self._overview.show()
        self.setFocus()
        self.refresh()
