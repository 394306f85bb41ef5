"""Tasks in a project on a team's server: a reader, a conversation that is local only, and an outage."""

import asyncio

from app.protocol.conversations import Ask
from app.protocol.projects import SetMember
from app.protocol.tasks import GetTask
from tests.support.model import call, calls
from tests.support.waiting import until

TABLE = "Item,Amount\n" + "Anchor,2\n" * 150_000


def test_a_task_waits_out_an_outage_and_keeps_what_it_may_not_save(with_keyring, model, share, team_forge, company):
    deskhand, write = with_keyring, call("write_file", path="new.md", content="New")
    settings = company.settings + f'[projects]\nforges = ["{team_forge.url}"]\n'
    deskhand.configure(settings)
    company.sign_in(deskhand, "alice")
    project = share(deskhand, "Launch", {"costs.csv": TABLE}, forge=team_forge.url, settings=settings)

    model.script(call("read_file", path="costs.csv"))
    assert project.ask(local_only=True).state == "done"
    assert "asks the project's server for nothing" in model.results[0]

    team_forge.replicas[0].kill()
    model.script(calls(write, call("read_file", path="costs.csv")))
    task = deskhand.call(Ask(text="Offline", project="Launch"))
    until(lambda: deskhand.call(GetTask(id=task.id)).wake_at)
    assert "could not be fetched" in model.results[1]
    deskhand.kill_daemon()
    team_forge.start()
    assert deskhand.wait(task).answer == "Done."
    assert [(each.person, each.agent) for each in project.history()[:-1]] == [("alice@example.com", "Chat")]

    async def sign_in():
        await team_forge.forge("bob").me()
        await team_forge.close_clients()

    asyncio.run(sign_in())
    deskhand.call(SetMember(project=project.id, login="bob@example.com", role="owner"))
    deskhand.call(SetMember(project=project.id, login="alice@example.com", role="reader"))
    model.script(call("write_file", path="mine.md", content="Mine"))
    task = project.ask()
    assert "may only read" in task.answer and [card.read_text() for card in project.cards(task)] == ["Mine"]
    assert len(project.history()) == 2 and "save_project" not in str(model.requests[-1]["tools"])
