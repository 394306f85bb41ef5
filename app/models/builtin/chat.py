"""One call to the running child, in the Chat Completions protocol that llama.cpp speaks."""

import json
import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import httpx

from app.base.language import tr
from app.base.problem import Problem
from app.base.sections.models import ModelSettings
from app.models.adapters.errors import words_in
from app.models.adapters.openai_chat import OpenAiChat
from app.models.builtin import stepwise
from app.models.builtin.catalogue import Entry
from app.models.builtin.markers import Markers, restore
from app.models.builtin.repetition import Repeating, Transcript
from app.models.model import Overflow, Progress, Prompt
from app.models.profile import Profile
from app.protocol.messages import Message, Usage

LONGEST_REPLY = 2048
NEVER = 10**7
OPTIONS = {
    "return_progress": True,
    "temperature": 0,
    "parallel_tool_calls": True,
    # A small model may run past its answer and make up the person's next message, which begins like this.
    "stop": ["\n<document name=", "\n<notes on=", "\n<result of=", "\n[Now: "],
    "chat_template_kwargs": {"enable_thinking": False},
}
LIST = r'root ::= ("- " [^\n]+ "\n"{1,2}){0,%d} "- " [^\n]+ "\n"{0,3}'
"""It takes the number of points before the last. A model that may not end where it wants to writes noise."""
NO_TAG = r"root ::= [^<\n] [^\x00]*"
"""After a result, it may make up another instead of answering."""


class _Chat(OpenAiChat):
    """The person has no address or key to check here, so failures get other words."""

    def _refusal(self, response: httpx.Response) -> Problem:
        if "exceed_context_size_error" in response.text:
            return Overflow(
                tr(
                    "This is too long for the built-in model: {response:,} tokens, where it takes "
                    "{context_window:,}. Start a new conversation, send less, or set up a provider's model.",
                    response=response.json()["error"]["n_prompt_tokens"],
                    context_window=self.profile.settings.context_window,
                )
            )
        return Problem(tr("The built-in model could not take this request: {text}.", text=words_in(response.text)))

    def _unreachable(self, error: BaseException) -> Problem:
        return Problem(tr("The built-in model stopped unexpectedly. Try again."))


async def ask(
    server: dict[str, Any], entry: Entry, prompt: Prompt, on_text: Callable[[str], None], on_progress: Progress
) -> Message:
    """Cancelling closes the connection, at which llama.cpp stops and stays loaded."""
    # There is no TLS here, so no certificates are loaded. The worker's caps are the time limit.
    transport = httpx.AsyncHTTPTransport(uds=server["socket"], verify=False)
    async with httpx.AsyncClient(transport=transport, timeout=None, trust_env=False) as http:
        spent = Usage()
        complete = partial(_complete, http, server, entry, spent, on_progress)
        if prompt.choices:
            return await _weigh(http, server, entry, prompt)
        if entry.template:
            if prompt.tools and (calls := await stepwise.next_calls(prompt, partial(complete, lambda _: None))):
                return Message(role="assistant", calls=calls, model=entry.name, usage=spent)
            if prompt.tools and not prompt.shape and (answer := stepwise.plain_answer(prompt)):
                on_text(answer)
                return Message(role="assistant", text=answer, model=entry.name, usage=spent)
            after_tools = prompt.messages[-1].role == "tool"
            prompt = replace(prompt, messages=stepwise.narrated(prompt.messages), tools=())
            if after_tools and not (prompt.shape or prompt.points):
                return await complete(on_text, prompt, {"grammar": NO_TAG})
        if prompt.shape and not prompt.tools:  # a schema would leave no room for a tool call
            return await complete(on_text, prompt, {"json_schema": prompt.shape})
        return await complete(on_text, prompt, {"grammar": LIST % (prompt.points - 1)} if prompt.points else {})


async def _complete(
    http: httpx.AsyncClient,
    server: dict[str, Any],
    entry: Entry,
    spent: Usage,
    on_progress: Progress,
    on_text: Callable[[str], None],
    prompt: Prompt,
    options: dict[str, Any],
) -> Message:
    prompt = replace(Markers(entry.markers).defuse(prompt), max_tokens=prompt.max_tokens or LONGEST_REPLY)
    chat = _chat(http, server, entry, options)
    transcript = Transcript(on_text)
    try:
        reply = await chat.reply(prompt, lambda text: transcript.add(restore(text)), on_progress)
    except Repeating:
        return Message(role="assistant", text=transcript.text, model=entry.name, cut=True)
    calls = [call.model_copy(update={"arguments": restore(call.arguments)}) for call in reply.calls]
    for name, count in reply.usage or ():
        setattr(spent, name, getattr(spent, name) + count)
    return reply.model_copy(update={"text": transcript.text, "calls": calls, "usage": spent})


async def _weigh(http: httpx.AsyncClient, server: dict[str, Any], entry: Entry, prompt: Prompt) -> Message:
    """By the first token alone, which costs no writing. No grammar: a model that would say another word chose none."""
    messages = [{"role": it.role, "content": it.text} for it in Markers(entry.markers).defuse(prompt).messages]
    body = OPTIONS | {"messages": messages, "max_tokens": 1, "logprobs": True, "top_logprobs": 10}
    chat, headers = _chat(http, server, entry, {}), {"Authorization": f"Bearer {server['key']}"}
    try:
        response = await http.post(f"{server['address']}/v1/chat/completions", json=body, headers=headers)
    except httpx.HTTPError as error:
        raise chat._unreachable(error) from None
    if response.is_error:
        raise chat._refusal(response)
    reply, odds = response.json(), dict.fromkeys(prompt.choices, 0.0)
    for first in (reply["choices"][0].get("logprobs") or {}).get("content", ()):
        for each in first["top_logprobs"]:
            start = each["token"].strip().lower()
            begun = [it for it in odds if len(start) > 1 and it.startswith(start)]  # "unfinished" begins with "un"
            if len(begun) == 1:
                odds[begun[0]] = round(odds[begun[0]] + math.exp(each["logprob"]), 3)
    usage = Usage(input=reply["usage"]["prompt_tokens"], cached=reply["timings"]["cache_n"], output=1)
    return Message(role="assistant", text=json.dumps(odds), model=entry.name, usage=usage)


def _chat(http: httpx.AsyncClient, server: dict[str, Any], entry: Entry, options: dict[str, Any]) -> _Chat:
    settings = ModelSettings.model_construct(
        base_url=f"{server['address']}/v1",
        model=entry.name,
        context_window=entry.window,
        timeout_seconds=NEVER,
        options=OPTIONS | entry.options | options,
    )
    return _Chat(http, Profile(entry.name, settings), server["key"])
