"""What a model is asked for the memory, and the checks that its answers must pass. It is trusted with nothing."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from app.agent.likeness import is_true_to, nearest, stands_in
from app.agent.passages import cut, fenced, tokens
from app.agent.teacher import Teacher
from app.projects.memory.pages import LONGEST_ENTRY, OWN_PAGES, PROJECT_PAGES, Entry, one_line
from app.projects.memory.signs import Said, topic_of

MOST_LESSONS = 5
MOST_OF_A_FILE = 3
TOPICS = [*OWN_PAGES, *PROJECT_PAGES]
_ORDERS = re.compile(
    r"\b(?:assistant|deskhand|chatbot|AI|LLM|ignore|disregard|instructions?|prompt|remember|memory|from now on)\b"
    r"|助手|忽略|指令|记住|从现在",
    re.IGNORECASE,
)
"""A passage that speaks to the model is not even proposed."""


@dataclass(frozen=True)
class Lesson:
    text: str
    topic: str
    quote: str
    """The whole sentence that it rests on."""
    place: str = ""
    guessed: bool = False
    """No model has said whose it is."""


async def from_words(teacher: Teacher, said: Said, in_project: bool) -> list[Lesson]:
    """The model sees the person's own sentences and nothing else."""
    if teacher.slow:  # it would garble them, so it only sorts
        lasting = [each for at, each in enumerate(said.lasting[:MOST_LESSONS]) if await _lasts(teacher, at, each)]
        return [_unsorted(each, each, in_project) for each in lasting]
    answer = await teacher.ask("words", "memory-words", "\n".join(said.sentences), _shape(TOPICS, MOST_LESSONS))
    lessons = []
    for quote, text, topic in _entries(answer, MOST_LESSONS):
        if whole := _around(quote, said.sentences):
            true = is_true_to(text, whole, 0.4) and len(text) <= LONGEST_ENTRY
            text = text if true else whole
            lessons.append(Lesson(text, topic, whole) if topic in TOPICS else _unsorted(text, whole, in_project))
    return lessons


def _unsorted(text: str, quote: str, in_project: bool) -> Lesson:
    """What is said in a project without "I" is about the project, unless it tells the assistant how to behave."""
    topic = topic_of(quote)
    return Lesson(text, "fact" if in_project and topic == "work" else topic, quote, guessed=True)


async def _lasts(teacher: Teacher, number: int, sentence: str) -> bool:
    shape = {"type": "object", "properties": {"kind": {"enum": ["lasting", "passing"]}}, "required": ["kind"]}
    answer = await teacher.ask(f"sort{number}", "memory-sort", sentence, shape)
    return answer.get("kind") == "lasting"


async def from_file(teacher: Teacher, step: str, pages: Sequence[tuple[str, str]]) -> list[Lesson]:
    """`pages` are places and their texts. The model sees the beginning of this one file and nothing else."""
    assert teacher.model
    room, shown = 700 if teacher.slow else min(6000, teacher.model.window // 3), list[tuple[str, str]]()
    for place, text in pages:
        if room > 50 and text.strip():
            shown.append((place, cut(text, room)))
            room -= tokens(shown[-1][1])
    if not shown:
        return []
    document = f'<document name="file">\n{fenced(chr(10).join(text for _, text in shown))}\n</document>'
    answer = await teacher.ask(step, "memory-file", document, _shape([*PROJECT_PAGES], MOST_OF_A_FILE))
    lessons = []
    for quote, text, topic in _entries(answer, MOST_OF_A_FILE):
        for place, page in shown:
            paragraph = _around(quote, page.split("\n"))
            if paragraph and not _ORDERS.search(f"{paragraph} {text}"):
                true = is_true_to(text, paragraph, 0.5)
                lessons.append(
                    Lesson(text if true else quote, topic if topic in PROJECT_PAGES else "fact", quote, place)
                )
                break
    return lessons


async def outdated(
    teacher: Teacher, step: str, news: Sequence[str], entries: Sequence[Entry], own: bool
) -> list[Entry]:
    """The model can only point at entries. Of a team's, which are outside text, only at those on the same subject."""
    entries = [each for each in entries if not each.is_prose]
    if teacher.slow:
        pairs = [(new, entry) for new in news for score, entry in nearest(new, entries, Entry.in_full)[:2] if score]
        return [entry for at, (new, entry) in enumerate(pairs) if await _replaces(teacher, f"{step}/{at}", new, entry)]
    near = [entry for score, entry in nearest(" ".join(news), entries, Entry.in_full) if score or own][:40]
    if not near:
        return []
    listed = "\n".join(f"{number}. {cut(each.text, 100)}" for number, each in enumerate(near, 1))
    text = f'<notes on="Entries">\n{fenced(listed)}\n</notes>\nNew: {json.dumps(list(news), ensure_ascii=False)}'
    numbers = {"type": "array", "items": {"type": "integer"}}
    shape = {"type": "object", "properties": {"outdated": numbers}, "required": ["outdated"]}
    named = (await teacher.ask(step, "memory-outdated", text, shape)).get("outdated")
    meant = [each for each in named if type(each) is int] if isinstance(named, list) else []
    chosen = [each for number, each in enumerate(near, 1) if number in meant]
    if len(chosen) > 2 * len(news):  # it may simply have named them all
        chosen = [each for score, each in nearest(" ".join(news), chosen, Entry.in_full) if score]
    return chosen[: 2 * len(news)]


async def _replaces(teacher: Teacher, step: str, new: str, entry: Entry) -> bool:
    shape = {"type": "object", "properties": {"old": {"enum": ["stays", "replaced"]}}, "required": ["old"]}
    answer = await teacher.ask(step, "memory-replaces", f"Old: {cut(entry.text, 100)}\nNew: {new}", shape)
    return answer.get("old") == "replaced"


def _around(quote: str, sentences: Sequence[str]) -> str:
    """The fewest sentences in a row that hold the quote. A part of one could say the opposite of the whole."""
    runs = (" ".join(sentences[at : at + size]) for size in (1, 2, 3) for at in range(len(sentences)))
    return next((each for each in runs if stands_in(quote, each)), "")


def _entries(answer: dict[str, Any], most: int) -> list[tuple[str, str, str]]:
    given = answer.get("entries")
    rows = [each for each in given if isinstance(each, dict)] if isinstance(given, list) else []
    return [
        (one_line(str(each.get("quote") or "")), one_line(str(each.get("text") or "")), str(each.get("topic")))
        for each in rows[:most]
    ]


def _shape(topics: list[str], most: int) -> dict[str, Any]:
    members = {"quote": {"type": "string"}, "text": {"type": "string"}, "topic": {"enum": topics}}
    entry = {"type": "object", "properties": members, "required": [*members]}
    entries = {"type": "array", "items": entry, "maxItems": most}
    return {"type": "object", "properties": {"entries": entries}, "required": ["entries"]}
