"""What stock Git speaks: the three requests of its smart HTTP protocol, without the HTTP."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal

from app.base.language import tr
from app.forge.cell import reading
from app.forge.cell.commits import refusal
from app.forge.cell.ground import Ground
from app.forge.cell.packets import FLUSH, Garbled, Packets, banded, packet
from app.forge.cell.pushes import Push, Pushes
from app.forge.cell.turns import Turns
from app.forge.git import GitFailed, streamed
from app.forge.terms import BRANCH, MB, Access, Breach, NotAllowed, StaleBase

Service = Literal["git-upload-pack", "git-receive-pack"]

NOTHING = "0" * 40
LONGEST_REQUEST = 8 * MB
# A head that was advertised a moment ago may since have been replayed by a compaction.
UPLOAD = ["-c", "uploadpack.allowAnySHA1InWant=true", "-c", "uploadpack.allowFilter=true", "upload-pack"]
RECEIVE = ["-c", "receive.advertisePushOptions=true", "receive-pack"]
STALE = tr("Someone else has saved since you last pulled. Run `git pull --rebase`, and push again.")


class Smart:
    def __init__(self, ground: Ground, pushes: Pushes, turns: Turns) -> None:
        self._ground = ground
        self._pushes = pushes
        self._turns = turns

    def advertise(self, access: Access, service: Service, protocol: str = "") -> bytes:
        """The whole body for `info/refs`. `protocol` is the request's `Git-Protocol` header."""
        env, command = _version(protocol), UPLOAD
        if service == "git-receive-pack":
            access.to_write()
            env, command = {}, RECEIVE
            # Git gives up by itself when it is shown a head that it lacks, so this is where it joins the line.
            if access.holder and self._turns.line(access.repository)[:1] not in ([], [access.holder]):
                self._turns.wait(access.repository, access.holder)

        def refs(scratch: Path) -> Iterator[bytes]:
            return streamed(scratch, *command, "--stateless-rpc", "--advertise-refs", str(scratch), env=env)

        heading = b"" if env else packet(f"# service={service}\n".encode()) + FLUSH
        return heading + b"".join(reading.read(self._ground, self._ground.state(access.repository), refs))

    def upload_pack(self, access: Access, body: Iterable[bytes], protocol: str = "") -> Generator[bytes, None, None]:
        """Reads the request, which is no longer gzipped, before it returns. Close what it gives, or read it all."""
        request = bytearray()
        for chunk in body:
            request += chunk
            if len(request) > LONGEST_REQUEST:
                raise Garbled

        def answer(scratch: Path) -> Iterator[bytes]:
            said = False
            try:
                arguments = (*UPLOAD, "--stateless-rpc", str(scratch))
                for chunk in streamed(scratch, *arguments, given=bytes(request), env=_version(protocol)):
                    said = True
                    yield chunk
            except GitFailed:
                # Where it has begun to answer, Git has told the client itself.
                if not said:
                    yield packet(b"ERR The forge could not answer this request. Fetch again.\n")

        return reading.read(self._ground, self._ground.state(access.repository), answer)

    def receive_pack(self, access: Access, body: Iterable[bytes]) -> bytes:
        """The whole answer. It says `ok` only once the head has moved."""
        access.to_write()
        packets = Packets(body)
        if not (lines := [line for line in packets.section() if not line.startswith(b"shallow ")]):
            return b""  # Git tries its credential with an empty request before a large one.
        lines[0], _, asked = lines[0].partition(b"\0")
        wishes = asked.split()
        commands = [line.decode(errors="replace").split(" ", 2) for line in lines]
        if any(len(command) != 3 for command in commands):
            raise Garbled
        options = packets.section() if b"push-options" in wishes else []
        key = next((each[4:].decode(errors="replace") for each in options if each.startswith(b"key=")), "")
        reason, words = self._outcome(access, commands, key, packets.rest())
        report = [f"ng {ref} {reason}" if reason else f"ok {ref}" for _, _, ref in commands]
        status = b"".join(packet(f"{line}\n".encode()) for line in ["unpack ok", *report]) + FLUSH
        if b"side-band-64k" not in wishes:
            return status
        return banded(2, f"{words}\n".encode() if words else b"") + banded(1, status) + FLUSH

    def _outcome(self, access: Access, commands: list[list[str]], key: str, pack: Iterator[bytes]) -> tuple[str, str]:
        """Why it was refused, in one line for programs and in words for the person."""
        old, new, ref = commands[0]
        try:
            if len(commands) > 1 or ref != BRANCH or new == NOTHING:
                raise refusal(
                    "main-only", tr("A project has one branch, and no tags. Run `git push origin HEAD:main`.")
                )
            self._pushes.push(Push(access, "" if old == NOTHING else old, new, key, stock=True), pack)
        except StaleBase as stale:
            return str(stale), STALE
        except NotAllowed as error:
            return "not-allowed", str(error)
        except Breach as breach:
            self._drain(pack)
            first = breach.violations[0]
            return f"contract rule={first.rule} path={first.path[:1000]}", str(breach)
        return "", ""

    def _drain(self, pack: Iterator[bytes]) -> None:
        """Git reads no answer until it has sent everything."""
        left = self._ground.limits.push_mb * MB
        with suppress(StopIteration):
            while left > 0:
                left -= len(next(pack))


def _version(protocol: str) -> dict[str, str]:
    return {"GIT_PROTOCOL": "version=2"} if "version=2" in protocol.split(":") else {}
