import random
from contextlib import suppress

import pytest

from app.forge.contract import link_violation, name_violation, twin_violations

NAMES = {
    None: [
        *("报告/2027 年 Q1.docx", ".gitignore", ".gitattributes", ".github/x", "console.txt", "com10", " a", "a..b"),
        *("a" * 220, "文" * 85, "👩‍💻 notes.md", "Q&A #1 (100%) [final], it's ok.txt"),
    ],
    "reserved-path": [
        *(".git", "a/.GiT/b", ".git. ", "GIT~1/config", ".g\u200cit", "\ufeff.git", ".git::$INDEX_ALLOCATION"),
        *(".deskhand/text/a", "a/.Deskhand", "DESKHA~1", ".gitmodules", ".lfsconfig", "a/../b", "/a", "a//b", "."),
    ],
    "name-character": ["a:b", "a\\b", 'a"b', "a|b", "a*", "<a>", "a\nb", "Icon\r"],
    "device-name": ["CON", "nul.tar.gz", "a/Aux .txt", "com1/a", "LPT².doc", "conin$"],
    "name-ending": ["a.", "a /b"],
    "name-length": ["文" * 86],
    "path-length": ["a" * 221, "😀" * 55 + "/" + "😀" * 55],
    "name-encoding": ["caf\udce9"],
}


@pytest.mark.parametrize("rule", NAMES)
def test_each_name_meets_its_rule(rule):
    found = {name: name_violation(name) for name in NAMES[rule]}
    assert {name: each and each.rule for name, each in found.items()} == dict.fromkeys(NAMES[rule], rule)
    assert not any(
        "\n" in each.path or "\n" in each.words for each in found.values() if each and each.model_dump_json()
    )


def test_the_later_of_two_twins_is_named():
    paths = ["Plans/a", "plans/b", "Plans/b", "é", "E\u0301", "x", "x/y", "z/y", "Z", "σ", "ς", "1", "１"]
    assert [each.path for each in twin_violations(paths)] == ["plans/b", "E\u0301", "x/y", "Z", "ς"]


def test_no_chain_of_allowed_links_leads_out_on_a_real_disk(tmp_path):
    chance, followed = random.Random(7), 0
    for round in range(60):
        (root := tmp_path.resolve() / str(round) / "project").joinpath("a/b").mkdir(parents=True)
        for path in ("x", "y", "a/x", "a/y", "a/b/x", "a/b/y"):
            while link_violation(path, target := "/".join(chance.choices(["..", "..", ".", "a", "b", "x", "y"], k=3))):
                pass
            (root / path).symlink_to(target)
        for path in ("x", "y", "a/x", "a/y", "a/b/x", "a/b/y"):
            with suppress(OSError, RuntimeError):
                assert (root / path).resolve(strict=True).is_relative_to(root)
                followed += 1
    assert followed > 20
    for target in ("/etc", "C:/Windows", "..\\..", "../.git/config", "../.deskhand", "x/..", ""):
        assert link_violation("a/link", target).rule == "link"
