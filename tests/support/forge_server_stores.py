"""A real PostgreSQL and a real SeaweedFS, on this machine alone and with passwords."""

import json
import os
import pickle
import pwd
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import httpx
import psutil
import pytest

from app.base.lock import Lock
from app.forge.server.postgres import Postgres, Where
from app.forge.server.signing import Signer
from tests.support.ports import free_port
from tests.support.waiting import until

POSTGRESQL, WEED = Path(sys.prefix, "postgresql/bin"), Path(sys.prefix, "seaweedfs/bin/weed")


def name():
    return f"forge{secrets.token_hex(5)}"


class Server:
    def __getstate__(self):
        return {key: value for key, value in vars(self).items() if key != "process"}


class Database(Server):
    """It will not run as root, so there it runs as nobody, in a folder that nobody can reach."""

    def __init__(self, durable=False):
        if not POSTGRESQL.exists():
            pytest.skip("PostgreSQL is not installed")
        self.password, self.port = secrets.token_hex(12), free_port()
        self._durable, self._programs = durable, POSTGRESQL
        self.folder = Path(tempfile.mkdtemp(prefix="deskhand-postgresql-"))
        self.user = {"cwd": self.folder}
        (self.folder / "password").write_text(self.password)
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            self.user |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            for path in (self.folder, self.folder / "password"):
                os.chown(path, nobody.pw_uid, nobody.pw_gid)
            if subprocess.run(["test", "-x", POSTGRESQL / "initdb"], **self.user).returncode:  # as under /root
                self._programs = shutil.copytree(POSTGRESQL.parent, self.folder / "programs", symlinks=True) / "bin"

    def __enter__(self):
        options = "-D data -U forge --pwfile password -A scram-sha-256 -E UTF8 --locale C --no-sync"
        options += " --locale-provider icu --icu-locale en-US"  # it sorts as most installations do, unlike SQLite
        subprocess.run([self._programs / "initdb", *options.split()], check=True, capture_output=True, **self.user)
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        settings = [
            "listen_addresses=127.0.0.1",
            "unix_socket_directories=",
            "max_connections=200",
            f"fsync={self._durable}",
        ]
        command = [self._programs / "postgres", "-D", "data", "-p", str(self.port), *(f"-c{each}" for each in settings)]
        with (self.folder / "log").open("w") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log, **self.user)
        until(lambda: "ready to accept" in (self.folder / "log").read_text(), what="PostgreSQL")

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        self.process.wait()

    def sql(self, database):
        return Postgres(Where("127.0.0.1", self.port, "forge", database, self.password))

    def administer(self, statement, *values):
        sql = self.sql("postgres")
        try:
            return sql.all(statement, *values)
        finally:
            sql.close()

    def new(self):
        self.administer(f"CREATE DATABASE {(made := name())}")
        return made

    def url(self, database):
        return f"postgresql://forge@127.0.0.1:{self.port}/{database}"

    def cut_off(self, database, off=True):
        self.administer(f"ALTER DATABASE {database} ALLOW_CONNECTIONS {not off}")
        if off:
            self.administer("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = ?", database)


class Buckets(Server):
    """For its first 15 seconds it warms up: it has one volume at most, and holds or fails writes."""

    def __init__(self):
        if not WEED.exists():
            pytest.skip("SeaweedFS is not installed")
        self.key_id, self.secret = name(), secrets.token_hex(20)
        self.signer = Signer("us-east-1", self.key_id, self.secret)
        self.folder = Path(tempfile.mkdtemp(prefix="deskhand-seaweedfs-"))

    def __enter__(self):
        keys = [{"accessKey": self.key_id, "secretKey": self.secret}]
        identity = {"name": "forge", "credentials": keys, "actions": ["Admin", "Read", "Write", "List"]}
        (self.folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
        names = [f"{part}.port{kind}" for part in ("s3", "master", "volume", "filer") for kind in ("", ".grpc")]
        ports = self._ports = {each: free_port() for each in names}
        options = "-dir=. -ip=127.0.0.1 -ip.bind=127.0.0.1 -s3 -s3.ip.bind=127.0.0.1 -s3.config=s3.json"
        options += " -s3.port.iceberg=0 -master.telemetry=false -master.volumeSizeLimitMB=1024 -volume.max=1000"
        options += " -master.peers=none -master.electionTimeout=100ms -master.heartbeatInterval=50ms"
        options += " -volume.minFreeSpace=0 -filer.localSocket=filer.sock -s3.localSocket=s3.sock"
        command = [WEED, "-logtostderr", "server", *options.split(), *(f"-{key}={it}" for key, it in ports.items())]
        with (self.folder / "log").open("w") as log:
            environment = {"HOME": str(self.folder), "TMPDIR": str(self.folder)}
            self.process = subprocess.Popen(command, stdout=log, stderr=log, cwd=self.folder, env=environment)
        self.url = f"http://127.0.0.1:{ports['s3.port']}"
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        for key, port in self._ports.items():  # it puts these there whatever it is told
            Path(f"/tmp/seaweedfs-{key.replace('.port.', '-')}-{port}.sock").unlink(missing_ok=True)
        errors = (line for line in (self.folder / "log").read_text().splitlines(True) if line.startswith(("E", "F")))
        sys.stderr.writelines(errors)  # its replies name no cause
        shutil.rmtree(self.folder)

    def new(self):
        """The address of a fresh bucket. The first waits for the server, which starts beside other work."""

        def ask(method, key="", content=None):
            link = self.signer.link(method, url + key, 60)
            with suppress(httpx.TransportError):
                return httpx.request(
                    method, link, content=content, trust_env=False, verify=False, timeout=60
                ).is_success

        def keeps_files():
            """An empty object would prove nothing, since it needs no volume."""
            return ask("PUT", "/trial", b"words") and ask("GET", "/trial") and ask("DELETE", "/trial")

        url = f"{self.url}/{name()}"
        until(lambda: ask("PUT") or ask("HEAD"), 90, "a bucket")
        until(keeps_files, 90, "SeaweedFS to keep a file")
        until(lambda: "Registered Volume 2 " in (self.folder / "log").read_text(), 90, "SeaweedFS to warm up")
        return url


def shared(folder, run):
    """One pair for all workers of a run. Their keeper ends them once the process `run` has gone."""
    if not (POSTGRESQL.exists() and WEED.exists()):
        pytest.skip("PostgreSQL and SeaweedFS are not installed")
    note, lock = folder / "stores.pickle", Lock(folder / "stores.lock")
    assert lock.wait(100)
    try:
        if not note.exists():
            command = [sys.executable, "-c", f"from {__name__} import keep; keep({run})"]
            with (folder / "stores.log").open("w") as log:
                quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": log}
                keeper = subprocess.Popen(command, cwd=Path(__file__).parents[2], start_new_session=True, **quiet)
            said = keeper.stdout.readline()
            assert said, (folder / "stores.log").read_text()
            note.write_bytes(bytes.fromhex(said.decode()))
        return pickle.loads(note.read_bytes())
    finally:
        lock.release()


def keep(run):
    process = psutil.Process(run)
    with Buckets() as buckets, Database() as database, suppress(psutil.NoSuchProcess):
        print(pickle.dumps((database, buckets)).hex(), flush=True)
        while process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
