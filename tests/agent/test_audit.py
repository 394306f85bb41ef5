import json
from datetime import UTC, date, datetime, timedelta

import pytest

from app.agent import audit as audit_module
from app.agent import chain
from app.agent.audit import Audit
from app.agent.masking import masked
from app.base.database import Database, StorageProblem, migrations
from tests.support.model import call

pytestmark = pytest.mark.anyio


class Log:
    def __init__(self, folder):
        self.now = datetime(2027, 1, 4, 9, tzinfo=UTC)
        self.folder = folder / "audit"
        self.database = Database(folder / "test.db", migrations())
        self.audit = Audit(self.database, self.folder, lambda: self.now, list)

    def add(self, count=1):
        for number in range(count):
            self.audit.record(self.audit.draft(user="u", tool="t", arguments={"n": number}, why="w", outcome="allowed"))

    @property
    def files(self):
        return sorted(self.folder.iterdir())


@pytest.fixture
def log(tmp_path):
    made = Log(tmp_path)
    yield made
    made.database.close()


async def test_the_chain_runs_through_the_days_even_when_the_clock_is_set_back(log):
    for days in (0, 1, -3):
        log.now += timedelta(days=days)
        log.add(2)
    assert [file.name for file in log.files] == ["2027-01-04.jsonl", "2027-01-05.jsonl"]
    assert {path.stat().st_mode & 0o777 for path in log.files} == {0o600} and log.folder.stat().st_mode & 0o777 == 0o700
    assert dict(await log.audit.verify()) == {"records": 6, "gone": 0, "faults": []}


def rehashed(line):
    fields = json.loads(line) | {"outcome": "denied"}
    del fields["hash"]
    return chain.line_of(fields)


@pytest.mark.parametrize("day", [0, 1])
@pytest.mark.parametrize(
    "change",
    [
        lambda a, b, c: [a, b.replace("allowed", "denied"), c],
        lambda a, b, c: [a, rehashed(b), c],
        lambda a, b, c: [a, b, rehashed(c)],
        lambda a, b, c: [b, c],
        lambda a, b, c: [a, c],
        lambda a, b, c: [a, b],
        lambda a, b, c: [],
        lambda a, b, c: [a, c, b],
        lambda a, b, c: [a, b, b, c],
        lambda a, b, c: [a, b, c[:40]],
    ],
)
async def test_verify_finds_an_edited_removed_or_reordered_line(log, day, change):
    log.add(3)
    log.now += timedelta(days=1)
    log.add(3)
    file = log.files[day]
    file.write_text("".join(change(*file.read_text().splitlines(keepends=True))))
    assert (await log.audit.verify()).faults
    log.add()
    assert (await log.audit.verify()).faults, "a later record must not heal it"


@pytest.mark.parametrize("written", [0, 1, 100, None])
@pytest.mark.parametrize("earlier", [0, 2])
async def test_a_crash_while_a_line_is_copied_neither_loses_nor_doubles_it(log, monkeypatch, written, earlier):
    def crash(path, lines):
        with path.open("ab") as file:
            file.write(lines[:written])
        raise OSError("crash")

    log.add(earlier)
    with monkeypatch.context() as patch, pytest.raises(StorageProblem):
        patch.setattr(audit_module, "_append_once", crash)
        log.add()
    log.add()
    assert dict(await log.audit.verify()) == {"records": earlier + 2, "gone": 0, "faults": []}


async def test_a_new_database_carries_the_chain_on(log, tmp_path):
    log.add(2)
    log.database.close()
    (tmp_path / "test.db").unlink()
    fresh = Log(tmp_path)
    fresh.add()
    assert dict(await fresh.audit.verify()) == {"records": 3, "gone": 0, "faults": []}


