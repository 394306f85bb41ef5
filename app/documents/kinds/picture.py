"""Picture files, and the pictures within documents."""

import io
import re
from typing import TYPE_CHECKING

from app.base.language import tr
from app.base.problem import Problem
from app.documents import layout
from app.documents.formats import PICTURE
from app.documents.reading import Reading, places
from app.documents.refusals import MOST_PIXELS, MOST_SCANNED_PAGES, limit

if TYPE_CHECKING:
    from PIL.Image import Image

CAPTION = 100
"""With fewer characters than this, a slide or document is taken to say what it says in its pictures."""


def read(data: bytes, reading: Reading) -> None:
    picture = open_picture(data)
    count = getattr(picture, "n_frames", 1) if picture.format == "TIFF" else 1
    if not reading.ocr:
        reading.skip_ocr(places("page", range(1, count + 1)) if count > 1 else tr("this picture"))
        return
    limit(count, MOST_SCANNED_PAGES, tr("scanned pages"))
    if count == 1:
        reading.report(tr("Recognising text"), None)
        if reading.wants_picture:
            from app.documents.likeness import likeness

            reading.picture = likeness(picture)
        reading.add(reading.recognise(picture))
        if picture.format != "MPO" and getattr(picture, "is_animated", False):
            reading.notes.append(tr("Only the first frame of the animation was read."))
        return
    blank = []
    for number in range(1, count + 1):
        reading.report(tr("Recognising page {number} of {count}", number=number, count=count), (number - 1) / count)
        picture.seek(number - 1)
        limit(picture.width * picture.height, MOST_PIXELS, tr("pixels"))
        text = reading.recognise(picture, scan=True)
        reading.add(text, "page", number)
        if not text:
            blank.append(number)
    if blank:
        reading.notes.append(tr("No text was recognised on {value}.", value=places("page", blank)))


def open_picture(data: bytes) -> "Image":
    from PIL import Image

    if data[4:8] == b"ftyp":  # as phones save photos
        from pi_heif import register_heif_opener

        register_heif_opener()
    Image.MAX_IMAGE_PIXELS = None  # our own limit follows, with its own message
    if not PICTURE.match(data):  # Pillow would hand some other formats to outside programs
        raise ValueError("not a picture")
    picture = Image.open(io.BytesIO(data))
    limit(picture.width * picture.height, MOST_PIXELS, tr("pixels"))
    return picture


class Pictures:
    """Recognises a document's pictures where they stand in for its text, and notes the others."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._unread: list[int] = []
        self._wanted: list[int] = []
        self._known: dict[int, str] = {}

    def beside(self, text: str, pictures: list[bytes], slide: int = 0) -> str:
        """Gives `text`, with that of the pictures if it has next to none."""
        if not pictures:
            return text
        if len(re.sub(r"\[Picture: .*\]|\s", "", text)) >= CAPTION:
            self._unread.append(slide)
            return text
        if not self._reading.ocr:
            self._wanted.append(slide)
            return text
        limit(len(self._known) + len(pictures), MOST_SCANNED_PAGES, tr("pictures to recognise"))
        return layout.lines([text, *(self._recognise(picture, slide) for picture in dict.fromkeys(pictures))])

    def note(self) -> None:
        if self._unread:
            self._reading.notes.append(tr("Pictures{unread} were not read.", unread=self._on(self._unread)))
        if self._wanted:
            self._reading.skip_ocr(tr("the pictures{wanted}", wanted=self._on(self._wanted)))

    def _recognise(self, data: bytes, slide: int) -> str:
        self._reading.report(tr("Recognising text in a picture"), None)
        try:
            if hash(data) not in self._known:
                self._known[hash(data)] = self._reading.recognise(open_picture(data))
        except Problem as problem:
            self._unread.append(slide)
            if str(problem) not in self._reading.notes:
                self._reading.notes.append(str(problem))
        except (OSError, ValueError):  # a drawing, or a broken picture
            self._unread.append(slide)
        return self._known.get(hash(data), "")

    @staticmethod
    def _on(slides: list[int]) -> str:
        return tr(" on {value}", value=places("slide", slides)) if all(slides) else ""
