"""The daemon answers any line with JSON, and no request that only looks makes it fail inside."""

import json
import pkgutil
import re
import socket
from contextlib import contextmanager
from importlib import import_module

import pytest
from pydantic_core import from_json

from app import protocol
from app.base.problem import Problem
from app.protocol import wire
from app.protocol.health import GetStatus
from app.protocol.report import StateEstimates
from tests.fuzz.mutations import ODD, bent, chances, garbled, naming

DAYS = ["0001-01-01", "9999-12-31", "2027-01-06"]


def looking():
    """The requests that change nothing."""
    for module in pkgutil.iter_modules(protocol.__path__):
        for name, kind in vars(import_module(f"app.protocol.{module.name}")).items():
            if name.startswith(("Get", "List")) and wire.Request in getattr(kind, "__bases__", ()):
                yield kind


def example(chance, schema, shapes):
    """A value that fits a JSON schema, at its edges."""
    schema = shapes[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
    if options := schema.get("anyOf") or schema.get("oneOf"):
        return example(chance, chance.choice(options), shapes)
    if listed := schema.get("enum") or {"date": DAYS}.get(schema.get("format")):
        return chance.choice(listed)
    if schema.get("format") == "date-time":
        return chance.choice(DAYS) + chance.choice(["T00:00:00", "T00:00:00+23:00", "T23:59:59-23:00"])
    if schema.get("type") == "array":
        return [example(chance, schema.get("items", {}), shapes) for _ in range(chance.randrange(3))]
    if schema.get("type") == "object":
        wanted = (
            each for each in schema.get("properties", {}) if each in schema.get("required", ()) or chance.random() < 0.5
        )
        return {name: example(chance, schema["properties"][name], shapes) for name in wanted}
    kinds = {"string": (str,), "integer": (int,), "number": (int, float), "boolean": (bool,)}.get(schema.get("type"))
    return chance.choice([each for each in ODD if not kinds or type(each) in kinds])


@contextmanager
def line_to(deskhand):
    def exchange(line):
        stream.write(line + b"\n")
        stream.flush()
        return from_json(stream.readline(), allow_inf_nan=False)

    deskhand.call(GetStatus())
    with socket.socket(socket.AF_UNIX) as connection, connection.makefile("rwb") as stream:
        connection.settimeout(30)
        connection.connect(deskhand.paths.socket)
        exchange(wire.Hello().line(0).strip())
        yield exchange


def is_notification(line):
    try:
        return isinstance((message := from_json(line, allow_inf_nan=False))["method"], str) and "id" not in message
    except (ValueError, LookupError, TypeError):
        return False


def test_a_changed_message_gets_one_answer_and_the_connection_goes_on(deskhand):
    sound, codes = {"jsonrpc": "2.0", "id": 1, "method": "hello", "params": {"version": wire.VERSION}}, set()
    with line_to(deskhand) as exchange:
        for chance in chances(600):
            line = json.dumps(bent(chance, sound)).encode()
            line = chance.choice([line, garbled(chance, json.dumps(sound).encode()).replace(b"\n", b"")])
            if not is_notification(line):
                with naming(line):
                    codes.add(exchange(line).get("error", {}).get("code"))
        assert exchange(GetStatus().line(7).strip())["id"] == 7
    assert codes == {
        None,
        wire.PROBLEM,
        wire.PARSE_ERROR,
        wire.INVALID_REQUEST,
        wire.METHOD_NOT_FOUND,
        wire.INVALID_PARAMS,
    }


def test_parameters_at_their_edges_get_a_result_or_words_for_the_person(deskhand):
    deskhand.ask()
    schemas = {kind.method: kind.model_json_schema() for kind in looking() if kind.model_fields}
    failed, answered = {}, set()
    with line_to(deskhand) as exchange:
        for chance in chances(600):
            schema = schemas[method := chance.choice(sorted(schemas))]
            line = wire.encode(id=1, method=method, params=example(chance, schema, schema.get("$defs"))).strip()
            with naming(line):
                reply = exchange(line)
            if reply.get("error", {}).get("code") == wire.INTERNAL_ERROR:
                failed.setdefault(method, line[:300])
            answered |= {method} if "result" in reply else set()
    assert not failed, re.findall(r"(?:.*\n){3}\w+Error.*", deskhand.logs())[:20]
    assert len(answered) > 10


def test_a_view_is_told_of_what_json_cannot_carry(deskhand):
    for changes, words in (({"hour": float("nan")}, "out of range"), ({"currency": "caf\udce9"}, "not valid Unicode")):
        with pytest.raises(Problem, match=words):
            deskhand.call(StateEstimates.model_construct(changes=changes))
