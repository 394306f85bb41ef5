import pytest

from app.protocol.items import AddItem, Assignee, Change, ChangeItem, GetItem, NewItem
from app.protocol.staff import ListAgents, Position, SaveAgent
from app.protocol.tasks import GetTask
from tests.support.waiting import until


class Office:
    """Agents and items of one installation. A run asks the model for its answer, and then for a verdict."""

    def __init__(self, deskhand, model):
        self.deskhand, self.model = deskhand, model

    def hire(self, name, **position):
        return self.deskhand.call(SaveAgent(position=Position(name=name, **position)))

    def agent(self, name):
        return next(each for each in self.deskhand.call(ListAgents()) if each.name == name)

    def edit(self, called, **changes):
        old = self.agent(called)
        return self.deskhand.call(SaveAgent(id=old.id, position=Position(**{**dict(old), **changes})))

    def assign(self, title, name, **more):
        return self.deskhand.call(AddItem(item=NewItem(title=title, assignee=to(name), **more)))

    def change(self, item, **change):
        return self.deskhand.call(ChangeItem(id=item.id, change=Change(**change)))

    def look(self, item):
        return self.deskhand.call(GetItem(id=item.id))

    def reaches(self, item, *states):
        """Gives the item once its runs are in these states."""

        def reached():
            found = self.look(item)
            return found if tuple(each.state for each in found.attempts) == states else None

        return until(reached, what=states)

    def task(self, item):
        return self.deskhand.call(GetTask(id=self.look(item).attempts[-1].id))

    def asked(self, times):
        until(lambda: len(self.model.requests) >= times)


def to(name):
    return Assignee(kind="agent", name=name)


@pytest.fixture
def office(deskhand, model):
    return Office(deskhand, model)