@pytest.mark.parametrize(
    "text",
    [
        "curl -H 'Authorization: Bearer S3CR3TVALUE' https://example.com",
        "curl -H 'X-Api-Key: S3CR3TVALUE'",
        "curl -u anna:S3CR3TVALUE example.com",
        "postgres://anna:S3CR3T@VALUE@db.example.com/x",
        "https://example.com/a?x=1&access_token=S3CR3TVALUE&y=2",
        "https://example.com/a?X-Amz-Signature=S3CR3TVALUE",
        "https://example.com/callback?code=S3CR3TVALUE",
        "mysql -u root -pS3CR3TVALUE",
        "tool --password S3CR3TVALUE --verbose",
        "tool --api-key='S3CR3T VALUE'",
        "AWS_SECRET_ACCESS_KEY=S3CR3TVALUE make",
        '{"client_secret": "S3CR3T VALUE"}',
        "db_password = S3CR3TVALUE",
        "my password is S3CR3TVALUE",
        "密码：S3CR3TVALUE",
        "密码是 S3CR3TVALUE",
        "**Password:** S3CR3T VALUE",
        "Kennwort:\nS3CR3TVALUE",
        "my password is: S3CR3TVALUE",
        "| Password | S3CR3TVALUE |",
        "<password>S3CR3TVALUE</password>",
        "password => 'S3CR3TVALUE'",
        "password=S3CR3T&VALUE",
        "sftp://anna@example.com:S3CR3T/VALUE@example.com/x",
        "https://example.com/?next=a%3Ftoken%3DS3CR3TVALUE",
        "https://example.com/bot123:S3CR3TVALUE/send",
        "https://example.com/api/webhooks/12/S3CR3TVALUE",
        "aws configure set aws_secret_access_key S3CR3TVALUE",
        "smbclient -U anna%S3CR3TVALUE",
        "redis-cli -a S3CR3TVALUE",
        "use sk-S3CR3TVALUE1234567890 here",
        "ghp_S3CR3TVALUE1234567890",
        "eyJhbGciOiJIUzI1NiJ9.S3CR3T.VALUE",
        "-----BEGIN RSA PRIVATE KEY-----\nS3CR3TVALUE",
        "x" * 225 + " token=S3CR3TVALUE",
        {"nested": [{"apiKey": "S3CR3TVALUE"}]},
        ["login", "--token", "S3CR3TVALUE"],
        "just held-S3CR3T/VALUE or held-S3CR3T%2FVALUE",
    ],
)
def test_a_secret_is_masked_wherever_it_stands(text):
    shown = json.dumps(masked({"value": text}, known=["held-S3CR3T/VALUE"]))
    assert "S3CR3T" not in shown and "VALUE" not in shown


@pytest.mark.parametrize(
    "text", ["/home/a/key figures.xlsx", "https://example.com/a?page=2", "the basic plan", "budget 2027"]
)
def test_ordinary_arguments_stay_readable(text):
    assert masked({"path": text, "query": text}) == {"path": text, "query": text}


def test_the_log_holds_arguments_shortened_and_masked(deskhand, model):
    content = "password=hunter2hunter2\n" + "x" * 100_000
    model.script(call("write_file", path="a.txt", content=content))
    deskhand.ask("Save it", folder=str(deskhand.files))
    (record,) = deskhand.json("audit")
    assert record["arguments"]["content"].startswith("password=***") and len(json.dumps(record)) < 1500
    assert record["request"] == "Save it" and (deskhand.files / "a.txt").read_text() == content
    assert deskhand.json("audit", "verify")["ok"]
    next(deskhand.paths.audit.iterdir()).write_text("")
    assert "removed" in deskhand.run("audit", "verify", status=1).stdout


async def thinned(log, erase=True):
    """Four days of two people's lines, of which the first has expired and one person's are erased."""
    for _ in range(4):
        for user in "uuvvuuv":
            log.audit.record(log.audit.draft(user=user, tool="t", arguments={"by": user}, why="w", outcome="allowed"))
        log.now += timedelta(days=1)
    if erase:
        await log.audit.expire(date(2027, 1, 5))
        await log.audit.erase("v", None)


async def test_expired_and_erased_lines_leave_checkpoints_and_any_further_change_is_found(log):
    await thinned(log)
    assert dict(await log.audit.verify()) == {"records": 14, "gone": 16, "faults": []}
    assert not any('"v"}' in file.read_text() for file in log.files)
    for file in log.files:
        whole = file.read_text().splitlines(keepends=True)
        changes = [[], whole[::-1]]
        for at, line in enumerate(whole):
            changes += [[*whole[:at], *instead, *whole[at + 1 :]] for instead in ([], [rehashed(line)], [line, line])]
        for lines in changes:
            file.write_text("".join(lines))
            assert (await log.audit.verify()).faults, lines
        file.write_text("".join(whole))
    log.now += timedelta(days=9)
    await log.audit.expire(log.now.date())
    assert dict(await log.audit.verify()) == {"records": 1, "gone": 30, "faults": []}


async def test_a_crash_between_a_checkpoint_and_the_removal_leaves_the_log_whole(log, monkeypatch):
    await thinned(log, erase=False)
    remove = chain.remove
    for work in (lambda: log.audit.erase("v", None), lambda: log.audit.expire(date(2027, 1, 6))):
        for done in (0, 1, None):
            monkeypatch.setattr(chain, "remove", lambda paths, chosen, done=done: remove([*paths][:done], chosen))
            await work()
            assert not (await log.audit.verify()).faults
    assert (await log.audit.verify()).gone == 20


async def test_neither_expiry_nor_erasing_covers_up_a_forgery(log):
    await thinned(log, erase=False)
    first, second, third, _ = log.files
    first.write_text(first.read_text() + second.read_text())
    second.unlink()
    await log.audit.expire(date(2027, 1, 5))
    assert dict(await log.audit.verify()) == {"records": 28, "gone": 0, "faults": []}, "young lines in an old file stay"
    third.write_text(third.read_text().replace('"user": "u"', '"user": "v"', 1))
    await log.audit.erase("v", None)
    assert (await log.audit.verify()).faults
