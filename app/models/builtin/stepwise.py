"""Tool calls for a model that is too small to be handed a list of tools.

Given the list, such a model calls a tool for "Hello" and denies having one for the screen. So it first picks the next
step from a closed choice, and then writes either that tool's arguments, held to their schema, or a plain answer. The
choice sees only the request and not the documents, so it is quick.
"""

import json
import re
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from app.base.prompts import prompt as words
from app.models import narration
from app.models.model import FINDER, Prompt, ToolSchema
from app.protocol.messages import Message, ToolCall

ANSWER = "answer"
AGAIN = "Call again"
MOST_USES = 2
"""Of one tool in one turn. More is a small model going round in circles."""
MOST_AT_ONCE = 6
LONGEST_REQUEST = 600
STEM = 5
NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")
DAY = re.compile(r"\d{4}-\d\d-\d\d")
DONE = re.compile(r"\(done: ([\w, ]+)\)")
BESIDE = re.compile(r"^\[(\w+)\] ")
"""Begins an example that is taught only where that tool is at hand."""
EXAMPLES, KIT_EXAMPLES = "choose-examples", "choose-kit-examples"
CONTEXT = re.compile(
    r"<(?:document name|notes on)=.*?\n</(?:document|notes)>|^\[(Now|Folder): .*?\]$", re.DOTALL | re.MULTILINE
)
FOLDER = re.compile(r'^(?:\[Folder: .*\]|<notes on="project">\n.*\n</notes>)\n', re.MULTILINE)
"""Tools start there anyway, and a small model miscopies a folder's path or makes one of a project's name."""
THROUGH_FOLDERS = ("search_files", "list_files")
ELSEWHERE = re.compile(
    r"folder|director(?:y|ies)|files|documents|[/\\]|文件[夹夾]|目[录錄]|其[他它]|别的", re.IGNORECASE
)
LONGEST_ABOUT = 160
PATH = re.compile(r"/[^\n]{1,300}")

Quietly = Callable[[Prompt, dict[str, Any]], Awaitable[Message]]
"""Asks the model, with further members of the request, and shows nothing."""


async def next_calls(prompt: Prompt, ask: Quietly) -> list[ToolCall]:
    """Calls of one tool. None at all means that it is time to answer."""
    start = max(at for at, message in enumerate(prompt.messages) if message.role == "user")
    rounds = [message.calls for message in prompt.messages[start:] if message.calls]
    done, used = [call for calls in rounds for call in calls], [calls[0].name for calls in rounds]
    tools = {tool.name: tool for tool in prompt.tools if used.count(tool.name) < MOST_USES}
    if _holds_document([prompt.messages[start]]):  # it brings its text, so it needs no tool that fetches one
        tools = {name: tool for name, tool in tools.items() if tool.parameters.get("properties")}
    request, last = CONTEXT.sub("", prompt.messages[start].text).strip(), prompt.messages[-1]
    if last.failed and any(tool.found and tool.name == used[-1] for tool in prompt.tools):
        # What an account has refused is not to be had from the person's files. A tool may say how to mend the call.
        again = tools.get(used[-1]) if AGAIN in last.text else None
        return await _calls(again, 1, request, prompt, done, ask) if again else []
    if any(tool.plain and tool.name in used[-1:] for tool in prompt.tools):
        return []
    for each in () if done else tools.values():
        if each.plain and (plain := each.plain(request)):
            return [ToolCall(id="call_1", name=each.name, arguments=json.dumps(plain, ensure_ascii=False))]
    if not done and FINDER in tools and any(_stands_in(cue, request.casefold()) for cue in tools[FINDER].cues):
        query = json.dumps({"query": request[-LONGEST_REQUEST:]}, ensure_ascii=False)
        return [ToolCall(id="call_1", name=FINDER, arguments=query)]
    situation = _situation(prompt.messages, start, used)
    kit = _kit(prompt.tools)
    in_kit = any(each.found and each.name in used for each in kit)
    shelved = {name: tool for name, tool in tools.items() if tool not in kit and not in_kit}
    tool = await _found_tool(shelved, situation, done, last, ask)
    if tool is None and kit:
        steps = [name for name in (used[:-1] if last.failed else used) if name != FINDER]
        tool = await _kit_tool(kit, tools, steps, _situation(prompt.messages, start, steps), ask)
    if tool is None and in_kit:
        return []
    if tool is None:
        own = [each for each in tools.values() if not each.found and not (each.name == FINDER and FINDER in used)]
        usual = [each for each in prompt.tools if not each.found]
        if any(step != ANSWER for _, step in _examples(usual)):
            short = [replace(it, description=words("finder")) if it.name == FINDER else it for it in usual]
            tool = await _choose(_lesson(short), situation, own, ask)
        else:
            tool = await _match(own, situation, ask)
    if tool and tool.name in THROUGH_FOLDERS and _is_about_given_text(prompt.messages, request):
        return []  # were these left out of the choice, it would take another tool rather than answer
    most = 1 if tool in kit else MOST_AT_ONCE  # those take lists themselves, or long texts
    return await _calls(tool, most, request, prompt, done, ask) if tool else []


