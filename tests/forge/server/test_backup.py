"""The scripts are taken from the manual."""

import asyncio
import os
import re
import shutil
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from app.forge.server.s3 import Bucket
from app.protocol.forge import Sieve
from tests.forge.behaviour import LIMITS, Office, compacted
from tests.support.forge_server import TeamForge
from tests.support.forge_server_stores import POSTGRESQL
from tests.support.waiting import until

MANUAL = Path(__file__).parents[3] / "docs/team-server.md"
pytestmark = [pytest.mark.anyio, pytest.mark.skipif(not shutil.which("rclone"), reason="rclone is not installed")]


def script(name):
    return re.search(rf"```sh\n(# {name}\n.*?)```", MANUAL.read_text(), re.DOTALL)[1]


def variables(site):
    database, buckets = site.stores
    remote = {"TYPE": "s3", "PROVIDER": "SeaweedFS", "ENDPOINT": buckets.url, "ENV_AUTH": "false"}
    remote |= {"ACCESS_KEY_ID": buckets.key_id, "SECRET_ACCESS_KEY": buckets.secret}
    return {
        **{f"RCLONE_CONFIG_S3_{name}": value for name, value in remote.items()},
        "PATH": f"{POSTGRESQL}{os.pathsep}{os.environ['PATH']}",
        "PGPASSWORD": database.password,
        "HOME": str(site.folder),
        "BACKUP": str(site.folder / "backup"),
        "DATABASE": site.settings["database"],
        "FOLDER": str(site.folder / site.settings["folder"]),
        "BUCKET": "s3:" + site.settings["bucket"].rpartition("/")[2],
    }


async def test_a_backup_made_while_people_work_restores_whole(tmp_path, issuer, stores):
    with TeamForge(tmp_path, issuer, stores, quick=True, limits=LIMITS.model_dump()) as site:
        office = Office(site.start(), tmp_path)
        clerk = await office.alone()
        scan = await clerk.large(b"\0a scan")
        made = [await clerk.push({"scan.bin": scan, "notes.txt": "The rent is due in May."})]
        made += [await clerk.push({f"{at}.md": "words"}) for at in range(10)]
        await compacted(clerk.remote, made[-1])
        files, ledger = await clerk.files(), await clerk.remote.changes(Sieve())

        pause = 'touch "$HOME/dumped"; until [ -e "$HOME/go" ]; do sleep 0.05; done\nrclone'
        site.environment = {name: it for name, it in site.environment.items() if not name.startswith("AWS_")}
        site.environment |= variables(site)
        slow = script("backup.sh").replace("rclone", pause, 1)
        backup = asyncio.create_task(asyncio.to_thread(site.run, "hold", "sh", "-c", slow))
        await asyncio.to_thread(until, lambda: (tmp_path / "dumped").exists() or backup.done())
        erasing = asyncio.create_task(clerk.remote.erase("scan.bin"))
        for at in range(8):  # enough for another compaction
            await clerk.push({f"{at}.md": "other words"})
        assert not erasing.done()
        (tmp_path / "go").touch()
        await asyncio.gather(backup, erasing)
        assert "scan.bin" not in await clerk.files()

        site.replicas[0].kill()
        site.settings |= site.new_stores("data")
        assert "holds projects that its database does not know" in site.run("serve", status=1)
        shutil.rmtree(tmp_path / "data")
        site.settings |= {"folder": "restored", "database": stores[0].url(stores[0].new())}
        await asyncio.to_thread(subprocess.run, ["sh", "-c", script("restore.sh")], env=variables(site), check=True)
        assert site.run("check") == "Repositories: 1. Large files: 1. Faults: 0.\n"
        site.start()
        [project] = await office.forge("ada").projects()
        clerk = office.clerk(office.forge("ada"), project.id)
        assert (await clerk.files(), await clerk.remote.changes(Sieve())) == (files, ledger)
        assert await clerk.remote.blob(made[0].files[0].after) == b"The rent is due in May."
        await clerk.remote.download({tmp_path / "scan": scan})
        assert (await clerk.push({"after.txt": "it goes on"})).number == 12
        await site.close_clients()

        (tmp_path / "scan").write_bytes(b"\0a scam")
        with closing(Bucket(site.settings["bucket"], stores[1].signer)) as bucket:
            bucket.put(f"{project.id}/lfs/{scan.oid}", tmp_path / "scan")
        for pack in (tmp_path / "restored").glob("repositories/*/*/archive*/pack/*"):
            pack.unlink()
        said = site.run("check", status=1)
        assert "archive is damaged" in said and "'scan.bin' is missing or damaged" in said and "Faults: 2." in said
