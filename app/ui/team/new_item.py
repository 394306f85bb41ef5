"""The form for a new item."""

from uuid import uuid4

from app.base.language import tr
from app.base.problem import Problem
from app.protocol.items import AddItem, Board, GetBoard, Item, NewItem
from app.ui.growing import Growing
from app.ui.team.fields import Whom, line, titled
from app.ui.team.team import Team
from app.ui.team.views import Sheet
from app.ui.team.words import named
from app.ui.widgets import card

ASSIGNING = tr("An agent starts on it at once. With nobody, it waits in the backlog.")


class NewItemSheet(Sheet):
    def __init__(self, team: Team) -> None:
        super().__init__(team, tr("New item"))
        self._tried: AddItem | None = None
        self.first = self._title = line(tr("Title"), tr("What is to be done?"), enter=self._submit)
        self._text = Growing("", tr("Description"), tr("What whoever does it must know"), lines=5)
        self._whom = Whom(tr("Assignee"))
        fields = titled(tr("Title"), self._title), titled(tr("Description"), self._text)
        self.lay_out(
            card(*fields, titled(tr("Assignee"), self._whom, about=ASSIGNING)),
            foot=self.answers(tr("Add"), self._submit),
        )

    @property
    def begun(self) -> bool:
        return bool(self._title.text() or self._text.toPlainText())

    def refresh(self) -> None:
        self.loading.load(GetBoard(most=1), tr("Looking for agents and people"), self._offer)

    def _offer(self, board: Board) -> None:
        self._whom.offer(board.assignees, None, typed=board.own)

    def _submit(self) -> None:
        if not (title := self._title.text().strip()):
            self.refuse(tr("Write a title first."), self._title)
            return
        try:
            item = NewItem(title=title, description=self._text.toPlainText().strip(), assignee=self._whom.assignee)
        except Problem as problem:
            self.doing.tell(str(problem), "error")
            return
        if not self._tried or self._tried.item != item:
            self._tried = AddItem(item=item, key=uuid4().hex)
        self.doing.do(self._tried, tr("Adding it"), self._added)

    def _added(self, item: Item) -> None:
        if item.assignee.kind == "nobody":
            self.finish(tr("Added {item} to the backlog.", item=item.label))
        else:
            self.finish(tr("Added {item} for {name}.", item=item.label, name=named(item.assignee)))