def _is_about_given_text(messages: Sequence[Message], request: str) -> bool:
    """Without a folder, a search could only ask the person for one."""
    asked = [message for message in messages if message.role == "user"]
    return _holds_document(asked) and not (any(FOLDER.search(it.text) for it in asked) or ELSEWHERE.search(request))


def _holds_document(messages: Sequence[Message]) -> bool:
    return any("<document name=" in message.text for message in messages)


def plain_answer(prompt: Prompt) -> str | None:
    """The result of a call that was plainly asked for is worded for the person, and the model would only garble it."""
    start = max(at for at, message in enumerate(prompt.messages) if message.role == "user")
    request = CONTEXT.sub("", prompt.messages[start].text).strip()
    called = [call.name for message in prompt.messages[start:] for call in message.calls]
    plain = any([tool.name] == called and tool.plain and tool.plain(request) for tool in prompt.tools)
    return prompt.messages[-1].text if plain else None


async def _calls(
    tool: ToolSchema, most: int, request: str, prompt: Prompt, done: Sequence[ToolCall], ask: Quietly
) -> list[ToolCall]:
    written = await _arguments(tool, request, narrated(prompt.messages, last_search=False), most, ask)
    new = [each for each in written if not any((call.name, call.arguments) == (tool.name, each) for call in done)]
    return [ToolCall(id=f"call_{at}", name=tool.name, arguments=each) for at, each in enumerate(new, len(done) + 1)]


async def _arguments(tool: ToolSchema, request: str, told: list[Message], most: int, ask: Quietly) -> list[str]:
    """For each use of the tool that the request calls for."""
    if not tool.parameters.get("properties"):
        return ["{}"]
    schema = _narrowed(tool, request)
    order = words("arguments", name=tool.name, description=tool.description, schema=json.dumps(schema))
    uses = {"type": "array", "items": schema, "minItems": 1, "maxItems": most}
    written = await ask(Prompt([*told, Message(role="user", text=order)]), {"json_schema": uses})
    if written.cut:
        return [written.text]
    said = CONTEXT.sub("", told[-1].text).casefold()
    first, *further = (_grounded(each, tool, request.casefold(), said) for each in json.loads(written.text))
    # Asked for a list, it likes to make one up. A further use counts only if the request names what is new in it.
    further = [
        each for each in further if any(it not in first.values() and _stands_in(it, said) for it in each.values())
    ]
    return list(dict.fromkeys(json.dumps(each, ensure_ascii=False) for each in (first, *further)))


async def _choose(
    lesson: Iterable[Message], situation: str, tools: Sequence[ToolSchema], ask: Quietly, otherwise: str = ANSWER
) -> ToolSchema | None:
    grammar = "root ::= " + " | ".join(map(json.dumps, [otherwise, *(tool.name for tool in tools)]))
    chosen = (await ask(Prompt([*lesson, Message(role="user", text=situation)]), {"grammar": grammar})).text
    return next((tool for tool in tools if tool.name == chosen), None)


async def _match(tools: Sequence[ToolSchema], situation: str, ask: Quietly) -> ToolSchema | None:
    """For tools that no example shows. The lesson is the same for all of them, so it is read only once."""
    order, *examples = words("match").split("\n\n")
    lesson = [Message(role="system", text=order), *_turns(each.split("\n-> ") for each in examples)]
    return await _choose(lesson, f"{_listed(tools)}\nRequest: {situation}", tools, ask, "none")


def _kit(tools: Sequence[ToolSchema]) -> list[ToolSchema]:
    """Deskhand's own tools that a search has brought, with the usual ones that their examples lead to."""
    taught = {step for _, step in _examples(tools, KIT_EXAMPLES)}
    kit = [tool for tool in tools if tool.name in taught]
    return kit if any(tool.found for tool in kit) else []


async def _kit_tool(
    kit: Sequence[ToolSchema], usable: dict[str, ToolSchema], used: Sequence[str], situation: str, ask: Quietly
) -> ToolSchema | None:
    """A lesson of its own, so that the usual one stays short.

    The model does not know when to stop, and would spoil what it has made. So after a tool of the kit it may only take
    a new step that some example takes after that one.
    """
    choices = [tool for tool in kit if tool.name in usable and tool.name not in used]
    follow = {step for request, step in _examples(kit, KIT_EXAMPLES) if _done(request)[-1:] == used[-1:]}
    if follow == {ANSWER} or any(tool.found and tool.name in used for tool in kit):
        choices = [tool for tool in choices if tool.name in follow]
    short = [replace(tool, description=tool.description.partition(". ")[0]) for tool in kit]
    return await _choose(_lesson(short, KIT_EXAMPLES), situation, choices, ask) if choices else None


