import wave
from datetime import date
from types import SimpleNamespace

import docx
import pytest

from app.base.settings import Settings
from app.documents.reader import Reader
from app.documents.transcripts import parse
from app.protocol.conversations import Attachment
from app.protocol.meetings import GetMinutes, MakeMinutes
from app.workflows.meetings.files import is_meeting
from tests.support.minutes import action, taking_minutes
from tests.support.pdf import pdf
from tests.support.samples import SAMPLES, needs_samples

TALK = [
    ("王芳", "我们先说报价的事，客户那边已经催了两次了。"),
    ("Ann Lee", "OK, I'll send *all* of a_b [v2] by Friday."),
]
TENCENT = "".join(f"{name}(00:00:0{at}): {text}\r\n\r\n" for at, (name, text) in enumerate(TALK))


@pytest.fixture(scope="module")
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="module")
async def ground(anyio_backend):
    """Its reader cannot transcribe."""
    reader = Reader(Settings)
    yield SimpleNamespace(reader=reader)
    await reader.close()


def sound(path, seconds):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 1, 1000, 0, "NONE", ""))
        file.writeframes(bytes(1000 * seconds))


@pytest.mark.anyio
async def test_a_transcript_is_the_same_however_it_was_saved(ground, tmp_path):
    for encoding in ("utf-8-sig", "utf-16", "gbk"):
        (tmp_path / f"{encoding}.txt").write_bytes(TENCENT.encode(encoding))
    teams, table = docx.Document(), docx.Document()
    rows = table.add_table(0, 3)
    for at, (name, text) in enumerate(TALK):
        paragraph = teams.add_paragraph("\n")
        paragraph.add_run(f"{name}   ").bold = True
        paragraph.add_run(f"0:0{at}\n{text}")
        for cell, words in zip(rows.add_row().cells, (f"00:00:0{at}", name, text), strict=True):
            cell.text = words
    teams.save(tmp_path / "teams.docx")
    table.save(tmp_path / "table.docx")
    for path in tmp_path.iterdir():
        lines = parse(await ground.reader.read(path)).lines
        assert [(line.seconds, line.speaker, line.text) for line in lines] == [(0, *TALK[0]), (1, *TALK[1])], path.name
        assert await is_meeting(ground, path), path.name


@pytest.mark.anyio
async def test_a_long_recording_is_a_meeting_and_other_files_are_none(ground, tmp_path):
    sound(tmp_path / "call.wav", 600)
    sound(tmp_path / "note.wav", 40)
    talk = pdf("Ann: Shall we start?\nTom: Yes, I will.\nAnn: Thanks.")
    files = {"Sync transcript.pdf": talk, "play.pdf": talk, "chat.log": TENCENT.encode()}
    for name, data in (files | {"broken.docx": b"PK\3\4", "broken.mp3": b"no", "empty.txt": b""}).items():
        (tmp_path / name).write_bytes(data)
    paths = [*tmp_path.iterdir(), tmp_path, tmp_path / "gone.txt"]
    assert {path.name for path in paths if await is_meeting(ground, path)} == {"call.wav", "Sync transcript.pdf"}


@needs_samples
@pytest.mark.anyio
async def test_real_exports_of_teams_are_read(ground):
    folder = SAMPLES / "meetings" / "exports"
    word, captions = [parse(await ground.reader.read(folder / name)) for name in ("teams.docx", "teams.vtt")]
    assert [(line.speaker, line.text) for line in word.lines[:2]] == [
        ("Some Body", "OK. Yeah."),
        ("James Bond", "Umm."),
    ]
    assert [each.name for each in captions.participants] == ["Speaker A", "Speaker B"]
    assert captions.lines[0].text == "OK, I think now we should be recording properly."


def test_the_zone_the_day_and_the_listeners_that_the_person_gives_count(deskhand, model):
    quote = "Bo will send the prices by tomorrow."
    model.otherwise = taking_minutes(actions=[action("Send the prices", quote, "Bo Chen", "by tomorrow")])
    text = f"WEBVTT\n\n1\n00:00:01.000 --> 00:00:03.000\nAnn Lee: {quote}\n"
    zoom = deskhand.file("GMT20270105-233000_Recording.transcript.vtt", text)

    def run(file, **more):
        return deskhand.wait(deskhand.call(MakeMinutes(attachments=[Attachment.of(file)], **more)))

    def taken(**more):
        [item] = deskhand.call(GetMinutes(id=run(zoom, **more).id)).actions
        return item.owner, item.due

    assert taken(zone="Asia/Shanghai", participants=["Bo Chen"]) == ("Bo Chen", date(2027, 1, 7))
    assert taken(zone="America/New_York") == (None, date(2027, 1, 6))
    assert taken(held=date(2027, 2, 1)) == (None, date(2027, 2, 2))
    assert "too long for one meeting" in run(deskhand.file("huge.txt", "a" * 12_000_001)).model_dump_json()
