"""The sound of a file, through the system's FFmpeg. It stays a separate program, as most builds are under the GPL."""

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from app.base.language import tr
from app.base.problem import Problem
from app.documents.refusals import damaged

RATE = 16_000
MOST_HOURS = 8
FORMATS = "aac,aiff,amr,asf,avi,caf,flac,matroska,mov,mp3,ogg,w64,wav"
"""FFmpeg also knows playlists, through which a file could make it read other files, or the network."""
INSTALL = {"win32": "winget install Gyan.FFmpeg", "darwin": "brew install ffmpeg"}


def program(name: str) -> str:
    if found := shutil.which(name):
        return found
    command = INSTALL.get(sys.platform, "sudo apt install ffmpeg")
    raise Problem(tr("Recordings are read with FFmpeg, which is not installed. Run `{command}`.", command=command))


def probe(path: Path, notes: list[str]) -> float | None:
    """Refuses what cannot be transcribed, and gives the length in seconds where the file states it."""
    wanted = ["-select_streams", "a", "-show_entries", "stream=index:format=duration", "-of", "json"]
    done = subprocess.run([program("ffprobe"), *_source(path), *wanted], stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode:
        raise damaged()
    facts = json.loads(done.stdout)
    if not facts["streams"]:
        raise Problem(tr("It has no sound."))
    if len(facts["streams"]) > 1:
        notes.append(
            tr("It has {count} sound tracks, and only the first was transcribed.", count=len(facts["streams"]))
        )
    seconds = float(facts["format"].get("duration", 0))
    limit_length(seconds)
    return seconds or None


def limit_length(seconds: float) -> None:
    if seconds > MOST_HOURS * 3600:
        raise Problem(
            tr(
                "It is too long: the limit is {most_hours} hours. Split it into shorter recordings.",
                most_hours=MOST_HOURS,
            )
        )


def decode(path: Path, size: int, notes: list[str]) -> Iterator[bytes]:
    """One channel of 16-bit samples, `size` bytes at a time. The pipe keeps FFmpeg from running ahead."""
    command = [program("ffmpeg"), *_source(path), "-map", "0:a:0", "-ac", "1", "-ar", str(RATE), "-f", "s16le", "-"]
    with (
        tempfile.TemporaryFile() as complaints,
        subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=complaints) as process,
    ):
        assert process.stdout
        decoded = 0
        while block := process.stdout.read(size):
            decoded += len(block)
            limit_length(decoded / 2 / RATE)
            yield block
        if process.wait() or complaints.seek(0, 2):
            if not decoded:
                raise damaged()
            notes.append(tr("Parts of it are damaged, so words may be missing."))


def _source(path: Path) -> list[str]:
    return ["-v", "error", "-protocol_whitelist", "file", "-format_whitelist", FORMATS, "-i", f"file:{path}"]
