"""Commands for voice."""

import sys
import threading
import time
from contextlib import closing, suppress
from typing import TYPE_CHECKING

from app.base.language import tr
from app.base.problem import Problem
from app.cli.command import Commands, Console, Options, explained
from app.cli.desktop import summon
from app.desktop import session
from app.protocol import launch

if TYPE_CHECKING:
    from app.protocol.voice import PrepareVoice, Transcribe

POLL_SECONDS = 0.25


def register(commands: Commands) -> None:
    group = commands.group("voice", tr("Dictate, and have text read aloud."))
    parser = group.add("dictate", dictate)
    parser.add_argument("--print", action="store_true", help=tr("record here until Enter, and print the text"))
    group.add("say", say).add_argument("text", nargs="?", metavar="TEXT", help=tr("without it, standard input is read"))
    group.add("download", download)


@explained(tr("Begin dictating into the window, or end it."))
def dictate(console: Console, options: Options) -> None:
    if options.print:
        from app.protocol.voice import NOTHING_HEARD, Transcribe

        if not (text := _followed(console, Transcribe(id=_ticket(), sound=_record(console)))):
            raise Problem(NOTHING_HEARD)
        console.show({"text": text}, text)
    elif session.kind() == "none":
        raise session.NoDesktop
    else:
        summon(console, "dictate")
        console.show({"window": True}, "")


@explained(tr("Read text aloud."))
def say(console: Console, options: Options) -> None:
    from app.desktop.sound.speaker import Speech

    speech = Speech(sys.stdin.read() if options.text is None else options.text)
    try:
        speech.say()
    finally:
        speech.stop()
    console.show({"said": True}, "")


@explained(tr("Download the speech model now, and not on first use."))
def download(console: Console, options: Options) -> None:
    from app.protocol.voice import PrepareVoice

    name = _followed(console, PrepareVoice(id=_ticket()))
    console.show({"model": name}, tr("{name} is ready.", name=name))


def _ticket() -> str:
    from uuid import uuid4

    return uuid4().hex


def _record(console: Console) -> bytes:
    from app.desktop.sound.microphone import Recording

    recording = Recording()
    try:
        while not (recording.seconds or recording.over):
            time.sleep(0.01)
        if not recording.over:
            console.tell(tr("Listening. Press Enter when you have finished."))
            entered = threading.Event()
            threading.Thread(target=_await_enter, args=(entered,), daemon=True).start()
            while not (recording.over or entered.wait(POLL_SECONDS)):
                pass
        return recording.finish()
    finally:
        recording.discard()


def _await_enter(entered: threading.Event) -> None:
    with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as keys:  # a held buffer would abort the exit
        keys.readline()
    entered.set()


def _followed(console: Console, request: "PrepareVoice | Transcribe") -> str:
    """Shows its progress from a second connection. Ctrl+C closes the first, which stops it."""
    from app.protocol.voice import GetVoiceStage

    daemon, done = console.daemon, threading.Event()

    def follow() -> None:
        shown = ""
        with suppress(Problem), closing(launch.connect(console.paths)) as second:
            while not done.wait(POLL_SECONDS):
                if (stage := second.call(GetVoiceStage(id=request.id))) and stage.words != shown:
                    console.tell(shown := stage.words)

    follower = threading.Thread(target=follow, daemon=True)
    follower.start()
    try:
        return daemon.call(request)
    finally:
        done.set()
        follower.join(1)
