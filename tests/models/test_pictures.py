import base64
import io
import json
import re

from PIL import Image, ImageDraw, ImageFont

from app.protocol.conversations import Ask, Attachment, GetTranscript
from app.protocol.documents import PreparePicture


def photo(text="Invoice 4711", size=(4000, 1000)):
    image, made, exif = Image.new("RGB", size, "white"), io.BytesIO(), Image.Exif()
    ImageDraw.Draw(image).text((100, 100), text, "black", ImageFont.load_default(120))
    exif[0x010F] = "A camera's name"
    image.save(made, "JPEG", exif=exif)
    return made.getvalue()


def pictures_in(server):
    return [base64.b64decode(it) for it in re.findall(r"base64,([^\"]+)", json.dumps(server.requests[-1]))]


def test_a_dropped_picture_reaches_a_model_that_sees_and_the_others_get_its_text(deskhand, office):
    seeing, blind = office(seeing={"vision": True}, blind={})
    task = deskhand.ask("Which number?", [deskhand.file("scan.jpg", photo())])
    [sent] = pictures_in(seeing)
    assert max(Image.open(io.BytesIO(sent)).size) <= 2000 and b"camera" not in sent
    assert any(
        it.message.pictures[0].thumbnail
        for it in deskhand.call(GetTranscript(id=task.conversation)).entries
        if it.message.pictures
    )
    deskhand.ask("Again?", conversation=task.conversation, model="blind")
    assert not pictures_in(blind) and "Invoice 4711" in blind.shown()


def test_a_capture_without_text_is_seen_and_goes_with_its_conversation(deskhand, office):
    seeing, blind = office(seeing={"vision": True}, blind={})
    picture = deskhand.call(PreparePicture(image=photo("", (300, 200))))
    ask = Ask(text="What is this?", attachments=[Attachment(kind="text", name="Capture", picture=picture)])
    task = deskhand.wait(deskhand.call(ask))
    assert pictures_in(seeing) == [picture.data]
    deskhand.ask("Again?", conversation=task.conversation, model="blind")
    assert "Only a model that can see" in blind.shown()
    deskhand.run("conversation", "delete", task.conversation)
    deskhand.disconnect()
    deskhand.run("stop")
    assert picture.data not in deskhand.stored_bytes()
