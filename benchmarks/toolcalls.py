"""How often a model makes the right tool calls, and none where no tool fits.

The cases are 50 of the Berkeley Function Calling Leaderboard (Apache-2.0), in ../shared/samples/tool-calls. They are
judged here more simply than there, so this is no leaderboard score. Tuning looked only at the even ones.
"""

import json
import re
import time
from collections import Counter
from itertools import permutations
from typing import Any

from app.base.problem import Problem
from app.base.prompts import prompt
from app.models.model import Model, Prompt, ToolSchema
from app.protocol.messages import Message
from tests.support.samples import SAMPLES

TYPES = {"dict": "object", "float": "number", "tuple": "array"}


def plain(schema: Any) -> Any:
    """As JSON Schema."""
    if not isinstance(schema, dict):
        return schema
    made = {key: value for key, value in schema.items() if (key, value) != ("type", "any") and key != "optional"}
    if "type" in made:
        made["type"] = TYPES.get(made["type"], made["type"])
    if "properties" in made:
        made["properties"] = {name: plain(each) for name, each in made["properties"].items()}
    return made | ({"items": plain(made["items"])} if "items" in made else {})


def fits(given: Any, wanted: Any) -> bool:
    """Texts are compared without case, spaces and some signs, as on the leaderboard."""
    if isinstance(wanted, dict):
        return isinstance(given, dict) and arguments_fit(given, wanted)
    if isinstance(wanted, list):
        return isinstance(given, list) and len(given) == len(wanted) and all(map(fits, given, wanted))
    if isinstance(wanted, str) and isinstance(given, str):
        return len({re.sub(r"[ ,./_*^-]", "", each).lower() for each in (given, wanted)}) == 1
    return bool(given == wanted) and isinstance(given, bool) == isinstance(wanted, bool)


def arguments_fit(given: dict[str, Any], accepted: dict[str, list[Any]]) -> bool:
    return given.keys() <= accepted.keys() and all(
        any(fits(given[name], each) for each in values) if name in given else "" in values
        for name, values in accepted.items()
    )


def is_right(reply: Message, truth: list[dict[str, Any]]) -> bool:
    wanted = [(name.replace(".", "_"), accepted) for each in truth for name, accepted in each.items()]
    made = [(call.name, json.loads(call.arguments or "{}")) for call in reply.calls]
    return len(made) == len(wanted) and any(
        all(
            name == other and arguments_fit(given, accepted)
            for (name, given), (other, accepted) in zip(order, wanted, strict=True)
        )
        for order in permutations(made)
    )


async def score(model: Model, halves: tuple[str, ...] = ("even", "odd")) -> None:
    right, asked, began = Counter[str](), Counter[str](), time.perf_counter()
    for number, line in enumerate((SAMPLES / "tool-calls/cases.jsonl").read_text().splitlines()):
        case, half = json.loads(line), ("even", "odd")[number % 2]
        if half not in halves:
            continue
        tools = [
            ToolSchema(each["name"].replace(".", "_"), each["description"], plain(each["parameters"]))
            for each in case["function"]
        ]
        messages = [Message(role="system", text=prompt("chat"))]
        messages += [Message(role=each["role"], text=each["content"]) for each in case["question"][0]]
        try:  # what it says in place of a call is not judged, so that is kept short
            reply = await model.reply(
                Prompt(messages, tools, max_tokens=8 if model.slow else None), print_nothing, print_nothing
            )
            passed, said = is_right(reply, case["ground_truth"]), [(it.name, it.arguments) for it in reply.calls]
        except (Problem, ValueError) as problem:
            passed, said = False, [str(problem)]
        for group in ("all", case["category"], half):
            asked[group] += 1
            right[group] += passed
        if not passed and half == "even":
            print(f"  {case['id']}: {said}", flush=True)
    print("Tool calls:", ", ".join(f"{group} {right[group]} of {asked[group]}" for group in asked))
    print(f"  {(time.perf_counter() - began) / asked['all']:.1f} s each", flush=True)


def print_nothing(*_: object) -> None:
    pass
