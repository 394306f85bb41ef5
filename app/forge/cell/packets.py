"""Git's pkt-line framing."""

from collections.abc import Iterable, Iterator

from app.base.problem import Problem

FLUSH = b"0000"
LONGEST = 65520
MOST_LINES = 10_000
LONGEST_LINE = 4096
"""Of a command or an option. The answer repeats it, and must fit a packet."""


class Garbled(Problem):
    def __init__(self) -> None:
        super().__init__("This is not a request that Git would send.")


def packet(content: bytes) -> bytes:
    return b"%04x" % (len(content) + 4) + content


def banded(band: int, content: bytes) -> bytes:
    room = LONGEST - 5
    return b"".join(packet(bytes([band]) + content[at : at + room]) for at in range(0, len(content), room))


class Packets:
    """Reads lines off the start of a stream, and hands on the rest."""

    def __init__(self, chunks: Iterable[bytes]) -> None:
        self._chunks = iter(chunks)
        self._held = bytearray()

    def section(self) -> list[bytes]:
        """The lines up to the next flush."""
        lines: list[bytes] = []
        while (heading := self._take(4)) != FLUSH:
            size = -1 if heading.strip(b"0123456789abcdef") else int(heading, 16) - 4
            if not 0 <= size <= LONGEST_LINE or len(lines) >= MOST_LINES:
                raise Garbled
            lines.append(self._take(size).removesuffix(b"\n"))
        return lines

    def rest(self) -> Iterator[bytes]:
        held, self._held = bytes(self._held), bytearray()
        yield held
        for chunk in self._chunks:  # noqa: UP028 (`yield from` would close a stream that the caller still drains)
            yield chunk

    def _take(self, count: int) -> bytes:
        while len(self._held) < count:
            if (chunk := next(self._chunks, None)) is None:
                raise Garbled
            self._held += chunk
        taken = bytes(self._held[:count])
        del self._held[:count]
        return taken
