"""Reading aloud with the system's voices. The text goes to the program's standard input, never into a command."""

import json
import re
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator

from app.base.language import system_tag, tr
from app.base.problem import Problem
from app.desktop import deadline, sound
from app.desktop.sound.voices import Stretch, stretches

Utterance = tuple[list[str], str]
"""A command and its input."""

SECONDS = 10
ESPEAK_NAMES = {"zh": "cmn-latn-pinyin", "en": "en-us"}
SAPI = """
$ErrorActionPreference = 'Stop'
Add-Type -AssemblyName System.Speech
$speaker = New-Object System.Speech.Synthesis.SpeechSynthesizer
$voices = $speaker.GetInstalledVoices() | ForEach-Object { $_.VoiceInfo }
foreach ($stretch in (ConvertFrom-Json ([Console]::In.ReadToEnd()))) {
    $fitting = @($speaker.Voice) + $voices | Where-Object { $_.Culture.TwoLetterISOLanguageName -eq $stretch.language }
    if ($fitting) { $speaker.SelectVoice(@($fitting)[0].Name) }
    $speaker.Speak([string]$stretch.text)
}
"""


class Speech:
    def __init__(self, text: str) -> None:
        self._text = text
        self._process: subprocess.Popen[bytes] | None = None
        self._stopped = False
        self._turn = threading.Lock()

    def say(self) -> None:
        """Returns when all is said, or after `stop` from another thread."""
        for command, given in _utterances(stretches(self._text, system_tag())):
            with self._turn:
                if self._stopped:
                    return
                process = self._process = sound.start(command)
            errors = process.communicate(given.encode())[1]
            # eSpeak exits with 0 where it could play nothing.
            if not self._stopped and (process.returncode or re.search(rb"(?m)^error:", errors)):
                raise Problem(tr("It could not be read aloud. Check the output in your sound settings."))

    def stop(self) -> None:
        with self._turn:
            self._stopped = True
            if self._process:
                self._process.kill()


def describe() -> str:
    return tr("Answers are read aloud by {program}.", program=_program())


def _program() -> str:
    name = {"win32": "powershell", "darwin": "say"}.get(sys.platform, "espeak-ng")
    if not shutil.which(name):
        fix = tr("Run `sudo apt install espeak-ng`.") if name == "espeak-ng" else tr("Put it on the PATH.")
        raise Problem(tr("Reading aloud needs {name}, which was not found. {fix}", name=name, fix=fix))
    return name


def _utterances(parts: list[Stretch]) -> Iterator[Utterance]:
    program = _program()
    if program == "powershell":
        yield [program, "-NoProfile", "-NonInteractive", "-Command", SAPI], json.dumps([p._asdict() for p in parts])
    elif program == "say":
        listed = _listing([program, "-v", "?"])
        own = system_tag().partition("-")[0]
        for language, text in parts:  # the person's chosen voice reads their own language
            wanted = {"zh": "zh_CN", "en": "en_US"}.get(language, language)
            names = re.findall(rf"(?m)^(.+?)\s+{re.escape(wanted)}\w*\s+#", listed) if language != own else []
            name = "Samantha" if "Samantha" in names else next(iter(names), "")  # English begins with novelty voices
            yield [program, *(["-v", name] if name else []), "-f", "-"], text
    else:
        known = _listing([program, "--voices"]).lower().replace("(", " ").split()
        for language, text in parts:
            voice = ESPEAK_NAMES.get(language, language)
            voice = next(each for each in (voice, language, "en") if each in known or each == "en")
            yield [program, "-v", voice, "-b", "1", "--stdin"], text


def _listing(command: list[str]) -> str:
    return deadline.run(command, SECONDS, tr("The system did not list its voices. Try again.")).stdout.decode()
