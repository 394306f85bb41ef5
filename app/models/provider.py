"""A provider's model, held to having read what it was sent.

Some servers drop the tools or the beginning of a long prompt without a word, and the model then answers with
confidence. Those that can be asked for their window are asked. For the others the count of tokens gives it away.
"""

import asyncio
import json
import re
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import httpx

from app.base.language import tr
from app.base.problem import Problem
from app.base.prompts import prompt as words
from app.base.retry import Passing
from app.models.adapters.adapter import Adapter
from app.models.adapters.errors import NoTools
from app.models.model import Cut, Overflow, Progress, Prompt, ToolSchema, Untrue
from app.models.narration import narrated
from app.models.profile import Profile
from app.protocol.messages import Message

ASKING_SECONDS = 3
KEEPS_SECONDS = 300
SMALLEST_CUT = 1500
USUAL_WINDOWS = [2**power for power in range(11, 18)]
CHARACTERS_A_TOKEN = 4
OLLAMA_WINDOW = 4096
CUT = tr(
    "The server of {} read only {:,} tokens of the request, so its answer was withdrawn. Try again, which "
    "sends less, or give the server a larger window (OLLAMA_CONTEXT_LENGTH for Ollama)."
)
PING = ToolSchema("ping", "Says whether the connection works. " * 8, {"type": "object", "properties": {}})
PADDING = " one two" * 50
_WORD = re.compile(r"\d{1,3}|[^\s\d!-@\[-`{-~\u2000-\ud7af]+")
_UNSPACED = re.compile(r"[\u3040-\ud7af]")


@dataclass
class Findings:
    """Of one server, for as long as the daemon runs."""

    asked: float | None = None
    window: int | None = None
    takes_tools: bool | None = None


class Dropped(NoTools, Untrue):
    pass


@dataclass(frozen=True)
class Provider:
    adapter: Adapter
    found: Findings
    slow = False

    @property
    def profile(self) -> Profile:
        return self.adapter.profile

    @property
    def window(self) -> int:
        own, found = self.profile.settings.context_window, self.found.window
        return min(own, found or own) if self.profile.says("context_window") else found or own

    async def look(self) -> None:
        """A server may have been started afresh with another window."""
        found = self.found
        if found.asked is not None and time.monotonic() - found.asked < KEEPS_SECONDS:
            return
        found.window, found.takes_tools = None, found.takes_tools or None
        if not self.profile.hosted:
            with suppress(httpx.HTTPError, httpx.InvalidURL):
                found.window = await self._window_of_ollama() or await self._window_of_llama()
                found.asked = time.monotonic()

    async def reply(self, prompt: Prompt, on_text: Callable[[str], None], on_progress: Progress) -> Message:
        name = self.profile.name
        if not self.profile.settings.tools:
            system, *rest = narrated(prompt.messages)
            system.text += f"\n{words('no-tools')}" if prompt.tools else ""
            prompt = replace(prompt, messages=[system, *rest], tools=())
        if prompt.tools and self.found.takes_tools is False:
            raise Dropped(name, tr("ignores tools"))
        reply = await self.adapter.reply(prompt, on_text, on_progress)
        self.found.takes_tools = self.found.takes_tools or (True if reply.calls else None)
        if reply.usage and not any(each.pictures for each in prompt.messages):
            await self._check(prompt, reply.usage.input, reply.usage.output)
        return reply

    async def _check(self, prompt: Prompt, read: int, written: int) -> None:
        name, found = self.profile.name, self.found
        said = "\n".join(each.text + "".join(call.arguments for call in each.calls) for each in prompt.messages)
        tools = _about(json.dumps([tool.wire for tool in prompt.tools])) if prompt.tools else 0
        at_a_window = any(0 <= each - read <= 8 for each in USUAL_WINDOWS) and _about(said) + tools > read * 1.1
        too_few = read >= SMALLEST_CUT and read < await asyncio.to_thread(_fewest, said)
        if too_few or (at_a_window and not self.profile.hosted and await self._is_full(prompt, read)):
            found.window, found.asked = max(read, 2000), time.monotonic()
            raise Cut(CUT.format(name, read))
        if found.window and read + written > found.window:  # it made room for the answer by forgetting
            raise Cut(CUT.format(name, found.window))
        unsure = tools and found.takes_tools is None and not self.profile.hosted
        if unsure and _about(said) * 0.75 <= read < _about(said) + tools / 2:
            with suppress(Passing):
                found.takes_tools = await takes_tools(
                    partial(self.adapter.reply, on_text=_ignore, on_progress=_ignore), read
                )
            if found.takes_tools is False:
                raise Dropped(name, tr("ignores tools"))

    async def _is_full(self, prompt: Prompt, read: int) -> bool:
        """An honest count may fall on a usual window by chance, but then it grows with the prompt."""
        *earlier, last = prompt.messages
        padded = replace(
            prompt, messages=[*earlier, last.model_copy(update={"text": last.text + PADDING})], max_tokens=1
        )
        try:
            usage = (await self.adapter.reply(padded, _ignore, _ignore)).usage
        except Overflow:  # it says so when something does not fit
            return False
        return not usage or usage.input < read + PADDING.count(" ") // 2

    async def _window_of_ollama(self) -> int | None:
        """It tells that only of a model that is loaded, and a request without a prompt loads one."""
        model = self.profile.settings.model
        for loaded in (False, True):
            running = (await self._ask("GET", "api/ps")).get("models")
            if not isinstance(running, list):
                break
            for each in running:
                if isinstance(each, dict) and each.get("name") in (model, f"{model}:latest"):
                    return _size(each.get("context_length")) or OLLAMA_WINDOW
            if not loaded and "error" in await self._ask("POST", "api/generate", json={"model": model}):
                raise httpx.HTTPError("it is not there yet")
        return None

    async def _window_of_llama(self) -> int | None:
        about = await self._ask("GET", "props")
        with suppress(LookupError, TypeError):
            return _size(about["default_generation_settings"]["n_ctx"])
        return None

    async def _ask(self, method: str, path: str, **options: Any) -> dict[str, Any]:
        seconds = ASKING_SECONDS if method == "GET" else self.profile.settings.timeout_seconds
        url = f"{self.profile.url.removesuffix('/v1')}/{path}"
        reply = await self.adapter.http.request(method, url, headers=self.adapter.headers, timeout=seconds, **options)
        with suppress(ValueError):
            if isinstance(about := reply.json(), dict):
                return about
        return {}


async def takes_tools(ask: Callable[[Prompt], Awaitable[Message]], counted: int | None = None) -> bool:
    """Asks for one call. A model that makes none may still have read the tool, which the count shows.

    A server that gives the `counted` tokens again does not count at all, and then nothing speaks against it.
    """
    try:
        reply = await ask(Prompt([Message(role="user", text="Call the tool ping.")], [PING]))
    except Passing:
        raise
    except Problem:
        return False
    read = reply.usage.input if reply.usage else 0
    return bool(reply.calls) or read > _about(json.dumps(PING.wire)) * 0.8 or read == counted


def _ignore(*_: object) -> None:
    pass


def _size(value: object) -> int | None:
    return value if isinstance(value, int) and value > 0 else None


def _about(text: str) -> int:
    return len(text) // CHARACTERS_A_TOKEN


def _fewest(text: str) -> int:
    """No tokeniser takes fewer."""
    return int(0.8 * len(_WORD.findall(text)) + 0.4 * len(_UNSPACED.findall(text)))
