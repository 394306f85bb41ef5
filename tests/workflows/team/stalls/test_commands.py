from app.protocol.items import Assignee
from app.protocol.staff import Position, SaveAgent


def test_a_stall_is_followed_and_its_rules_are_set_from_the_command_line(own):
    def run(*words, **options):
        return own.deskhand.run("team", "stall", *words, **options)

    ada = own.agent("Ada", "nothing")
    own.deskhand.call(SaveAgent(id=ada.id, position=Position(name="Ada", lead=Assignee(kind="person", name="梅"))))
    item = own.stranded("清点椅子", ada)
    listed = run()
    assert listed.stdout == "Nothing has stalled.\n" and "is off" in listed.stderr
    refusal = run("rules", "--misses", 0, status=1).stderr
    assert refusal == "misses: Input should be greater than or equal to 1.\n"

    own.watch(on=False)
    assert (
        "After 1 call in vain the item goes" in run("rules", "--watch", "on", "--misses", 1, "--reassign", "on").stdout
    )
    own.notes(item, "called"), own.rests(item)
    assert "DH-1  needs you  Ada  清点椅子" in run("sweep").stdout

    lines = run("show", "dh1").stdout.splitlines()
    assert lines[-1].endswith("It was given to the lead, 梅.") and len(lines) == 6
    assert own.full(item).item.assignee.name == "梅" and len(own.told()) == 1
    assert own.sweep().counts == {"escalated": 1}
    own.change(item, comment="I have it.")
    own.sweep()
    assert own.deskhand.json("team", "stall", "list")["counts"] == {"over": 1}
    assert "no item DH-7" in run("show", "DH-7", status=1).stderr
