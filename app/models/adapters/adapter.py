"""What the three protocols share: one streamed request, and a history that any provider takes."""

import base64
import json
import re
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any, ClassVar

import httpx
from httpx_sse import EventSource

from app.base import web
from app.base.language import tr
from app.base.problem import Problem
from app.base.retry import Passing
from app.models.adapters import errors
from app.models.adapters.errors import MISSHAPEN
from app.models.model import Broken, Progress, Prompt, ToolSchema
from app.models.profile import Profile
from app.protocol.messages import Message, Picture, Usage

Json = dict[str, Any]

LIMITS = ("max_tokens", "max_completion_tokens", "max_output_tokens")
FEWEST_TOKENS = 16
"""Responses takes no lower limit."""
MOST_TOKENS = 10**9
THINK, THOUGHT = "<think>", "</think>"
LONGEST_INDENT = 100
"""A model that is stuck may write white space without end."""
FROM_THE_TOOL = "[The pictures in the results above.]"


class Reader(ABC):
    """Joins the events of one reply."""

    def __init__(self, on_text: Callable[[str], None], on_progress: Progress) -> None:
        self.ended = False
        self.cut = False
        self.error: str | None = None
        """The provider's report, as JSON."""
        self.usage: Usage | None = None
        self.on_progress = on_progress
        self._on_text = on_text
        self._text: list[str] = []
        self._held = ""

    @abstractmethod
    def add(self, event: Json) -> None: ...

    @abstractmethod
    def message(self) -> Message: ...

    @property
    def text(self) -> str:
        return "".join(self._text) + ("" if self._held.lstrip().startswith(THINK) else whole(self._held))

    def write(self, text: str) -> None:
        """Holds back thinking that comes as the text's beginning, and half of a character."""
        text = self._held + text
        self._held = ""
        if not self._text:
            if (bare := text.lstrip()).startswith(THINK):
                thought, closed, after = bare.removeprefix(THINK).partition(THOUGHT)
                if not closed:
                    self._held = THINK + thought[-len(THOUGHT) :]
                    return
                text = after.lstrip()
            elif THINK.startswith(bare):
                self._held = text[-LONGEST_INDENT:]
                return
        if "\ud800" <= text[-1:] <= "\udbff":
            text, self._held = text[:-1], text[-1]
        if text:
            self._text.append(whole(text))
            self._on_text(self._text[-1])


