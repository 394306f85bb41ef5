"""Synthesised speech through the real smallest Whisper, which is downloaded on first use."""

import re
import subprocess

import pytest

from app.base.problem import Problem
from app.protocol.documents import Extract
from app.protocol.voice import Transcribe
from tests.support.model import call
from tests.support.sound import TINY, save, silence, sound_server, speech
from tests.support.waiting import until

pytestmark = [pytest.mark.builtin, pytest.mark.timeout(900)]

REQUEST = "Please send the quarterly report to the finance team before Friday."
WORKER = "app.documents.speech.child"


def test_recordings_and_dictation_are_transcribed_and_the_worker_then_goes(deskhand, model):
    deskhand.configure(f"{TINY}idle_seconds = 3\n", model)
    deskhand.run("start")
    assert not deskhand.processes(WORKER)
    assert deskhand.json("voice", "download", seconds=800) == {"model": "Whisper-tiny"}
    assert deskhand.call(Transcribe(id="quiet", sound=silence(3))) == ""
    chinese = deskhand.call(
        Transcribe(id="zh", sound=speech("请把这个报告发给我，我们明天下午开会。", "cmn-latn-pinyin"))
    )
    assert "我们明天" in chinese and not set("這個報發給們開會") & set(chinese)

    meeting = speech(REQUEST) + silence(60) + speech("The next meeting is on Monday morning.")
    file = save(deskhand.files / "Monday meeting.m4a", meeting)
    model.replies += [call("read_file", path=str(file)), "Read.", "- The next meeting is on Monday."]
    task = deskhand.ask(folder=str(deskhand.files))
    read = model.requests[-1]["messages"][-1]["content"].lower()
    assert task.state == "done"
    assert read.index("minute 0") < read.index("finance team") < read.index("minute 1") < read.index("next meeting")
    assert deskhand.summarize(file).answer.startswith("- The next meeting is on Monday. [minute 1]\n")

    quiet = save(deskhand.files / "quiet.wav", silence(2))
    assert "No speech was found" in deskhand.run("extract", quiet, status=1).stderr
    deskhand.configure(f'{TINY}language = "English please"\n', model)
    with pytest.raises(Problem, match=r"voice\.language names no language"):
        deskhand.call(Extract(path=str(quiet)))
    until(lambda: not deskhand.processes(WORKER), 60, "the workers to exit")
    assert "我们明天".encode() not in deskhand.stored_bytes()


def test_a_key_is_held_and_the_words_wait_in_the_input_to_be_edited_and_sent(on_desktop, person, model):
    with sound_server() as sound:
        on_desktop.environment |= sound.variables
        on_desktop.configure(f'{TINY}language = "en-GB"\nread_answers = true\n', model)
        model.otherwise = "It is on its way. " * 20
        words = speech(REQUEST)
        on_desktop.run("voice", "download", seconds=800)
        on_desktop.run()
        person.wait_for_focus()
        until(lambda: "(dictate) works" in on_desktop.run("doctor").stdout)
        person.press("Escape")
        until(lambda: not person.window())

        person.run("xdotool", "keydown", "ctrl+alt+v")
        until(lambda: sound.microphone_is_open)
        person.press("Escape")
        until(lambda: not sound.microphone_is_open)
        person.run("xdotool", "keyup", "ctrl+alt+v")

        person.run("xdotool", "keydown", "ctrl+alt+v")
        person.see("Listening")
        sound.speak(words)
        (worker,) = until(lambda: on_desktop.processes(WORKER))
        worker.suspend()  # so that the next sentence is said before this one has its text
        person.run("xdotool", "keyup", "ctrl+alt+v")
        until(lambda: not sound.microphone_is_open)
        person.run("xdotool", "keydown", "ctrl+alt+v")
        until(lambda: sound.microphone_is_open)
        sound.speak(speech("The next meeting is on Monday morning."))
        person.run("xdotool", "keyup", "ctrl+alt+v")
        worker.resume()
        until(lambda: [line["tool"] for line in on_desktop.audit()].count("dictate") == 2, 100)
        person.see("next meeting")
        assert not model.requests
        person.type(" Thanks.\n")
        until(lambda: sound.playing)
        sent = model.requests[0]["messages"][-1]["content"]
        first = re.search("quarterly|report|finance|Friday", sent)  # a busy machine drops some of the sound
        assert first and first.start() < sent.index("next meeting") < sent.index(" Thanks.")
        person.press("Escape")
        until(lambda: not sound.playing)
        assert person.window()

        for begin in (lambda: person.press("ctrl+alt+v"), lambda: on_desktop.run("voice", "dictate")):
            begin()  # a tap or the command begins, and the next one ends
            until(lambda: sound.microphone_is_open)
            person.see("Listening")
            begin()
            person.see("No speech was heard")

        command = [on_desktop.command, "voice", "dictate", "--print"]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        with subprocess.Popen(command, env=on_desktop.environment, text=True, **pipes) as dictating:
            assert "Listening" in dictating.stderr.readline()
            sound.speak(words + silence(0.3))
            assert "finance team" in dictating.communicate("\n", 100)[0]
