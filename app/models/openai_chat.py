"""The Chat Completions protocol, which most providers and local servers speak."""

import json
import re
from collections.abc import AsyncIterator, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import httpx
from httpx_sse import EventSource

from app.base import web
from app.base.problem import Problem
from app.models.model import Overflow, Progress, Prompt
from app.models.openai_reply import Reply
from app.protocol.messages import Message

TOO_LONG = re.compile(
    r"context[_ ](length|size|window)|prompt is too long|exceeds the maximum number of tokens"
    r'|exceeded model token limit|"code":\s*"1261"',
    re.IGNORECASE,
)
"""Providers share no code for an overflow."""


@dataclass(frozen=True)
class OpenAiChat:
    http: httpx.AsyncClient
    name: str
    """What the person calls this model."""
    base_url: str
    model: str
    key: str | None = field(repr=False)
    window: int
    local: bool = False
    slow: bool = False
    options: Mapping[str, Any] = field(default_factory=dict)
    """Further members of each request."""

    async def reply(self, prompt: Prompt, on_text: Callable[[str], None], on_progress: Progress) -> Message:
        headers = {"Authorization": f"Bearer {self.key}"} if self.key else {}
        url = f"{self.base_url.rstrip('/')}/chat/completions"
        reply = Reply(on_text, on_progress)
        try:
            async with self.http.stream("POST", url, json=self._request(prompt), headers=headers) as response:
                if not response.is_success:
                    await response.aread()
                    too_long = response.status_code == 413 or TOO_LONG.search(response.text)
                    raise (Overflow if too_long else Problem)(self._refusal(response))
                async for data in _chunks(response):
                    if data == "[DONE]":
                        reply.finish = reply.finish or "stop"
                        break
                    chunk = json.loads(data) if data else {}
                    if chunk.get("error"):
                        words = f"The model {self.name} stopped with an error: {self._words(data)}"
                        raise (Overflow if TOO_LONG.search(data) else Problem)(words)
                    reply.add(chunk)
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise Problem(self._unreachable(error)) from None
        except httpx.TimeoutException:
            raise Problem(f"The model {self.name} took too long to answer. Try again.") from None
        except (httpx.NetworkError, httpx.RemoteProtocolError):
            reply.finish = None
        except (httpx.HTTPError, ValueError, LookupError, TypeError, AttributeError):
            raise Problem(
                f"The reply from {self.base_url} is not a Chat Completions stream. Check the address of {self.name}."
            ) from None
        if reply.finish is None:
            raise Problem(f"The connection to the model {self.name} broke before its answer ended. Try again.")
        if reply.failed:
            raise Problem(f"The model {self.name} broke off its answer ({self._words(reply.finish)}). Try again.")
        return reply.message(self.name)

    def _request(self, prompt: Prompt) -> dict[str, Any]:
        request: dict[str, Any] = {
            "model": self.model,
            "messages": [self._message(message) for message in prompt.messages],
            "stream": True,
            **self.options,
        }
        if prompt.max_tokens:
            request["max_tokens"] = prompt.max_tokens
        if prompt.tools:
            request["tools"] = [{"type": "function", "function": tool.wire} for tool in prompt.tools]
        return request

    def _message(self, message: Message) -> dict[str, Any]:
        own = message.model == self.name
        wire: dict[str, Any] = {"role": message.role, "content": message.text, **(message.opaque if own else {})}
        if message.call_id:
            wire["tool_call_id"] = message.call_id
        if message.calls:
            wire["tool_calls"] = [
                {
                    "id": call.id,
                    "type": "function",
                    "function": {"name": call.name, "arguments": _valid(call.arguments)},
                    **(call.opaque if own else {}),
                }
                for call in message.calls
            ]
        return wire

    def _refusal(self, response: httpx.Response) -> str:
        status = response.status_code
        if status in (401, 403):
            advice = f"Enter its key in Settings, or with `deskhand model key {self.name}`."
        elif status == 404 or response.is_redirect:
            advice = "Check its address and model name in Settings."
        elif status in (402, 429):
            advice = "Wait a little, or check the credit of your account."
        elif status >= 500:
            advice = "The fault is at the provider, so try again later."
        else:
            advice = "Check its model name and context window in Settings."
        return f"The model {self.name} refused the request (HTTP {status}: {self._words(response.text)}). {advice}"

    def _unreachable(self, error: BaseException) -> str:
        return web.unreachable(error, f"The model {self.name}", self.base_url)

    def _words(self, body: str) -> str:
        """The provider's own explanation, without the key that some repeat in it."""
        try:
            error = json.loads(body)["error"]
            words = str(error["message"] if isinstance(error, dict) else error)
        except (ValueError, LookupError, TypeError):
            words = body
        return " ".join((words.replace(self.key, "***") if self.key else words).split())[:300]


async def _chunks(response: httpx.Response) -> AsyncIterator[str]:
    """Some gateways answer in one piece, although they were asked to stream."""
    if "json" in response.headers.get("content-type", ""):
        yield (await response.aread()).decode()
        yield "[DONE]"
    else:
        async for event in EventSource(response).aiter_sse():
            yield event.data


def _valid(arguments: str) -> str:
    """Servers parse the calls in the history too, so one broken call would fail every later turn."""
    try:
        return arguments if isinstance(json.loads(arguments), dict) else "{}"
    except ValueError:
        return "{}"
