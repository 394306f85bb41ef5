import ast
import asyncio
import random
import re
import tomllib
from pathlib import Path

import pytest

from app.base.inert import for_any, for_slack, for_wecom, inert
from app.protocol.servers import Failure
from app.servers.pace import Limit, Pace

ROOT = Path(__file__).parents[2]


def test_ordinary_text_and_bare_links_stay_as_they_are():
    text = "Li: mail li.wei@example.com, 3 @ €5 < €20 [draft] 预算 👩‍💻\nhttps://blog.example/@mei/a_b?x=1&y=2#top"
    assert for_any(text) == text
    text = "R&D; a < b. 请看https://a.example，发给 li@group-b.example、mei@here.example"
    assert for_any(text) == text


@pytest.mark.parametrize(
    ("text", "sent"),
    [
        ("@all 请@所有人 x@here @\u200bchannel", "＠all 请＠所有人 x＠here ＠channel"),
        ("<@li> <a href='//b.example'>a</a>", "＜＠li> ＜a href='//b.example'>a＜/a>"),
        ("[https://a.example](https://b.example)", "[https://a.example] (https://b.example)"),
        ("https://a.example@b.example/x", "https://a.example ＠b.example/x"),
        pytest.param(f"https://{'a' * 3000}@b.example", f"https://{'a' * 3000} ＠b.example", id="long"),
        ("请看https://a.example，发给li@b.example", "请看https://a.example， 发给li@b.example"),
        ("https:///a.example@b.example", "https:///a.example ＠b.example"),
        ("&#64;all &lt;a href=x>", "＆#64;all ＆lt;a href=x>"),
        ("https://a.example/\u202egpj.exe/@all", "https://a.example/gpj.exe/%40all"),
    ],
)
def test_mentions_and_disguises_are_defused(text, sent):
    assert for_wecom(text) == sent


def test_no_mix_of_markup_comes_alive():
    pieces = [*"<>@![]()|&:/.， \n\u200b\u202e\x00#a", "all", "here", "所有人", "https://", "www.", "b.example", "<a "]
    chance = random.Random(1)
    for _ in range(5000):
        text = "".join(chance.choices(pieces, k=chance.randrange(1, 12)))
        assert not re.search(r"(?<![a-z])@(all|here)\b|@所有人|\]\(|://[^\s/?#]*@", inert(text)), text
        assert not re.search(r"<[@＠!#a/]", for_wecom(text)), text
        assert not re.search(r"[<>]|&(?!amp;|lt;|gt;)", for_slack(text)), text


def test_a_clock_that_is_set_back_does_not_lengthen_a_wait(tmp_path):
    now = 100_000
    pace, limit = Pace(tmp_path, "It", lambda: now), Limit(1, 60)
    asyncio.run(pace.wait("group", limit))
    now -= 3600
    with pytest.raises(Failure) as waits:
        asyncio.run(pace.wait("group", limit))
    assert waits.value.after == 63
    now += 63
    asyncio.run(pace.wait("group", limit))


@pytest.mark.parametrize("name", ["slack", "wecom"])
def test_a_server_that_is_installed_alone_has_every_module_that_it_imports(name):
    project = tomllib.loads((ROOT / f"packaging/{name}/pyproject.toml").read_text())
    listed = [ROOT / each for each in project["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"].values()]
    files = {file for each in listed for file in (each.glob("*.py") if each.is_dir() else [each])}
    imports = [node for file in files for node in ast.walk(ast.parse(file.read_text()))]
    names = {
        f"{node.module}{tail}".replace(".", "/")
        for node in imports
        if isinstance(node, ast.ImportFrom) and node.module.startswith("app")
        for tail in ("", *(f".{each.name}" for each in node.names))
    }
    assert {ROOT / f"{each}.py" for each in names if (ROOT / f"{each}.py").exists()} <= files
