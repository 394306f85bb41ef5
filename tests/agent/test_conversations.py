import sqlite3

from app.protocol.conversations import Ask, DeleteConversation, ListConversations, RenameConversation
from app.protocol.tasks import ListTasks
from tests.support.model import call
from tests.support.waiting import until


def titles(deskhand, search=""):
    return [each.title for each in deskhand.call(ListConversations(search=search))]


def test_search_finds_titles_and_messages_in_any_script_and_case(deskhand, model):
    model.script("Die GRÖSSE ist 100%.", "预算是三十万元")
    first = deskhand.ask("About sizes")
    deskhand.ask("About money")
    deskhand.call(RenameConversation(id=first.conversation, title="Čačak office"))
    assert titles(deskhand) == ["About money", "Čačak office"]
    assert titles(deskhand, "größe") == titles(deskhand, "čačak sizes") == titles(deskhand, "%") == ["Čačak office"]
    assert titles(deskhand, "预算") == ["About money"]
    assert titles(deskhand, "' OR 1=1 --") == []


def test_delete_leaves_no_byte_of_the_conversation_and_stops_its_work(deskhand, model):
    kept = deskhand.ask("Keep KEPTWORD")
    file = deskhand.file("a.txt", "FILEWORD " * 1500)
    model.script(call("write_file", path="a.txt", content="new"), "ANSWERWORD " * 2000)
    task = deskhand.ask("QUESTIONWORD", files=[file], folder=str(deskhand.files))
    (deskhand.home / "backups").mkdir()
    with sqlite3.connect(deskhand.paths.database) as live:
        live.backup(sqlite3.connect(deskhand.home / "backups/version-1.db"))
    live.close()
    model.held("DRAFTWORD")
    deskhand.call(Ask(text="More", conversation=task.conversation))
    until(lambda: len(model.requests) == 4)

    deskhand.call(DeleteConversation(id=task.conversation))
    stored = deskhand.stored_bytes().upper()
    assert [word for word in (b"QUESTIONWORD", b"FILEWORD", b"ANSWERWORD", b"DRAFTWORD") if word in stored] == []
    assert b"KEPTWORD" in stored and [each.id for each in deskhand.call(ListTasks())] == [kept.id]
    assert file.read_text() == "new" and deskhand.json("audit", "verify")["ok"]
