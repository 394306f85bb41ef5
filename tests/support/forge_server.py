"""A team's server, run by its own command, with the company's real sign-in."""

import asyncio
import os
import signal
import subprocess
from contextlib import suppress

import tomlkit

from app.base.programs import python_command
from app.forge.client.forge import HttpForge
from tests.support import nursery
from tests.support.company import Company
from tests.support.ports import free_port
from tests.support.waiting import until


class Replica:
    def __init__(self, command, environment, log, quick=False):
        self.log = log
        if quick:
            self.process = nursery.Forge(command, environment, log)
            return
        with log.open("w") as file:
            self.process = subprocess.Popen(command, env=environment, stdout=file, stderr=file, start_new_session=True)

    def ready(self):
        def serving():
            assert self.process.poll() is None, self.log.read_text()
            return "Serving" in self.log.read_text()

        until(serving, 90)
        return self

    def stop(self):
        self.process.terminate()
        return self.process.wait(60)

    def kill(self):
        """With the Git that it runs, as when its machine fails."""
        if self.process.poll() is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            with suppress(ProcessLookupError):  # a fork may not have its group yet
                os.kill(self.process.pid, signal.SIGKILL)
        self.process.wait()


class TeamForge:
    """Without `stores` it lies in its folder. `settings` may be changed until it starts.

    With `quick`, its replicas come from the `nursery`.
    """

    def __init__(self, folder, issuer, stores=None, quick=False, **settings):
        self.quick = quick
        self.folder, self.stores, self.company = folder, stores, Company(issuer)
        self.url = f"http://127.0.0.1:{free_port()}"
        self.config = folder / "forge.toml"
        self.environment = {**os.environ, "TMPDIR": str(folder)}
        if stores:
            database, buckets = stores
            self.environment |= {"FORGE_S3_KEY_ID": buckets.key_id, "FORGE_S3_SECRET": buckets.secret}
            (folder / "password").write_text(f"{database.password}\n")
            self.environment["FORGE_DATABASE_PASSWORD_FILE"] = str(folder / "password")
        own = {} if "cells" in settings else self.new_stores("data")
        self.settings = {"url": self.url, **own, "login": {"issuer": issuer, "client_id": "deskhand"}, **settings}
        self.replicas, self._tokens, self._opened = [], {}, []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for replica in self.replicas:
            replica.kill()
        assert "Traceback" not in self.logs(), self.logs()

    def new_stores(self, folder):
        if not self.stores:
            return {"folder": folder}
        database, buckets = self.stores
        return {"folder": folder, "database": database.url(database.new()), "bucket": buckets.new()}

    def command(self, *words, options=()):
        self.config.write_text(tomlkit.dumps(self.settings))
        return python_command("app.forge", f"--config={self.config}", *options, "--", *map(str, words))

    def replica(self, *options, command=None):
        """It is starting. `ready` waits for that."""
        log = self.folder / f"replica-{len(self.replicas)}.log"
        quick, command = self.quick and not command, command or self.command("serve", options=options)
        self.replicas.append(Replica(command, self.environment, log, quick))
        return self.replicas[-1]

    def beside(self):
        """One more replica, at an address of its own where a company would have a load balancer."""
        url = f"http://127.0.0.1:{free_port()}"
        replica = self.replica(f"--url={url}", f"--set=login.audience={self.url}")
        replica.url = url
        return replica

    def start(self):
        self.replica().ready()
        return self

    def run(self, *words, status=0, options=()):
        done = subprocess.run(
            self.command(*words, options=options), env=self.environment, capture_output=True, text=True
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    def logs(self):
        return "".join(replica.log.read_text() for replica in self.replicas)

    def token(self, employee):
        """`alice` has the login alice@example.com."""
        if employee not in self._tokens:
            self._tokens[employee] = self.company.token(employee, self.url)
        return self._tokens[employee]

    def forge(self, employee, address=None):
        async def token(refused):
            if refused:
                self._tokens.pop(employee, None)
            return self.token(employee)

        self._opened.append(HttpForge(address or self.url, token))
        return self._opened[-1]

    async def close_clients(self):
        opened, self._opened = self._opened, []
        await asyncio.gather(*(forge.close() for forge in opened))
