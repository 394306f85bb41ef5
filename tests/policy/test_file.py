import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from app.base import policy_words
from app.base.policy import NO_POLICY, Policy, Standstill
from app.base.policy_file import GAP_SECONDS, PolicyFile, checked
from app.base.problem import Forbidden, Problem
from app.base.settings import SettingsFile

EXAMPLE = Path(__file__).parents[2] / "docs" / "policy.example.toml"
RULE = "version = 1\n[forbid]\ntools = ['fetch_url']\n"


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("DESKHAND_POLICY", str(path := tmp_path / "policy.toml"))
    return path


@pytest.fixture
def within(file, tmp_path):
    def within(rules, own):
        file.write_text(f"version = 1\n{rules}")
        (tmp_path / "config.toml").write_text(own)
        return SettingsFile(tmp_path / "config.toml")

    return within


def test_the_example_loads_and_shows_every_section():
    assert tomllib.loads(EXAMPLE.read_text()).keys() == Policy.model_fields.keys()
    words = dict(policy_words.rules(checked(EXAMPLE)))
    assert words["Budgets"] == "At most 2 USD a task, 50 USD a month."
    assert words["Forbidden tools"] == "fetch_url, network_command, open_link, *__export_*, documents__delete_*"


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"", "version = 1"),
        (b"version = 1\n", "cut short"),
        (b"version = 2\n[future]\n", "newer Deskhand"),
        (b"version = 1\n[forbid]\ntools = ['fetch", "mistake"),
        (b"version = 1\n[forbidden]\ntools = []", "forbidden: there is no such setting"),
        (b"version = 1\n[forbid]\ntools = ['fetch-url']", "there is no tool fetch-url"),
        (b"version = 1\n[forbid]\ntools = ['mine__send']", "names no connector"),
        (b"version = 1\n[forbid]\nfolders = ['Documents/HR']", "full path"),
        (b"version = 1\n[forbid]\nfolders = ['C:\\Users\\%USERNAME%']", "without variables"),
        (b'version = 1\n[forbid]\nfolders = ["C:\\new"]', "single quotes"),
        (RULE.encode("utf-16"), "not UTF-8"),
        (RULE.encode() + b"#" * 2**20, "at most 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_in_doubt_stops_work_and_says_why(file, content, why):
    file.write_bytes(content)
    with pytest.raises(Standstill, match=why):
        PolicyFile().read()


def test_checking_finds_a_model_that_the_budget_would_refuse(file):
    file.write_text(EXAMPLE.read_text().replace("[budgets.USD]", "[budgets.EUR]"))
    with pytest.raises(Problem, match=r"models\.office: nobody can use it"):
        checked(file)


def test_a_file_as_notepad_saves_it_is_the_same_policy(file):
    file.write_bytes(b"\xef\xbb\xbf" + RULE.replace("\n", "\r\n").encode())
    assert PolicyFile().read().forbid.tools == ("fetch_url",)


def test_replacing_the_file_leaves_no_gap_and_removing_it_ends_the_rules(file, monkeypatch):
    now = [100.0]
    file.write_text(RULE)
    followed = PolicyFile(lambda: now[0])
    policy = followed.read()
    monkeypatch.delenv("DESKHAND_POLICY")
    assert followed.read() is policy
    now[0] += GAP_SECONDS
    assert followed.read() is NO_POLICY


READS = """
import os, subprocess, sys
from app.base.policy import Standstill
from app.base.policy_file import PolicyFile
import app.base.policy_words, encodings.utf_8_sig

PolicyFile().read()  # all is imported while that is still allowed
os.chdir("/etc")
for change in sys.argv[1:]:
    subprocess.run(f"rm -rf deskhand; umask 022; mkdir deskhand; cd deskhand; cp ../rule policy.toml; {change}",
        shell=True, check=True)
    os.seteuid(65534)
    try:
        print(PolicyFile().read().forbid.tools)
    except Standstill as problem:
        print(problem)
    os.seteuid(0)
"""


@pytest.mark.skipif(not shutil.which("unshare") or os.geteuid() != 0, reason="needs root")
def test_only_a_file_that_nobody_but_root_can_change_counts_and_no_variable_replaces_it(file, tmp_path):
    """On real files, in an /etc of its own."""
    if subprocess.run(["unshare", "-m", "mount", "-t", "tmpfs", "none", "/etc"], capture_output=True).returncode:
        pytest.skip("needs a mount namespace")
    (tmp_path / "rule").write_text(RULE)
    file.write_text("version = 1\n[allow]\n")
    expected = {
        ":": "('fetch_url',)",
        "chmod 664 policy.toml": "can change /etc/deskhand/policy.toml.",
        "chown 65534 policy.toml": "can change /etc/deskhand/policy.toml.",
        "chmod 1777 .": "can change /etc/deskhand.",
        "chown 65534 .; rm policy.toml": "can change /etc/deskhand.",
        "mkdir -m 777 open; mv policy.toml open; ln -s open/policy.toml": "can change /etc/deskhand/open.",
        "mv policy.toml real; ln -s real policy.toml": "('fetch_url',)",
        "rm policy.toml; ln -s gone policy.toml": "cannot be read: No such file or directory.",
        "chmod 600 policy.toml": "cannot be read: Permission denied.",
        "chmod 700 .": "cannot be read: Permission denied.",
        "mv policy.toml policy.toml.txt": "must be called policy.toml.",
    }
    apart = f'mount -t tmpfs -o mode=755 none /etc && cp {tmp_path}/rule /etc && exec "$@"'
    command = ["unshare", "-m", "sh", "-c", apart, "-", sys.executable, "-c", READS, *expected]
    done = subprocess.run(command, capture_output=True, text=True, env={**os.environ, "LANG": "C", "LC_ALL": "C"})
    assert done.returncode == 0, done.stderr
    for line, (change, ending) in zip(done.stdout.splitlines(), expected.items(), strict=True):
        assert line.endswith(ending), change


@pytest.mark.parametrize(
    ("url", "allowed"),
    [
        ("https://ai.example.com/team/v1", True),
        ("https://AI.example.com:443/team", True),
        ("http://ai.example.com/team/v1", False),
        ("https://ai.example.com:8443/team", False),
        ("https://ai.example.com.example.org/team", False),
        ("https://ai.example.com/teams", False),
        ("https://ai.example.com/team/../other", False),
        ("https://ai.example.com/team/%2e%2e/other", False),
    ],
)
def test_a_model_is_judged_by_its_address(within, url, allowed):
    rules = "[allow]\nmodels = [{ base_url = 'https://ai.example.com/team', model = 'small-*' }]"
    own = f"[models.a]\nbase_url = '{url}'\nmodel = 'small-1'\n[models.b]\nbase_url = '{url}'\nmodel = 'large'"
    assert list(within(rules, own).read().models) == ["a"] * allowed


def test_the_persons_word_on_price_place_and_request_does_not_count(within):
    own = (
        "[models.a]\nprovider = 'deepseek'\nlocal = true\nprice = { input = 0, output = 0 }\noptions = { model = 'x' }"
    )
    model = within("[allow]\nmodels = [{ provider = 'deepseek' }]\n[budgets.USD]\nday = 1", own).read().models["a"]
    assert (model.local, model.price, model.options) == (False, None, {})


def test_the_tighter_number_holds_and_no_value_of_the_policy_is_written(within, tmp_path):
    rules = "[budgets.USD]\nday = 5\nmonth = 50\n[keep]\nconversations_days = 90\naudit_least_days = 30\n"
    rules += "[builtin]\nmirror = 'https://hub.example.com'"
    own = (
        "[budgets.USD]\nday = 9\nmonth = 20\n[keep]\naudit_least_days = 7\n[builtin]\nmirror = 'https://mine.example'\n"
    )
    settings = within(rules, own)
    held = settings.change({("keep", "conversations_days"): 10})
    assert (held.budgets["USD"].day, held.budgets["USD"].month, held.builtin.mirror) == (
        5,
        20,
        "https://hub.example.com",
    )
    assert (held.keep.conversations_days, held.keep.audit_least_days) == (10, 30)
    for key, value in {("budgets", "USD", "month"): 60, ("builtin", "mirror"): "https://other.example"}.items():
        with pytest.raises(Forbidden, match="Ask your administrator"):
            settings.change({key: value})
    expected = tomllib.loads(own) | {"version": 1, "keep": {"audit_least_days": 7, "conversations_days": 10}}
    assert tomllib.loads((tmp_path / "config.toml").read_text()) == expected


def test_a_mistake_in_the_settings_lifts_no_rule(within, tmp_path):
    settings = within("[allow]\nconnectors = []", "[connectors.mine]\nurl = 'https://example.com/mcp'")
    settings.read()
    (tmp_path / "config.toml").write_text("[")
    with pytest.raises(Problem):
        settings.read()
    assert settings.last_good().connectors == {}


def test_it_is_no_mistake_when_the_companys_model_that_the_person_chose_goes(within, file):
    settings = within("[models.firm]\nprovider = 'deepseek'", "")
    assert settings.change({("routing", "default"): "firm"}).routing.default == "firm"
    file.write_text(RULE)
    assert settings.read().routing.default is None


def test_a_large_budget_is_shown_with_all_its_digits(file):
    file.write_text("version = 1\n[budgets.JPY]\nmonth = 1234567.5\n")
    assert dict(policy_words.rules(checked(file)))["Budgets"] == "At most 1,234,567.5 JPY a month."
