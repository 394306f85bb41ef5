"""One passage of speech to text, with whisper.cpp.

Its bindings are used directly, as pywhispercpp's own class would bring an HTTP stack into the worker.
"""

import math
import re
from collections.abc import Collection
from functools import cached_property
from typing import Any

import _pywhispercpp as cpp  # type: ignore[import-not-found]
import numpy as np

from app.base.language import HAN, tr
from app.base.problem import Problem
from app.documents.speech.ffmpeg import RATE
from app.documents.speech.passages import Samples

POSITIONS_A_SECOND = 50
FEWEST_POSITIONS = 512
ALL_POSITIONS = 1500
EXPECTED = 5
"""How many times likelier another language must sound than an expected one. A few words fit many languages."""
PROMPTS = {"zh": "以下是普通话的句子。"}
"""Without one, Whisper often leaves Chinese unpunctuated."""
WIDE = str.maketrans(",?!;:", "，？！；：")


class Whisper:
    def __init__(self, path: str, threads: int) -> None:
        self.path = path
        self._threads = threads
        cpp.whisper_log_set(lambda *_: None)
        self._context = cpp.whisper_init_from_file_with_params(path, cpp.whisper_context_default_params())

    def close(self) -> None:
        cpp.whisper_free(self._context)

    def language(self, samples: Samples, expected: Collection[str]) -> str:
        """By the first ten seconds."""
        # The bindings can shorten what the encoder reads only through a run, so one is begun and called off.
        options = self._options("en", FEWEST_POSITIONS)
        cpp.assign_encoder_begin_callback(options, lambda *_: False)
        cpp.whisper_full(self._context, options, samples, len(samples))
        codes = [cpp.whisper_lang_str(number) for number in range(cpp.whisper_lang_max_id() + 1)]
        likelihoods = np.zeros(len(codes), np.float32)
        cpp.whisper_lang_auto_detect(self._context, 0, self._threads, likelihoods)
        return str(codes[np.argmax(likelihoods * [EXPECTED if code in expected else 1 for code in codes])])

    def text(self, samples: Samples, language: str) -> str:
        options = self._options(language, _positions(samples))
        if prompt := PROMPTS.get(language):
            options.initial_prompt = prompt
        if cpp.whisper_full(self._context, options, samples, len(samples)):
            raise Problem(tr("Speech recognition failed. Close other programs to free memory, and try again."))
        segments = range(cpp.whisper_full_n_segments(self._context))
        written = b"".join(cpp.whisper_full_get_segment_text(self._context, number) for number in segments)
        text = written.decode(errors="ignore").strip()
        if language == "zh":
            text = re.sub(f"(?<={HAN})[,?!;:]", lambda mark: mark[0].translate(WIDE), self._simplified(text))
        return text

    @cached_property
    def _simplified(self) -> Any:
        """Whisper writes either script, as it pleases."""
        from opencc import OpenCC

        return OpenCC("t2s").convert

    def _options(self, language: str, positions: int) -> Any:
        options = cpp.whisper_full_default_params(cpp.WHISPER_SAMPLING_GREEDY)
        options.n_threads, options.language, options.audio_ctx = self._threads, language, positions
        options.no_timestamps = options.suppress_nst = True
        options.print_progress = False
        return options


def language_code(setting: str) -> str:
    """Takes `zh`, `zh-CN` or `Chinese`."""
    number = cpp.whisper_lang_id(re.split("[-_]", setting.strip().lower())[0])
    if number < 0:
        raise Problem(
            tr("The setting voice.language names no language that Whisper knows. Write a code such as de or zh.")
        )
    return str(cpp.whisper_lang_str(number))


def _positions(samples: Samples) -> int:
    """Whisper pads all sound to 30 seconds. Reading only a little past its end makes a sentence three times quicker."""
    needed = len(samples) / RATE * POSITIONS_A_SECOND + 128
    return min(max(math.ceil(needed / 256) * 256, FEWEST_POSITIONS), ALL_POSITIONS)
