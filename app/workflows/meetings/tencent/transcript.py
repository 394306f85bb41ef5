"""The whole transcript of a sitting, from all its files."""

import unicodedata
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial

from app.base.language import tr
from app.base.problem import Problem
from app.protocol.minutes import Line
from app.workflows.meetings.tencent.fields import Row, part, rows, seconds, text
from app.workflows.meetings.tencent.service import MOST_PAGES, Closed, Deleted, Missing, Service
from app.workflows.meetings.tencent.sittings import Recording, Sitting, Span

PARAGRAPHS = 200
SLIGHT = timedelta(seconds=10)
"""Two recordings of the same talk do not start and stop at quite the same moment."""
DELETED, CLOSED = "was deleted", "is closed to you"
ACCESS = {"deleted": DELETED, "closed": CLOSED, "can_apply": CLOSED, "password_required": CLOSED}


class Said(Line):
    userid: str = ""


@dataclass
class Heard:
    lines: list[Said] = field(default_factory=list)
    read: list[Recording] = field(default_factory=list)
    awaited: list[Recording] = field(default_factory=list)
    lost: dict[Recording, str] = field(default_factory=dict)
    """With the reason."""

    def lacks(self, recording: Recording) -> bool:
        """A meeting that is recorded and also transcribed live has two files for the same time."""
        span, spans = recording.span, [each.span for each in self.read]
        if span.began == span.ended:  # its end is not known
            return not any(span.began + SLIGHT < each.ended and span.gap(each) <= SLIGHT for each in spans)
        return span.beyond(spans) > min(SLIGHT, (span.ended - span.began) / 2)


async def hear(service: Service, sitting: Sitting) -> Heard:
    heard, run = Heard(), service.caller.run
    first = min(each.span.began for each in sitting.recordings)
    for recording in sorted(sitting.recordings, key=lambda each: each.span.began - each.span.ended):
        if recording.access in ACCESS:
            heard.lost[recording] = ACCESS[recording.access]
        elif not recording.ready:
            heard.awaited.append(recording)
        elif heard.lacks(recording):
            try:  # named by the file alone, so that a later try need not fetch it again
                lines = await run.step(f"record/file/{recording.file}", list[Said], partial(read, service, recording))
            except Missing:
                heard.awaited.append(recording)
            except (Deleted, Closed) as problem:
                heard.lost[recording] = DELETED if isinstance(problem, Deleted) else CLOSED
            else:
                for line in lines:
                    at = recording.span.began + timedelta(seconds=line.seconds or 0)
                    if not any(each.span.began <= at < each.span.ended for each in heard.read):
                        heard.lines.append(line.model_copy(update={"seconds": (at - first).total_seconds()}))
                heard.read.append(recording)
    heard.lines.sort(key=lambda line: line.seconds or 0)
    heard.awaited = [each for each in heard.awaited if heard.lacks(each)]
    heard.lost = {each: why for each, why in heard.lost.items() if heard.lacks(each)}
    return heard


def length(span: Span) -> str:
    return f"{max(1, round((span.ended - span.began) / timedelta(minutes=1)))} min"


async def read(service: Service, recording: Recording) -> list[Said]:
    paragraphs: dict[str, Row] = {}
    ids, onwards = {"meeting_id": recording.meeting, "record_file_id": recording.file}, {"pid": "0"}
    for number in range(1, MOST_PAGES + 1):
        page = await service.call(f"{recording.file}.{number}", "transcript", **ids, **onwards, limit=PARAGRAPHS)
        listed, had = rows(part(page, "minutes") or page, "paragraphs"), len(paragraphs)
        for place, paragraph in enumerate(listed, had):
            paragraphs.setdefault(text(paragraph, "pid") or str(place), paragraph)
        if not page.get("more", page.get("has_more")):
            if lines := [line for line in map(_line, paragraphs.values()) if line.text]:
                return lines
            raise Missing(tr("It has no transcript."))
        if len(paragraphs) == had:
            break
        # A page begins with the paragraph that is named, and ids need not be consecutive. So pages overlap by one.
        last = next(reversed(paragraphs))
        onwards = {"pid": str(int(last) + 1) if len(listed) == 1 and last.isdecimal() else last}
        if (token := text(page, "next_page_token")) and service.takes("transcript", "page_token"):
            onwards = {"pid": "0" * service.requires("transcript", "pid"), "page_token": token}
    raise Problem(tr("Tencent Meeting does not hand out the rest of this transcript, so it cannot be had whole."))


def _line(paragraph: Row) -> Said:
    speaker = part(paragraph, "speaker_info", "speaker")
    sentences = [_sentence(each) for each in rows(paragraph, "sentences") or [paragraph]]
    return Said(
        seconds=seconds(paragraph, "start_time"),
        speaker=text(speaker, "username", "user_name") or None,
        userid=text(speaker, "userid", "user_id"),
        text=_joined(sentences, False),
    )


def _sentence(sentence: Row) -> str:
    words = [word for each in rows(sentence, "words") or [sentence] if isinstance(word := each.get("text"), str)]
    spaced = any(word != word.strip() for word in words[1:-1])  # then the pieces of a word may come singly
    return text({"text": "".join(words) if spaced else _joined(words, True)}, "text")


def _joined(pieces: list[str], words: bool) -> str:
    joined: list[str] = []
    for piece in filter(None, map(str.strip, pieces)):
        joined += [" ", piece] if joined and _parts(joined[-1], piece, words) else [piece]
    return "".join(joined)


def _parts(left: str, right: str, words: bool) -> bool:
    """Whether a space stands between them."""
    end, start = left[-1], right[0]
    if _unspaced(end) or _unspaced(start) or end in "([“‘/$-" or start in ",.;:!?%)]”’'/…" or right in ("n't", "-"):
        return False
    return not (words and end in ".:" and start.isdigit() and not left[-2:-1].isalpha())


def _unspaced(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF" and "HANGUL" not in unicodedata.name(character, "")
