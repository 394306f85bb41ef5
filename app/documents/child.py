"""The worker process behind `Reader`."""

import base64
import os
from pathlib import Path
from typing import Any

from app.base.language import tr
from app.base.serve import Report, serve
from app.documents.extract import extract, failures_as_damage, load
from app.documents.formats import is_recording
from app.documents.reading import Reading


def handle(request: Any, report: Report) -> Any:
    reading = Reading(request.get("ocr", True), request["languages"], lambda *step: report(step))
    if "image" in request:
        from app.documents.kinds.picture import open_picture

        with failures_as_damage():
            picture = open_picture(base64.b64decode(request["image"]))
            if request.get("picture"):
                from app.documents.likeness import likeness

                return likeness(picture)
            return reading.recognise(picture)
    path = Path(request["path"])
    if is_recording(load(path, 64), path.suffix.lower()):
        return _seconds(path, reading) or 0 if "glance" in request else _recording(path, reading)
    reading.wants_picture = request.get("picture", False)
    extract(load(path), path.name, reading)
    if "glance" in request:
        return "\n".join(section.text for section in reading.sections)[: request["glance"]]
    return {
        "sections": [section._asdict() for section in reading.sections],
        "notes": reading.notes,
        "picture": reading.picture,
    }


def _recording(path: Path, reading: Reading) -> Any:
    """Only looks at it, so that a file that cannot be transcribed downloads no model."""
    if not reading.ocr:
        return {"sections": [], "notes": [tr("It is a recording, which is transcribed only when it is read.")]}
    return {"seconds": _seconds(path, reading), "notes": reading.notes}


def _seconds(path: Path, reading: Reading) -> float | None:
    from app.documents.speech.ffmpeg import probe

    return probe(path, reading.notes)


if __name__ == "__main__":
    # Tesseract's own threads spin, which makes it several times slower on a busy machine.
    os.environ.update(OMP_THREAD_LIMIT="1", OPENBLAS_NUM_THREADS="1")
    serve(handle)
