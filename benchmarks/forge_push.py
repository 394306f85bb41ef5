"""Stock `git push` of a one-line change, in a project of 200 text files.

The three take turns, and each push begins after a pause in which the one before has finished its background work. Both
servers get a token, since Gitea hashes a password slowly on purpose.
"""

import asyncio
import os
import pwd
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

from tests.support.ports import free_port
from tests.support.waiting import until

PUSHES, WARM_UP, PAUSE_SECONDS = 40, 3, 0.25
GITEA = Path(sys.prefix, "gitea/bin/gitea")
SETTINGS = """
RUN_MODE = prod
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Error
"""


def git(folder, *arguments):
    who = {f"GIT_{role}_{part}": "ada@example.com" for role in ("AUTHOR", "COMMITTER") for part in ("NAME", "EMAIL")}
    env = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1", "GIT_CONFIG_GLOBAL": os.devnull, **who}
    subprocess.run(["git", *map(str, arguments)], cwd=folder, env=env, check=True, capture_output=True)


def prose(chance, words):
    return " ".join("".join(chance.choices("etaoinshrdlucm", k=chance.randint(2, 8))) for _ in range(words)) + "\n"


def with_password(url, password):
    return url.replace("://", f"://ada:{password}@")


@contextmanager
def gitea():
    """Gives the address of an empty repository. It will not run as root, so there it runs as nobody."""
    if not GITEA.exists():
        install = ["micromamba", "create", "--quiet", "--yes", "--channel", "conda-forge", "--prefix"]
        subprocess.run([*install, GITEA.parents[1], "gitea"], check=True)
    with tempfile.TemporaryDirectory(prefix="deskhand-gitea-") as folder:
        port, settings = free_port(), Path(folder, "app.ini")
        settings.write_text(SETTINGS.format(port=port))
        who = pwd.getpwnam("nobody") if os.geteuid() == 0 else pwd.getpwuid(os.geteuid())
        how = {"cwd": folder, "env": {"PATH": os.environ["PATH"], "HOME": folder, "USER": who.pw_name}}
        if os.geteuid() == 0:
            how |= {"user": who.pw_uid, "group": who.pw_gid, "extra_groups": []}
            for path in (folder, settings):
                os.chown(path, who.pw_uid, who.pw_gid)
        program = [GITEA, "--work-path", folder, "--config", settings]

        def run(words):
            return subprocess.run([*program, *words.split()], check=True, capture_output=True, text=True, **how).stdout

        def created():
            with suppress(httpx.TransportError):
                return httpx.post(f"{url}/api/v1/user/repos", json={"name": "budget", "private": True}, trust_env=False)

        run("migrate")
        run("admin user create --username ada --email ada@example.com --random-password --must-change-password=false")
        token = run("admin user generate-access-token --username ada --scopes all --raw").split()[-1]
        url = with_password(f"http://127.0.0.1:{port}", token)
        with subprocess.Popen([*program, "web"], stdout=subprocess.DEVNULL, **how) as process:
            try:
                until(created, 60).raise_for_status()
                yield f"{url}/ada/budget.git", " ".join(run("--version").split()[:3:2])
            finally:
                process.terminate()


async def measure(site):
    ada, work, chance = site.start().forge("ada"), site.folder / "work", random.Random(1)
    access = await ada.repository((await ada.create("Budget")).id).git_access()
    git(site.folder, "init", "--bare", "bare.git")
    git(site.folder, "init", "work")
    for at in range(200):
        (work / f"part {at % 10}").mkdir(exist_ok=True)
        (work / f"part {at % 10}/note {at}.md").write_text(prose(chance, 400))
    with gitea() as (theirs, version):
        ours = with_password(access.url, access.password)
        remotes = {"Deskhand": ours, version: theirs, "a bare local repository": site.folder / "bare.git"}
        times = {name: [] for name in remotes}
        for at in range(WARM_UP + PUSHES):
            with (work / f"part {at % 10}/note {at}.md").open("a") as file:
                file.write(prose(chance, 10))
            git(work, "add", "-A")
            git(work, "commit", "-m", f"Change {at}")
            for name in chance.sample(list(remotes), len(remotes)):
                await asyncio.sleep(PAUSE_SECONDS)
                began = time.perf_counter()
                git(work, "push", remotes[name], "HEAD:refs/heads/main")
                times[name].append((time.perf_counter() - began) * 1000)
    medians = {name: statistics.median(each[WARM_UP:]) for name, each in times.items()}
    for name, each in times.items():
        print(f"  {name}: median {medians[name]:.0f} ms, slowest of {PUSHES} {max(each[WARM_UP:]):.0f} ms")
    print(f"  Share of Gitea's time: {medians['Deskhand'] / medians[version]:.2f} (target 0.33)")
