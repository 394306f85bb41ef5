import json

import pytest

from app.base.problem import Problem
from app.base.settings import SettingsFile
from app.connectors.pasted import draft_of, servers_in
from tests.support.plain_server import tool

ONE = '"notes": {"url": "https://notes.example/mcp"}'


def test_pasted_servers_work_and_their_secrets_are_in_no_file(deskhand, model, serve, program, use):
    web = serve(tool("add"))
    headers = {"Authorization": "Bearer secret-one", "X-Tenant": "north", "X-Other": "s3cr3t0tw0x9"}
    variables = {"API_KEY": "secret-three", "ROOT": "/srv/files", "DB": "postgres://me:secret-four@db/x", "N": 5}
    servers = {
        "My Notes": {"type": "http", "url": f"{web.url}?key=secret-five&v=2", "headers": headers},
        "local": {"command": program.command[0], "args": program.command[1:], "env": variables},
        "later": {"command": "program", "env": {"TOKEN": "<YOUR_TOKEN>"}},
        "bad": {"command": "program", "args": ["--api-key", "secret-six"]},
        "old": {"type": "sse", "url": "https://old.example/sse"},
    }
    pasted = json.dumps({"mcpServers": servers})
    for _ in ("pasting twice adds nothing",) * 2:
        imported = deskhand.json("connector", "import", input=pasted, status=1)
    assert imported["added"] == ["My-Notes", "local", "later"] and [each[:3] for each in imported["left"]] == [
        "bad",
        "old",
    ]
    assert [each["state"] for each in deskhand.json("connector", "list")] == ["unchecked", "unchecked", "needs you"]
    use("My-Notes__add")
    path, sent, _ = web.requests[-1]
    assert path == "/mcp?v=2&key=secret-five" and headers.items() <= sent.items()
    use("local__about")
    assert json.loads(model.results[0])["environment"].items() >= {"ROOT": "/srv/files", "DB": "***", "N": "5"}.items()
    shown = deskhand.stored_bytes().decode(errors="replace") + deskhand.run("connector", "list", "--json").stdout
    assert "secret-" not in shown + str(imported) + str(model.requests) and "s3cr3t" not in shown


@pytest.mark.parametrize(
    "text",
    [
        f'{{"mcpServers": {{{ONE}}}, "theme": "dark"}}',
        f'\ufeff{{\r\n// mine\r\n"servers": {{{ONE},}},}}\r\n',
        f'```json\n{{"mcp": {{"servers": {{{ONE}}}}}}}\n```',
        f'"mcpServers": {{{ONE}}}',
        f"{ONE},",
        f"{{\u00a0{ONE.replace('url', 'serverUrl')}}}",
    ],
)
def test_json_is_read_as_people_copy_it(text):
    assert [(name, draft_of(entry).settings) for name, entry in servers_in(text)] == [
        ("notes", {"url": "https://notes.example/mcp"})
    ]


@pytest.mark.parametrize(
    "text, words",
    [
        ("{“a”: 1}", "curly"),
        (f"{{{ONE}, {ONE}}}", "twice"),
        ('{\n"a": secret}', "line 2"),
        ("[]", "should look like"),
        (" " * 10**6, "more than"),
    ],
    ids=range(5),
)
def test_json_that_cannot_be_read_says_why(text, words):
    with pytest.raises(Problem, match=words):
        servers_in(text)


def test_secrets_leave_the_arguments_of_bridges_and_containers():
    arguments = ["mcp-remote", "https://docs.qq.com/openapi/mcp", "--header", "Authorization:${T}"]
    bridge = draft_of({"command": "npx", "args": arguments, "env": {"T": "abc123"}})
    assert (bridge.settings, bridge.secrets) == ({"preset": "tencent-docs", "auth": "token"}, {"token": "abc123"})
    container = draft_of({"command": "docker run -i -e GITHUB_TOKEN=abc123 --rm image"})
    assert container.settings["command"][3:] == ["-e", "GITHUB_TOKEN", "--rm", "image"]
    assert container.secrets == {"GITHUB_TOKEN": "abc123"}


@pytest.mark.parametrize(
    "line, words",
    [
        ('url = "https://a.example"\ntoken = "hunter2"', "connector token"),
        ('url = "https://a.example"\nheaders = { Authorization = "hunter2" }', "Authorization is a secret"),
        ('url = "https://a.example/?api_key=hunter2"', "holds a secret"),
        ('url = "https://me:hunter2@a.example"', "no password"),
        ('url = "http://a.example"\nauth = "token"', "https"),
        ('command = ["a"]\nauth = "sso"', "variable"),
        ('preset = "other"', "tencent-docs"),
    ],
)
def test_a_mistake_in_a_connectors_settings_is_named_without_its_secret(tmp_path, line, words):
    (tmp_path / "config.toml").write_text(f"[connectors.a]\n{line}")
    with pytest.raises(Problem, match=rf"connectors\.a.*{words}") as raised:
        SettingsFile(tmp_path / "config.toml").read()
    assert "hunter2" not in str(raised.value)
