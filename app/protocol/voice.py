"""Dictation. The view records, and the daemon recognises. Neither stores the sound."""

from app.base.language import tr
from app.protocol.wire import Data, Request

NOTHING_HEARD = tr("No speech was heard. Check that the right microphone is chosen and not muted, and try again.")


class Stage(Data):
    words: str
    share: float | None = None


class PrepareVoice(Request[str]):
    """Gets the model ready, which the first time is a download. The result is its name."""

    method = "voice.prepare"
    id: str
    """Chosen by the caller, to follow or stop this request with."""


class Transcribe(Request[str]):
    """Gives "" where nobody speaks."""

    method = "voice.transcribe"
    id: str
    sound: bytes
    """One channel of 16-bit little-endian samples at 16 kHz."""


class GetVoiceStage(Request[Stage | None]):
    method = "voice.stage"
    id: str


class StopVoice(Request[None]):
    method = "voice.stop"
    id: str
