"""Kinds of fault that people have met in other assistants. Each has tests that are marked with its number."""

import ast
from pathlib import Path

FAULTS = {
    1: "An upgrade loses the history",
    2: "A file goes before a whole copy of it exists",
    3: "Damaged data or a full disk passes for an empty history",
    4: "Money is spent while nothing was asked, or past the budget",
    5: "A due run is skipped or made twice after sleep or a restart",
    6: "A run comes at the wrong hour when the clocks or the zone change",
    7: "Shortening or stopping parts a tool call from its result",
    8: "The keyring asks again and again, holds all else up, or is replaced by plain text",
    9: "A hotkey does nothing on Wayland, and nothing says why",
    10: "Enter sends while an input method is composing",
    11: "Text in a file or page makes the assistant send or remember something",
    12: "A port is open at rest",
    13: "Memory grows with the history, or stays taken after heavy work",
    14: "Renewing a sign-in loses it, races, or opens a browser unasked",
    15: "A program's output in another encoding is garbled",
    16: "Dead work keeps its hold, or is revived without end",
    17: "A message is sent again when its outcome is unknown",
    18: "A write goes over somebody else's change",
    19: "Connectors' programs outlive the daemon or their use",
    20: "Unattended work waits for an answer where nobody sees it",
    21: "Descriptions of tools fill every request",
    22: "Another model answers without saying so, and stays for good",
    23: "Undo takes back the person's own edits",
    24: "Work ends with the window",
}
MAY_SKIP = {"company", "documents", "issuer", "small_disk", "paperclip", "stores", "person", "on_desktop"}
"""Fixtures that need more than every machine has."""


def test_each_has_a_test_that_every_run_makes():
    held = set()
    for path in Path(__file__).parent.rglob("test_*.py"):
        if "mark.peer_fault(" not in (source := path.read_text(encoding="utf-8")):
            continue
        body = ast.parse(source).body
        for_all = "".join(ast.unparse(each) for each in body if ast.unparse(each).startswith("pytestmark"))
        for test in (each for each in body if isinstance(each, ast.FunctionDef | ast.AsyncFunctionDef)):
            marks = [each for each in test.decorator_list if ast.unparse(each).startswith("pytest.mark.peer_fault(")]
            numbers = {number.value for mark in marks for number in mark.args}
            assert numbers <= FAULTS.keys(), test.name
            words = ("mark.long", "mark.skip", "mark.xfail", "pytest.skip", "needs_samples")
            left_out = any(word in for_all + ast.unparse(test) for word in words)
            if not left_out and not MAY_SKIP & {each.arg for each in test.args.args}:
                held |= numbers
    assert not {number: FAULTS[number] for number in FAULTS.keys() - held}
