"""The form for a new item."""

from uuid import uuid4

from app.base.problem import Problem
from app.protocol.items import AddItem, Board, GetBoard, Item, NewItem
from app.ui.growing import Growing
from app.ui.team.fields import Whom, line, titled
from app.ui.team.team import Team
from app.ui.team.views import Sheet
from app.ui.team.words import named
from app.ui.widgets import card

ASSIGNING = "An agent starts on it at once. With nobody, it waits in the backlog."


class NewItemSheet(Sheet):
    def __init__(self, team: Team) -> None:
        super().__init__(team, "New item")
        self._tried: AddItem | None = None
        self.first = self._title = line("Title", "What is to be done?", enter=self._submit)
        self._text = Growing("", "Description", "What whoever does it must know", lines=5)
        self._whom = Whom("Assignee")
        fields = titled("Title", self._title), titled("Description", self._text)
        self.lay_out(
            card(*fields, titled("Assignee", self._whom, about=ASSIGNING)), foot=self.answers("Add", self._submit)
        )

    @property
    def begun(self) -> bool:
        return bool(self._title.text() or self._text.toPlainText())

    def refresh(self) -> None:
        self.loading.load(GetBoard(most=1), "Looking for agents and people", self._offer)

    def _offer(self, board: Board) -> None:
        self._whom.offer(board.assignees, None, typed=board.own)

    def _submit(self) -> None:
        if not (title := self._title.text().strip()):
            self.refuse("Write a title first.", self._title)
            return
        try:
            item = NewItem(title=title, description=self._text.toPlainText().strip(), assignee=self._whom.assignee)
        except Problem as problem:
            self.doing.tell(str(problem), "error")
            return
        if not self._tried or self._tried.item != item:
            self._tried = AddItem(item=item, key=uuid4().hex)
        self.doing.do(self._tried, "Adding it", self._added)

    def _added(self, item: Item) -> None:
        place = "to the backlog" if item.assignee.kind == "nobody" else f"for {named(item.assignee)}"
        self.finish(f"Added {item.label} {place}.")
