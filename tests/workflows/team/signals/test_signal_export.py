"""`deskhand team signals --export`, on exports as Slack writes them and people unpack them."""

import json
import re
import shutil
from types import SimpleNamespace

import pytest

from app.agent.guard import Guard
from app.protocol.signals import GetSignals, ReadSignals
from app.protocol.tasks import GetTask
from app.workflows.team.signals import export, folder
from tests.support.patterns import convention, messages_in, noticing
from tests.support.slack import member
from tests.support.waiting import until

USERS = [member("U01", "mei", "Mei Lin"), member("U02", "wang", "王芳"), member("U08", "builds", "Builds", is_bot=True)]


def line(number, text, user="U01", **more):
    return {"type": "message", "user": user, "text": text, "ts": ts(number), **more}


def ts(number):
    return f"{1798700000 + 60 * number}.000100"


BROADCAST = line(3, "walrus three, for everyone", subtype="thread_broadcast", thread_ts=ts(1))
FILES = {
    "users.json": USERS,
    "channels.json": [{"id": "C01", "name": "general"}],
    "integration_logs.json": [{"user_id": "U01", "change_type": "added"}],
    "general/canvas_in_the_conversation.json": [line(0, "noise of a canvas")],
    "general/2026-12-31.json": [
        line(1, "*Always* ask <@U02> or Mei about the walrus &amp; tests", thread_ts=ts(1), reply_count=2),
        line(2, "walrus two, 请王芳先写测试", "U02", thread_ts=ts(1), edited={"user": "U02", "ts": ts(9)}),
        BROADCAST,
        line(4, "noise before an edit"),
        line(5, "noise that was taken back"),
        {"type": "message", "subtype": "file_share", "user": "U02", "ts": ts(6), "files": [{"name": "noise.pdf"}]},
        line(7, "noise of a bot user", "U08"),
        line(8, "noise of Slackbot", "USLACKBOT"),
        line(9, "noise of an app", bot_id="B01"),
        line(10, "noise of a workflow", bot_profile={"id": "B02"}),
        line(11, "noise of a join", subtype="channel_join"),
        line(12, "noise of a deleted one", "USLACKBOT", subtype="tombstone", hidden=True),
        line(13, "noise of a huddle", subtype="huddle_thread"),
        None,
    ],
    "general/2027-01-01.json": [
        BROADCAST,
        line(21, "walrus four as edited", subtype="message_changed", original_ts=ts(4), previous={"text": "noise"}),
        line(20, "noise of a first edit", subtype="message_changed", original={"ts": ts(4), "text": "noise"}),
        line(22, "", subtype="message_deleted", original_ts=ts(5)),
    ],
    "预算/2027-01-01.json": [line(1, "walrus of Tove here", "U77", user_profile={"real_name": "Tove Ek"})],
    "D0123ABCD/2027-01-01.json": [line(30, "noise of a direct message")],
    "mpdm-mei--wang--tove-1/2027-01-01.json": [line(31, "noise of a group message")],
}
BY_PEOPLE = 7


def unpack(deskhand, name, encoding="utf-8"):
    for path, value in FILES.items():
        deskhand.file(f"{name}/{path}", json.dumps(value, indent=4, ensure_ascii=False).encode(encoding))
    return deskhand.files / name


def read(deskhand, path, **options):
    task = deskhand.wait(deskhand.call(ReadSignals(export=str(path), **options)))
    return deskhand.call(GetSignals(task=task.id)) if task.state == "done" else task.error


