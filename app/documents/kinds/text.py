"""Plain text of any kind. CSV is given as written, since guessing its dialect could only lose something."""

from app.base.encoding import guess
from app.base.language import tr
from app.documents.reading import Reading
from app.documents.refusals import MB, MOST_TEXT_BYTES, NoText, limit


def decode(data: bytes, notes: list[str] | None = None) -> str:
    limit(len(data), MOST_TEXT_BYTES, tr("MB for text"), per=MB)
    return data.decode(encoding_of(data, notes), errors="replace")


def encoding_of(data: bytes, notes: list[str] | None = None) -> str:
    encoding, doubtful = guess(data)
    if not encoding:
        raise NoText(tr("It holds no text: it is damaged, or of a kind that is not supported."))
    if doubtful and notes is not None:
        notes.append(
            tr(
                "Its encoding is unclear, and was taken for {encoding}. If letters look wrong, save it as UTF-8.",
                encoding=encoding,
            )
        )
    return encoding


def read(data: bytes, reading: Reading) -> None:
    text = decode(data, reading.notes)
    if "\ufffd" in text:
        reading.notes.append(tr("Some characters are damaged, and are shown as �."))
    if "\f" not in text:
        reading.add(text)
        return
    for number, page in enumerate(text.split("\f"), 1):
        reading.add(page, "page", number)