@dataclass(frozen=True)
class Adapter(ABC):
    PATH: ClassVar[str]
    PROTOCOL: ClassVar[str]

    http: httpx.AsyncClient
    profile: Profile
    key: str | None = field(repr=False)

    @property
    def url(self) -> str:
        return self.profile.url

    @property
    def headers(self) -> dict[str, str]:
        name = self.profile.settings.quirks.key_header
        key = {name: f"Bearer {self.key}" if name == "Authorization" else self.key} if self.key else {}
        return {**self.profile.settings.headers, **key}

    @abstractmethod
    def request(self, prompt: Prompt) -> Json: ...

    @abstractmethod
    def reader(self, request: Json, on_text: Callable[[str], None], on_progress: Progress) -> Reader: ...

    def mended(self, request: Json, refusal: str) -> Json | None:
        """The request without what the provider has named as its fault."""
        return None

    async def reply(self, prompt: Prompt, on_text: Callable[[str], None], on_progress: Progress) -> Message:
        request = self.request(prompt) | self.profile.settings.options
        if prompt.max_tokens:  # it may be a budget's, which no option lifts
            request |= {
                name: min(request[name], max(prompt.max_tokens, FEWEST_TOKENS)) for name in LIMITS if request.get(name)
            }
        return await self._send(request, on_text, on_progress)

    async def models(self) -> list[str]:
        try:
            reply = await self.http.get(f"{self.url}/models", headers=self.headers, timeout=web.CONNECT_SECONDS)
            if not reply.is_success:
                raise self._refusal(reply)
            return sorted(str(each["id"]).removeprefix("models/") for each in reply.json()["data"] or ())
        except (httpx.TransportError, httpx.InvalidURL) as error:
            raise self._unreachable(error) from None
        except MISSHAPEN:
            raise Problem(
                tr("{url} gives no list of models. Check the address, or type the model's name.", url=self.url)
            ) from None

    def effort(self, spelt: Callable[[str], Json], name: str | None = None) -> Json:
        settings = self.profile.settings
        value = settings.efforts.get(name or settings.effort or "", {})
        return spelt(value) if isinstance(value, str) else value

    def portable(self, messages: Sequence[Message]) -> list[Message]:
        """Another model's messages lose its fields and ids, and a tool's pictures follow its round as the person's."""
        made: list[Message] = []
        numbers, ids, pictures = count(1), dict[str | None, list[str]](), list[Picture]()
        for at, message in enumerate(messages):
            if message.role == "assistant" and message.source != self.profile.source:
                ids, calls = {}, []
                for call in message.calls:
                    ids.setdefault(call.id, []).append(id := f"other{next(numbers):04}")
                    calls.append(call.model_copy(update={"id": id, "opaque": {}, "name": _name(call.name)}))
                message = message.model_copy(update={"opaque": {}, "calls": calls})
            elif message.role == "tool":
                pictures += message.pictures
                id_now = ids[message.call_id].pop(0) if ids.get(message.call_id) else message.call_id
                message = message.model_copy(update={"call_id": id_now, "pictures": []})
            if message.role != "assistant" or message.calls or message.text.strip():
                made.append(message)
            if pictures and [each.role for each in messages[at + 1 : at + 2]] != ["tool"]:
                made.append(Message(role="user", text=FROM_THE_TOOL, pictures=pictures))
                pictures = []
        return made

    async def _send(self, request: Json, on_text: Callable[[str], None], on_progress: Progress) -> Message:
        name, reader, begun = self.profile.name, self.reader(request, on_text, on_progress), False
        timeout = httpx.Timeout(self.profile.settings.timeout_seconds, connect=web.CONNECT_SECONDS)
        try:
            async with self.http.stream(
                "POST", f"{self.url}/{self.PATH}", json=request, headers=self.headers, timeout=timeout
            ) as response:
                if not (begun := response.is_success):
                    await response.aread()
                    if response.status_code in (400, 422) and (mended := self.mended(request, response.text)):
                        return await self._send(mended, on_text, on_progress)
                    raise self._refusal(response)
                async for event in _events(response):
                    if event.get("error") or event.get("type") == "error":
                        reader.error = json.dumps(event, ensure_ascii=False)
                    else:
                        reader.add(event)
                    if reader.error:
                        raise errors.interruption(name, self._hidden(reader.error))
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError, httpx.InvalidURL) as error:
            raise self._unreachable(error) from None
        except httpx.TimeoutException:
            raise Broken(tr("The model {name} took too long to answer. Try again.", name=name)) from None
        except (httpx.NetworkError, httpx.RemoteProtocolError):
            if not begun:
                raise Passing(tr("The connection to the model {name} was reset. Try again.", name=name)) from None
        except (httpx.HTTPError, *MISSHAPEN):
            raise self._unreadable() from None
        if not reader.ended:
            raise Broken(tr("The connection to the model {name} broke before its answer ended. Try again.", name=name))
        via = " ".join(response.headers.get("x-routed-via", "").split())[:80]
        facts = {"model": name, "source": self.profile.source, "cut": reader.cut, "usage": _credible(reader.usage)}
        try:
            message = _storable(reader.message())
        except MISSHAPEN:
            raise self._unreadable() from None
        return message.model_copy(update={**facts, "why": via and tr("answered by {via}", via=via)})

    def _unreadable(self) -> Problem:
        words = tr("The reply from {url} is not a {protocol} stream.", url=self.url, protocol=self.PROTOCOL)
        return Problem(tr("{words} Check the address and protocol of {name}.", words=words, name=self.profile.name))

    def _refusal(self, response: httpx.Response) -> Problem:
        return errors.refusal(self.profile.name, response.status_code, response.headers, self._hidden(response.text))

    def _unreachable(self, error: BaseException) -> Problem:
        if isinstance(error, httpx.ProxyError):
            return Problem(
                tr(
                    "Your proxy does not let Deskhand reach {url} ({error}). Ask your administrator.",
                    url=self.url,
                    error=error,
                )
            )
        return web.unreachable(error, tr("The model {name}", name=self.profile.name), self.url)

    def _hidden(self, text: str) -> str:
        """Some repeat the key."""
        return text.replace(self.key, "***") if self.key else text


async def _events(response: httpx.Response) -> AsyncIterator[Json]:
    """Some gateways answer in one piece, although they were asked to stream."""
    if "json" in response.headers.get("content-type", ""):
        yield {"whole": True, **json.loads(await response.aread())}
    else:
        async for event in EventSource(response).aiter_sse():
            if event.data == "[DONE]":
                yield {"type": "done"}
                return
            yield json.loads(event.data or "{}")


def _credible(usage: Usage | None) -> Usage | None:
    """Without a count, the call is estimated. One below zero would add to a budget."""
    return usage if usage and all(0 <= count <= MOST_TOKENS for _, count in usage) else None


def _storable(message: Message) -> Message:
    """One member that JSON cannot hold would fail every later turn of the conversation."""
    members: Json = {"role": message.role, "text": message.text, "opaque": message.opaque}
    members["calls"] = [dict(call) for call in message.calls]
    return Message.model_validate_json(whole(json.dumps(members, ensure_ascii=False, allow_nan=False)))


def _name(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_-]", "_", name)[:64] or "unknown"


def arguments_of(text: str) -> Json:
    """Servers parse the calls in the history too, so one broken call would fail every later turn."""
    try:
        value = json.loads(text)
        json.dumps(value, ensure_ascii=False, allow_nan=False).encode()
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def valid(arguments: str) -> str:
    return arguments if arguments_of(arguments) else "{}"


def parameters_of(tool: ToolSchema) -> Json:
    """OpenAI and Anthropic refuse a whole request for one schema that branches at its top."""
    return {key: value for key, value in tool.parameters.items() if key not in ("oneOf", "anyOf", "allOf", "not")}


def encoded(picture: Picture) -> tuple[str, str]:
    """Its type, and its bytes in Base64."""
    return "image/png" if picture.data[1:4] == b"PNG" else "image/jpeg", base64.b64encode(picture.data).decode()


def data_url(picture: Picture) -> str:
    return "data:{};base64,{}".format(*encoded(picture))


def whole(text: str) -> str:
    """Joins the halves of characters that came in different chunks."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
