"""What a model answers about a part of the transcript, read as leniently as loses nothing."""

import json
import re
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import BeforeValidator, ValidationError, model_validator

from app.agent.passages import cut
from app.base.problem import Problem
from app.base.settings import describe
from app.protocol.wire import Data

_NOTHING = re.compile(r"null|none|nil|n/a|unknown|无|無", re.IGNORECASE)


def _words(given: Any) -> Any:
    if isinstance(given, list) and all(isinstance(each, str) for each in given):
        given = " … ".join(given)  # the pieces of a quote, or names that are no single owner
    if isinstance(given, str | int | float):
        given = str(given or "").strip()
        return "" if _NOTHING.fullmatch(given) else given
    return given or ""


def _number(given: Any) -> int | None:
    found = re.fullmatch(r"\W*(\d{1,6})\W*", str(given))
    return int(found[1]) if found else None


Words = Annotated[str, BeforeValidator(_words)]


class Claim(Data):
    text: Words = ""
    quote: Words = ""
    owner: Words = ""
    due: Words = ""
    replaces: Annotated[int | None, BeforeValidator(_number)] = None

    @model_validator(mode="before")
    @classmethod
    def _has_a_quote(cls, given: Any) -> Any:
        if isinstance(given, dict) and not given.keys() & {"quote", "text"}:
            raise ValueError('it has no "quote" and no "text"')
        return given


class Answer(Data):
    decisions: list[Claim] = []
    actions: list[Claim] = []
    withdrawn: list[Claim] = []


class Unusable(Problem):
    """Its text is for the model."""


def answer_in(reply: str) -> Answer:
    """Fences and prose may stand around it. A list may be missing, unless it is there broken or by another name."""
    reply = reply.rpartition("</think>")[2]
    objects = [each for each in _objects(reply) if each.keys() & Answer.model_fields or reply.strip("`json \n") == "{}"]
    lists: dict[str, Any] = {}
    for key, value in (pair for each in objects for pair in each.items()):
        lists[key] = value or lists.get(key, [])
    missing = {"decisions", "actions"} - lists.keys()
    if not objects or any(f'"{key}"' in reply for key in missing):
        raise Unusable("It is not valid JSON with decisions and actions.")
    if missing and any(isinstance(lists[key], list) and lists[key] for key in lists.keys() - Answer.model_fields):
        raise Unusable(f'It has no "{min(missing)}".')
    try:
        answer = Answer.model_validate(lists)
    except ValidationError as error:
        raise Unusable(f"{cut(describe(error), 100)}.") from None
    for claims in (answer.decisions, answer.actions, answer.withdrawn):
        claims[:] = [each for each in claims if each.quote or each.text]  # not the prompt's empty example
    return answer


def _objects(reply: str) -> Iterator[dict[str, Any]]:
    decoder, end = json.JSONDecoder(strict=False), 0
    for brace in re.finditer(r'\{(?=\s*["}])', reply):
        if brace.start() >= end:
            try:
                found, after = decoder.raw_decode(reply, brace.start())
            except (ValueError, RecursionError):
                continue
            end = after if found.keys() & Answer.model_fields else end  # or it may be wrapped in this one
            yield found
