"""`deskhand team board` and `deskhand team item`, on the own tracker."""

import getpass
import sqlite3
from contextlib import closing

from app.protocol.items import AddItem, GetBoard, NewItem
from tests.support.team import Team


def test_a_person_keeps_items_with_nothing_set_up(deskhand, model):
    team = Team(deskhand, model)

    def run(*words, **options):
        done = deskhand.run("team", *words, **options)
        return (done.stdout + done.stderr).strip()

    assert "deskhand team item add" in run("board")
    assert run("item", "add", "  Order\ttoner ") == "Added DH-1. Backlog, for nobody."
    added = run(
        "item", "add", "订会议室", "--to", "Ana  Ruiz", "--description", "-", input="\ufeffOne\r\n\x1b[2JTwo\r\n"
    )
    assert added == "Added DH-2. To do, for the person Ana Ruiz."
    changed = run("item", "change", "ｄｈ－１", "--to", "ana ruiz", "--status", "In progress")
    assert changed == "Changed DH-1. In progress, for the person Ana Ruiz."
    run("item", "comment", "#2", "Room 4\nis free")
    shown = deskhand.json("team", "item", "show", "2")
    assert (shown["item"]["description"], shown["item"]["started"]) == ("One\n[2JTwo", None)
    assert f"{getpass.getuser()}:\n  Room 4\n  is free" in run("item", "show", "DH-2")
    assert run("board").splitlines() == [
        "DH-2  To do        Ana Ruiz  订会议室",
        "DH-1  In progress  Ana Ruiz  Order toner",
    ]
    assert run("board", "--search", "TONER ana") == "DH-1  In progress  Ana Ruiz  Order toner"
    assert run("board", "--status", "done") == run("board", "--search", "%") == "No item matches."

    team.agent("Scout")
    assert "Do you mean Scout (agent)?" in run("item", "add", "Count", "--to", "Scuot", status=1)
    assert "There are: Scout" in run("item", "add", "Count", "--agent", "Ana Ruiz", status=1)
    assert "for the person Scott" in run("item", "add", "Count", "--person", "Scott")
    assert "for the person Ana Ruiz" in run("item", "change", "DH-3", "--to", "ana")
    assert "for the person Ana Li" in run("item", "change", "DH-3", "--to", "Ana Li (person)")
    assert "can mean: Ana Li (person), Ana Ruiz (person)" in run("item", "change", "DH-3", "--to", "Ana", status=1)
    assert f"for the person {getpass.getuser()}" in run("item", "change", "DH-3", "--to", "me")
    assert "for nobody" in run("item", "change", "DH-3", "--to", "nobody")
    assert "There is no item DH-9." in run("item", "comment", "DH-9", "Hello", status=1)
    assert "Say what to change" in run("item", "change", "DH-3", status=1)
    assert "a status is backlog" in run("item", "change", "DH-3", "--status", "later", status=2)
    run("item", "change", "DH-3", "--to", "scout")
    assert team.reaches(team.tracker.item("DH-3").item, "done").comments[-1].author == "Scout"

    twice = AddItem(item=NewItem(title="Clicked twice"), key="click")
    assert deskhand.call(twice).label == deskhand.call(twice).label == "DH-4"
    records = [each for each in deskhand.audit() if each["tool"] == "change_item"]
    assert (records[0]["approved_by"], records[0]["arguments"]["item"]) == ("own command", "DH-1")


def test_five_thousand_items_are_watched_and_shown_and_stay_their_owners(deskhand, model):
    team = Team(deskhand, model, settings="[team.stalls]\non = false\n")
    team.add("Item", team.tracker.people()[0], description="word " * 400)
    with closing(sqlite3.connect(deskhand.paths.database, timeout=30)) as database, database:
        kept = ", ".join(
            name for (name,) in database.execute("SELECT name FROM pragma_table_info('items') WHERE cid > 2")
        )
        database.execute(
            "WITH RECURSIVE more(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM more WHERE n < 5001)"
            f" INSERT INTO items SELECT 'id' || n, iif(n = 5001, 'another', owner), n, {kept} FROM more, items"
        )

    assert len(team.tracker.pulses()) == 5000
    todo = deskhand.call(GetBoard()).columns[1]
    assert (todo.total, len(todo.items), len(todo.items[0].description)) == (5000, 50, 300)
    assert "… and 4998 more" in deskhand.run("team", "board", "--most", 2).stdout
    for name in ("id5001", "DH-5001"):
        assert "There is no item" in deskhand.run("team", "item", "show", name, status=1).stderr
