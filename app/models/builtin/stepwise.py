"""Tool calls for a model that is too small to be handed a list of tools.

Given the list, such a model calls a tool for "Hello" and denies having one for the screen. So it first picks the next
step from a closed choice, and then writes either that tool's arguments, held to their schema, or a plain answer. The
choice sees only the request and not the documents, so it is quick.
"""

import json
import re
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from typing import Any

from app.base.prompts import prompt as words
from app.models.model import FINDER, Prompt, ToolSchema
from app.protocol.messages import Message, ToolCall

ANSWER = "answer"
MOST_USES = 2
"""Of one tool in one turn. More is a small model going round in circles."""
LONGEST_REQUEST = 600
CONTEXT = re.compile(
    r"<(?:document name|notes on)=.*?\n</(?:document|notes)>|^\[(Now|Folder): .*?\]$", re.DOTALL | re.MULTILINE
)
FOLDER = re.compile(r"^\[Folder: .*\]\n", re.MULTILINE)
"""Tools start in that folder anyway, and a small model miscopies its path."""
LONGEST_ABOUT = 160
PATH = re.compile(r"/[^\n]{1,300}")

Quietly = Callable[[Prompt, dict[str, Any]], Awaitable[Message]]
"""Asks the model, with further members of the request, and shows nothing."""


async def next_call(prompt: Prompt, ask: Quietly) -> ToolCall | None:
    """None means that it is time to answer."""
    start = max(at for at, message in enumerate(prompt.messages) if message.role == "user")
    done = [call for message in prompt.messages[start:] for call in message.calls]
    tools = {tool.name: tool for tool in prompt.tools if [call.name for call in done].count(tool.name) < MOST_USES}
    if "<document name=" in prompt.messages[start].text:  # it brings its text, so it needs no tool that fetches one
        tools = {name: tool for name, tool in tools.items() if tool.parameters.get("properties")}
    situation = _situation(prompt.messages, start, done)
    tool = await _found_tool(tools, situation, done, prompt.messages[-1], ask)
    if tool is None:
        searched = any(call.name == FINDER for call in done)
        own = [each for each in tools.values() if not each.found and not (searched and each.name == FINDER)]
        tool = await _choose(_lesson([each for each in prompt.tools if not each.found]), situation, own, ask)
    if tool is None:
        return None
    schema = _narrowed(tool, CONTEXT.sub("", prompt.messages[start].text))
    order = words("arguments", name=tool.name, description=tool.description, schema=json.dumps(schema))
    told = narrated(prompt.messages, last_search=False)
    written = await ask(Prompt([*told, Message(role="user", text=order)]), {"json_schema": schema})
    arguments = written.text if written.cut else _grounded(json.loads(written.text), tool, told[-1].text)
    if any((call.name, call.arguments) == (tool.name, arguments) for call in done):
        return None
    return ToolCall(id=f"call_{len(done) + 1}", name=tool.name, arguments=arguments)


async def _choose(
    lesson: Iterable[Message], situation: str, tools: Sequence[ToolSchema], ask: Quietly, may_answer: bool = True
) -> ToolSchema | None:
    grammar = "root ::= " + " | ".join(map(json.dumps, [*[ANSWER] * may_answer, *(tool.name for tool in tools)]))
    chosen = (await ask(Prompt([*lesson, Message(role="user", text=situation)]), {"grammar": grammar})).text
    return next((tool for tool in tools if tool.name == chosen), None)


async def _found_tool(
    tools: dict[str, ToolSchema], situation: str, done: Sequence[ToolCall], last: Message, ask: Quietly
) -> ToolSchema | None:
    """What a search has found is a choice of its own, so that the usual one stays the same and is read only once."""
    found = [tool for tool in tools.values() if tool.found]
    if not (found and any(call.name == FINDER for call in done)):
        return None
    if done[-1].name == FINDER:
        if not (found := [tool for tool in found if f"\n{tool.name}: " in f"\n{last.text}"]):
            return None
    else:
        situation += f"\nThe last step gave: {last.text[:LONGEST_REQUEST]}"
    listed = "\n".join(f"{tool.name}: {' '.join(tool.description.split())[:LONGEST_ABOUT]}" for tool in found)
    lesson = [Message(role="system", text=words("choose-found", tools=listed))]
    tool = await _choose(lesson, situation, found, ask, may_answer=done[-1].name != FINDER)
    return tool and tool.outlined()  # llama.cpp makes a grammar of the schema, and refuses many that servers have


def narrated(messages: Sequence[Message], last_search: bool = True) -> list[Message]:
    """The conversation without tool messages: each result follows the request that it serves.

    A search for tools is told only where nothing came of it.
    """
    told: list[Message] = []
    names: dict[str | None, str] = {}
    for message in messages:
        if message.calls:
            names = {call.id: call.name for call in message.calls}
        elif message.role == "tool":
            if names.get(message.call_id) == FINDER and (message is not messages[-1] or not last_search):
                continue
            text = message.text.replace("</result", "<\\/result")
            told[-1].text += "\n\n" + words("result", name=names.get(message.call_id), text=text)
        else:
            told.append(Message(role=message.role, text=FOLDER.sub("", message.text)))
    return told


def _narrowed(tool: ToolSchema, request: str) -> dict[str, Any]:
    spotted = tool.spot(request[-LONGEST_REQUEST:]) if tool.spot else {}
    choices = {name: {"enum": values} for name, values in spotted.items() if values}
    return {**tool.parameters, "properties": tool.parameters["properties"] | choices} if choices else tool.parameters


def _grounded(arguments: dict[str, Any], tool: ToolSchema, turn: str) -> str:
    """A small model fills in optional arguments with guesses, so those count only if they stand in the turn."""
    required = tool.parameters.get("required", ())
    said = CONTEXT.sub("", turn).casefold()
    kept = {name: value for name, value in arguments.items() if name in required or str(value).casefold() in said}
    return json.dumps({name: _as_said(value, said) for name, value in kept.items()}, ensure_ascii=False)


def _as_said(value: Any, said: str) -> Any:
    """It also puts made-up folders, such as /path/to, before the name of a file."""
    if isinstance(value, str) and PATH.fullmatch(value) and value.casefold() not in said:
        parts = value.split("/")
        tails = ("/".join(parts[at:]) for at in range(1, len(parts)))
        return next((tail for tail in tails if tail.strip("/") and tail.strip("/").casefold() in said), value)
    return value


def _lesson(tools: Sequence[ToolSchema]) -> Iterator[Message]:
    yield Message(role="system", text=words("choose", tools="\n".join(f"{it.name}: {it.description}" for it in tools)))
    for example in words("choose-examples").splitlines():
        if FINDER in example and not any(tool.name == FINDER for tool in tools):
            continue
        request, step = example.split(" -> ")
        yield Message(role="user", text=request)
        yield Message(role="assistant", text=step)


def _situation(messages: Sequence[Message], start: int, done: Sequence[ToolCall]) -> str:
    request = " ".join(CONTEXT.sub("", messages[start].text).split())
    if len(request) > LONGEST_REQUEST:  # what is wanted stands before or after the text that was pasted
        request = f"{request[: LONGEST_REQUEST // 2]} … {request[-LONGEST_REQUEST // 2 :]}"
    attached = any("<document name=" in message.text for message in messages)
    steps = ", ".join(call.name for call in done)
    return f"{'(The text is given above.) ' if attached else ''}{request}{f' (done: {steps})' if done else ''}"
