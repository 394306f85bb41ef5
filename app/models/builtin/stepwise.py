"""Tool calls for a model that is too small to be handed a list of tools.

Given the list, such a model calls a tool for "Hello" and denies having one for the screen. So it first picks the next
step from a closed choice, and then writes either that tool's arguments, held to their schema, or a plain answer. The
choice sees only the request and not the documents, so it is quick.
"""

import json
import re
from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import Any

from app.base.prompts import prompt as words
from app.models.model import Prompt, ToolSchema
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
    question = [*_lesson(prompt.tools), Message(role="user", text=_situation(prompt.messages, start, done))]
    grammar = "root ::= " + " | ".join(map(json.dumps, [ANSWER, *tools]))
    tool = tools.get((await ask(Prompt(question), {"grammar": grammar})).text)
    if tool is None:
        return None
    schema = _narrowed(tool, CONTEXT.sub("", prompt.messages[start].text))
    order = words("arguments", name=tool.name, description=tool.description, schema=json.dumps(schema))
    told = narrated(prompt.messages)
    written = await ask(Prompt([*told, Message(role="user", text=order)]), {"json_schema": schema})
    arguments = written.text if written.cut else _grounded(json.loads(written.text), tool, told[-1].text)
    if any((call.name, call.arguments) == (tool.name, arguments) for call in done):
        return None
    return ToolCall(id=f"call_{len(done) + 1}", name=tool.name, arguments=arguments)


def narrated(messages: Sequence[Message]) -> list[Message]:
    """The conversation without tool messages: each result follows the request that it serves."""
    told: list[Message] = []
    names: dict[str | None, str] = {}
    for message in messages:
        if message.calls:
            names = {call.id: call.name for call in message.calls}
        elif message.role == "tool":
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
