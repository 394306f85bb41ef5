"""The Chinese catalogue against the words that the source marks. `packaging/translations.py` brings it up to date."""

import ast
import string
from pathlib import Path

import pytest
from babel.messages import pofile

from app.base.language import CHINESE, TRANSLATIONS

SOURCE = Path(__file__).parents[2] / "app"


def key_of(call):
    """The sense, the words and their plural, or nothing for words that are marked elsewhere."""
    texts = [each.value if isinstance(each, ast.Constant) else None for each in call.args]
    if call.func.id == "tr_as":
        return texts[1] and (texts[0], texts[1], None)
    return texts[0] and (None, texts[0], texts[1] if call.func.id == "tr_count" else None)


@pytest.fixture(scope="module")
def calls():
    texts = (file.read_text(encoding="utf-8") for file in SOURCE.rglob("*.py"))
    nodes = (node for text in texts if "app.base.language" in text for node in ast.walk(ast.parse(text)))
    named = (node for node in nodes if isinstance(node, ast.Call) and isinstance(node.func, ast.Name))
    return [each for each in named if each.func.id in ("tr", "tr_later", "tr_count", "tr_as")]


@pytest.fixture(scope="module")
def chinese():
    with (TRANSLATIONS / f"{CHINESE}.po").open("rb") as file:
        messages = [each for each in pofile.read_po(file, abort_invalid=True) if each.id and not each.fuzzy]
    return {
        (each.context, *each.id) if each.pluralizable else (each.context, each.id, None): (
            each.string[0] if each.pluralizable else each.string
        )
        for each in messages
    }


def names(*texts):
    return {name for text in texts for _, name, _, _ in string.Formatter().parse(text or "") if name is not None}


def test_all_marked_words_are_translated_and_no_translation_is_left_over(calls, chinese):
    marked = set(filter(None, map(key_of, calls)))
    assert len(marked) > 1000
    assert {key for key in marked if not chinese.get(key)} == set()
    assert chinese.keys() - marked == set()


def test_a_translation_has_the_names_of_its_original(chinese):
    for (_, one, many), words in chinese.items():
        spared = {"count"} if many else set()
        assert names(words) - spared == names(one, many) - spared, one


def test_words_are_marked_before_values_are_put_into_them_and_each_name_gets_a_value(calls):
    for call in calls:
        assert not any(isinstance(each, ast.JoinedStr) for each in call.args[:2]), ast.unparse(call)
        given = {each.arg for each in call.keywords} | ({"count"} if call.func.id == "tr_count" else set())
        if given and None not in given and (key := key_of(call)):
            assert {name.partition(".")[0] for name in names(*key[1:])} <= given, ast.unparse(call)