def test_an_export_gives_its_peoples_messages_however_it_was_unpacked_and_leaves_none_behind(deskhand, model):
    answer = noticing(convention("Questions come before the work.", "Always ask"))
    model.otherwise = lambda asked: f"{messages_in(asked)}\n{answer(asked)}"  # a model may repeat what it has read
    clean = unpack(deskhand, "export")
    found = deskhand.json("team", "signals", "--export", "export")
    profile, shown = found["profile"], messages_in(model.requests[0])
    assert found["messages_used"] == BY_PEOPLE and "Conversations left out: 2" in found["answer"]
    assert [each["text"] for each in profile["conventions"]] == ["Questions come before the work."]
    assert [*profile] == ["conventions", "priorities", "requests", "hours"]
    assert [*profile["hours"]] == ["text", "own", "zone"]
    assert deskhand.call(GetTask(id=found["review"])).state == "waiting"
    assert shown.count("walrus") == 5 and "walrus & tests" in shown and "four as edited" in shown
    assert not re.search(r"noise|Mei|王芳|Tove|U02|\*", shown)
    assert not re.search(rb"walrus|noise", deskhand.stored_bytes())
    (record,) = (each for each in deskhand.audit() if each["tool"] == "read_slack_export")
    assert (record["arguments"], record["approved_by"]) == ({"path": str(clean)}, "own command")

    wrapped = unpack(deskhand, "Downloads/Our Slack export Jan 1 2027", "utf-8-sig")
    deskhand.file("Downloads/__MACOSX/general/2026-12-31.json", b"\0\5\26\7")
    deskhand.file(wrapped / "general/._2026-12-31.json", b"\0\5\26\7")
    shutil.copy(wrapped / "general/2026-12-31.json", wrapped / "general/2026-12-31 (1).json")
    again = read(deskhand, wrapped.parent)
    assert (again.messages_used, again.notes) == (BY_PEOPLE, found["notes"])
    assert messages_in(model.requests[-1]) == shown
    assert again.profile.model_dump(mode="json")["conventions"] == profile["conventions"]
    assert read(deskhand, clean / "general").messages_used == BY_PEOPLE - 1

    deskhand.file(clean / "general/2026-12-30.json", '[\n{"type": "message", "text": "cut o')
    assert (
        "Left out: general/2026-12-30.json is broken at line 2"
        in deskhand.run("team", "signals", "--export", clean).stdout
    )
    deskhand.file(clean / "users.json", "")
    assert read(deskhand, clean) == "users.json is broken at line 1. Unpack the export again."
    (clean / "users.json").unlink()
    assert any("no users.json" in each for each in read(deskhand, clean).notes)

    packed = deskhand.file("packed/export.zip", b"PK")
    assert "export.zip is still packed" in deskhand.json("team", "signals", "--export", packed, status=1)["error"]
    assert "export.zip is still packed" in read(deskhand, packed.parent)
    assert "holds no Slack export" in read(deskhand, deskhand.file("other/package.json", "{}").parent)
    assert "None of the export's days" in read(deskhand, deskhand.file("bad/a/2027-01-01.json", "{}").parent)
    assert read(deskhand, deskhand.file("quiet/users.json", "[]").parent).messages_used == 0
    with deskhand.file("huge/a/2027-01-01.json", "").open("r+b") as file:
        file.truncate((folder.LARGEST_FILE_MB + 1) * 2**20)
    assert "a/2027-01-01.json has 65 MB" in read(deskhand, deskhand.files / "huge")
    assert "Deskhand's own data" in deskhand.run("team", "signals", "--export", deskhand.home, status=1).stderr
    assert deskhand.audit()[-1]["outcome"] == "denied"


@pytest.mark.anyio
@pytest.mark.parametrize(
    "names",
    [
        ["2027-01-01.json", "2027-01-02.JSON"],
        ["a/20270101.json", "a/Copy of 2027_01_02.json"],
        ["a/2027-01-01.json", "b/messages.json"],
        ["general.json", "random.json"],
    ],
)
async def test_files_of_any_name_are_read_without_the_lists_of_users_and_channels(tmp_path, names):
    for at, name in enumerate(names):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(json.dumps([{"user": "U01", "text": name, "ts": 1798700000 + at}]))
    heard = await export.read_export(SimpleNamespace(progress=lambda *_: None), folder.Folder(tmp_path, Guard([])))
    assert sorted(each.text for each in heard.messages) == names


def test_what_is_closed_or_local_only_stays_unread_and_a_changed_export_is_read_anew_after_a_kill(deskhand, model):
    model.otherwise = noticing()
    path = unpack(deskhand, "export")
    (path / "general/2026-01-01.json").symlink_to(deskhand.file(".ssh/keys.json", json.dumps([line(40, "noise key")])))
    deskhand.run("local-only", "add", path / "预算")
    model.held()
    task = deskhand.call(ReadSignals(export=str(path)))
    until(lambda: model.requests)
    deskhand.file(path / "general/2027-01-02.json", json.dumps([line(50, "walrus of the last day")]))
    deskhand.kill_daemon()
    signals = deskhand.call(GetSignals(task=deskhand.wait(task).id))
    assert signals.messages_used == BY_PEOPLE and "closed to Deskhand: 2 files" in signals.notes[1]
    assert "last day" in model.shown() and not re.search("noise|walrus of .* here", model.shown())


@pytest.mark.anyio
async def test_of_a_big_export_all_is_counted_and_the_newest_are_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(export, "MOST_KEPT", 25)
    monkeypatch.setattr(export, "REMEMBERED", 30)
    for channel, day in ((channel, day) for channel in "ab" for day in range(1, 10)):
        (tmp_path / channel).mkdir(exist_ok=True)
        lines = [line(10 * day + at, f"day {day}") for at in range(11)]  # the last stands in the next day too
        (tmp_path / channel / f"2027-01-0{day}.json").write_text(json.dumps(lines))
    run = SimpleNamespace(progress=lambda *_: None)
    heard = await export.read_export(run, folder.Folder(tmp_path, Guard([])))
    assert heard.count == 2 * 91 and "the newest 25 were" in heard.all_notes[-1]
    assert {each.text for each in heard.messages} == {"day 8", "day 9"}