async def _found_tool(
    tools: dict[str, ToolSchema], situation: str, done: Sequence[ToolCall], last: Message, ask: Quietly
) -> ToolSchema | None:
    """What a search has found is a choice of its own, so that the usual one stays the same and is read only once."""
    found = [tool for tool in tools.values() if tool.found]
    if not (found and any(call.name == FINDER for call in done)):
        return None
    if done[-1].name == FINDER:
        found = [tool for tool in found if f"\n{tool.name}: " in f"\n{last.text}"]
        tool = await _match(found, situation, ask) if found else None
    else:
        lesson = [Message(role="system", text=words("choose-found", tools=_listed(found)))]
        tool = await _choose(lesson, f"{situation}\nThe last step gave: {last.text[:LONGEST_REQUEST]}", found, ask)
    return tool and tool.outlined()  # llama.cpp makes a grammar of the schema, and refuses many that servers have


def _listed(tools: Sequence[ToolSchema]) -> str:
    return "\n".join(f"{tool.name}: {' '.join(tool.description.split())[:LONGEST_ABOUT]}" for tool in tools)


def narrated(messages: Sequence[Message], last_search: bool = True) -> list[Message]:
    return [Message(role=it.role, text=FOLDER.sub("", it.text)) for it in narration.narrated(messages, last_search)]


def _narrowed(tool: ToolSchema, request: str) -> dict[str, Any]:
    """Where the request spells out a choice of several words, that is the one."""
    said = request[-LONGEST_REQUEST:]
    spelt = {
        name: sorted((it for it in each.get("enum", ()) if " " in str(it) and _stands_in(it, said.casefold())), key=len)
        for name, each in tool.parameters["properties"].items()
    }
    spotted = {name: values[-1:] for name, values in spelt.items()} | (tool.spot(said) if tool.spot else {})
    choices = {name: {"enum": values} for name, values in spotted.items() if values}
    return {**tool.parameters, "properties": tool.parameters["properties"] | choices} if choices else tool.parameters


def _grounded(arguments: dict[str, Any], tool: ToolSchema, request: str, said: str) -> dict[str, Any]:
    """A small model fills in optional arguments with guesses, so those count only if they stand in the turn."""

    def counts(name: str, value: Any) -> bool:
        if isinstance(value, bool):
            return _is_named(name, said)
        if isinstance(value, int | float) or DAY.fullmatch(str(value)):  # almost any stands somewhere in a result
            return _stands_in(value, request) or f"{name}={value}" in said
        return _stands_in(value, said)

    required = tool.parameters.get("required", ())
    return {name: _as_said(it, said) for name, it in arguments.items() if name in required or counts(name, it)}


def _stands_in(value: Any, said: str) -> bool:
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value
        return bool(parts) and all(_stands_in(each, said) for each in parts)
    if isinstance(value, int | float):
        return abs(value) in (float(each.replace(",", "")) for each in NUMBER.findall(said))
    text = re.escape(str(value).casefold().strip())
    return bool(text and re.search(rf"(?<![a-z]){text}(?:e?s)?(?![a-z])", said))


def _is_named(switch: str, said: str) -> bool:
    """A switch has no value to look for, so the stem of a word in its name stands in."""
    return any(word[:STEM] in said for word in switch.casefold().split("_") if len(word) >= STEM)


def _as_said(value: Any, said: str) -> Any:
    """It also puts made-up folders, such as /path/to, before the name of a file."""
    if isinstance(value, str) and PATH.fullmatch(value) and value.casefold() not in said:
        parts = value.split("/")
        tails = ("/".join(parts[at:]) for at in range(1, len(parts)))
        return next((tail for tail in tails if tail.strip("/") and tail.strip("/").casefold() in said), value)
    return value


def _lesson(tools: Sequence[ToolSchema], examples: str = EXAMPLES) -> Iterator[Message]:
    yield Message(role="system", text=words("choose", tools="\n".join(f"{it.name}: {it.description}" for it in tools)))
    yield from _turns(_examples(tools, examples))


def _examples(tools: Sequence[ToolSchema], file: str = EXAMPLES) -> list[list[str]]:
    """Those whose steps are at hand."""
    at_hand = {ANSWER, *(tool.name for tool in tools)}
    examples = [line.split(" -> ") for line in words(file).splitlines()]
    return [
        [BESIDE.sub("", request), step]
        for request, step in examples
        if {step, *_done(request), *BESIDE.findall(request)} <= at_hand
    ]


def _done(example: str) -> list[str]:
    return [step for steps in DONE.findall(example) for step in steps.split(", ")]


def _turns(examples: Iterable[list[str]]) -> Iterator[Message]:
    for request, step in examples:
        yield Message(role="user", text=request)
        yield Message(role="assistant", text=step)


def _situation(messages: Sequence[Message], start: int, used: Sequence[str]) -> str:
    request = " ".join(CONTEXT.sub("", messages[start].text).split())
    if len(request) > LONGEST_REQUEST:  # what is wanted stands before or after the text that was pasted
        request = f"{request[: LONGEST_REQUEST // 2]} … {request[-LONGEST_REQUEST // 2 :]}"
    attached = _holds_document(messages)
    steps = ", ".join(used)
    return f"{'(The text is given above.) ' if attached else ''}{request}{f' (done: {steps})' if used else ''}"
