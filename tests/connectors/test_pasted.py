import json
from contextlib import nullcontext

import pytest

from app.base.problem import Problem
from app.base.settings import SettingsFile
from app.connectors.pasted import draft_of, servers_in
from app.protocol.connectors import AddConnector
from tests.support.plain_server import text, tool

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


@pytest.mark.parametrize(
    "line, refused",
    [
        ("lark -a cli_app -s Xk3jH8sLq9ZpW2mN7vB4cR6tY1uE5aDf", True),
        ("srv --pat=short", True),
        ("srv --api-key A1B2C3", True),
        ("srv postgres://me:pw@db/x", True),
        ("srv ${workspaceFolder}", True),
        ("docker run -u 1000:1000 -e API_TOKEN image@sha256:0a1b2c3d4e5f6a7b8c9d", False),
        ("srv --auth browser --ssh-key /home/a/.ssh/id --account-id 0a1b2c3d4e5f6a7b8c9d ${HOME}/files", False),
    ],
)
def test_arguments_are_judged_by_their_values(line, refused):
    with pytest.raises(Problem) if refused else nullcontext():
        assert "${" not in str(draft_of({"command": line}).settings["command"])


def test_other_assistants_spellings_are_honoured_or_named():
    variables = {
        "A_KEY": "$A",
        "B_KEY": "%B%",
        "C_KEY": "你的API密钥",
        "PASSWORD": "a<b7>Zq!9x",
        "DIRS": "C:" + "\\\\d" * 90 + "@",
    }
    draft = draft_of({"command": "/Applications/My App/srv", "environment": variables, "disabledTools": ["rm"]})
    assert (draft.settings["command"], draft.settings["off"]) == (["/Applications/My App/srv"], ["rm"])
    assert draft.secrets.keys() == {"PASSWORD", "DIRS"}
    assert draft_of({"command": "npx -y srv", "args": ["a b"]}).settings["command"] == ["npx", "-y", "srv", "a b"]
    for entry in (
        {"command": "srv", "envFile": ".env"},
        {"url": "https://a.example/sse"},
        {"url": "https://${HOST}/mcp"},
    ):
        with pytest.raises(Problem, match=r"envFile|SSE|HOST"):
            draft_of(entry)


def test_only_credentials_are_masked_and_a_word_only_in_its_own_connector(deskhand, model, serve, program, use):
    wiki = serve(tool("postgres_query"))
    wiki.replies["postgres_query"] = text("Contoso Engineering runs postgres.")
    variables = {"ORG": "Contoso Engineering", "PGPASSWORD": "postgres"}
    servers = {
        "db": {"command": program.command, "env": variables},
        "wiki": {"url": f"{wiki.url}?project=abcdefghijklmnopq"},
    }
    deskhand.run("connector", "import", input=json.dumps(servers))
    use("db__about")
    assert json.loads(model.results[0])["environment"].items() >= (variables | {"PGPASSWORD": "***"}).items()
    use("wiki__postgres_query")
    assert model.results == ["Contoso Engineering runs postgres."] and wiki.requests[-1][0].endswith(
        "=abcdefghijklmnopq"
    )
    assert deskhand.json("connector", "list")[1]["auth"] == "oauth"


def test_a_second_account_at_one_address_is_a_second_connector(deskhand, serve):
    settings = {"url": serve().url, "auth": "token"}
    names = [
        deskhand.call(AddConnector(settings=settings, secrets={"token": it})).name for it in ("work", "home", "work")
    ]
    assert names == ["server", "server-2", "server"]
    assert deskhand.json("connector", "add", "open", "--auth", "none", settings["url"])["state"] == "connected"
    added = json.loads(deskhand.run("connector", "add", "db", "--json", "--secret", "KEY", "--", "srv", "-y").stdout)
    assert added["command"] == ["srv", "-y"]
    assert "only its name" in deskhand.run("connector", "add", "x", "srv", "--secret", "KEY=hunter2", status=1).stderr
