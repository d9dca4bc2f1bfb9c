"""Holds 200 connections to `restgen serve` on 127.0.0.1, some slow and some dropped, for several rounds.

No acknowledged write may be lost, and descriptors and memory must return to their level. It reads Linux's /proc.

usage: soak.py RESTGEN [ROUNDS]
"""

import asyncio
import json
import re
import socket
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

CONNECTIONS: int = 200
# They fill the request log and the allocator's pools.
WARM_ROUNDS: int = 3
ROUNDS: int = 5
# Every request carries this, so that keeping even a few hundred of them would show.
PADDING: str = "x" * 8192
ALLOWED_GROWTH_KIB: int = 3072
# More than the kernel buffers for a peer with a small window.
LARGE_TEXT: str = "y" * 200_000


class Failure(Exception):
    pass


class Server(NamedTuple):
    pid: int
    port: int

    def descriptors(self) -> int:
        return len(list(Path(f"/proc/{self.pid}/fd").iterdir()))

    def kibibytes(self) -> int:
        return int(Path(f"/proc/{self.pid}/status").read_text().split("RssAnon:")[1].split()[0])


@contextmanager
def serving(command: list[str]) -> Iterator[Server]:
    """Ends the server with SIGKILL, so that it cannot save anything late."""
    with tempfile.NamedTemporaryFile() as log, subprocess.Popen(command, stdout=log) as process:
        try:
            deadline = time.monotonic() + 60
            while not (found := re.search(r"127\.0\.0\.1:(\d+)\n", Path(log.name).read_text())):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise Failure("the server did not start")
                time.sleep(0.01)
            yield Server(process.pid, int(found[1]))
        finally:
            process.kill()


def request(method: str, target: str, body: object = None) -> bytes:
    text = "" if body is None else json.dumps(body)
    headers = f"Host: 127.0.0.1\r\nX-Padding: {PADDING}\r\nContent-Length: {len(text)}"
    return f"{method} {target} HTTP/1.1\r\n{headers}\r\n\r\n{text}".encode()


class Peer(NamedTuple):
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    @staticmethod
    async def connect(server: Server) -> "Peer":
        plug = socket.socket()
        plug.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        plug.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 1024)
        plug.setblocking(False)
        await asyncio.get_running_loop().sock_connect(plug, ("127.0.0.1", server.port))
        return Peer(*await asyncio.open_connection(sock=plug, limit=4096))

    async def reply(self, status: int) -> Any:
        head = (await self.reader.readuntil(b"\r\n\r\n")).decode()
        length = re.search(r"Content-Length: (\d+)", head)
        body = await self.reader.readexactly(int(length[1])) if length else b"null"
        if not head.startswith(f"HTTP/1.1 {status} "):
            raise Failure(f"expected the status {status}, and got {head.splitlines()[0]}: {body[:200]!r}")
        return json.loads(body)

    async def call(self, status: int, method: str, target: str, body: object = None) -> Any:
        self.writer.write(request(method, target, body))
        return await self.reply(status)

    def reset(self) -> None:
        linger = struct.pack("ii", 1, 0)
        self.writer.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
        self.writer.transport.abort()


class Round:
    """The notes of one folder. Each behaviour takes a peer and a name that no other has."""

    def __init__(self, folder: int) -> None:
        self.notes: str = f"/folders/{folder}/notes"
        # The text of each note, as the server has acknowledged it.
        self.acknowledged: dict[str, str] = {}
        # Sent whole by a peer that then left, so that either outcome is right.
        self.unanswered: set[str] = set()

    def creation(self, name: str) -> bytes:
        return request("POST", self.notes, {"name": name, "text": "new"})

    async def create(self, peer: Peer, name: str) -> str:
        peer.writer.write(self.creation(name))
        note = await peer.reply(201)
        self.acknowledged[name] = "new"
        return f"/notes/{note['id']}"

    async def change(self, peer: Peer, name: str) -> None:
        await peer.call(200, "PATCH", await self.create(peer, name), {"text": "changed"})
        self.acknowledged[name] = "changed"

    async def delete(self, peer: Peer, name: str) -> None:
        await peer.call(204, "DELETE", await self.create(peer, name))
        del self.acknowledged[name]

    async def pipeline(self, peer: Peer, name: str) -> None:
        peer.writer.write(self.creation(name) + request("GET", "/folders/2") * 9)
        peer.writer.write_eof()
        await peer.reply(201)
        self.acknowledged[name] = "new"
        for _ in range(9):
            await peer.reply(200)

    async def send_slowly(self, peer: Peer, name: str) -> None:
        data = self.creation(name)
        for start, end in ((0, 3), (3, 4000), (4000, -20), (-20, -1), (-1, len(data))):
            peer.writer.write(data[start:end])
            await asyncio.sleep(0.04)
        await peer.reply(201)
        self.acknowledged[name] = "new"

    async def read_slowly(self, peer: Peer, name: str) -> None:
        peer.writer.write(request("GET", "/folders/1") + self.creation(name))
        await asyncio.sleep(0.3)
        if (await peer.reply(200))["text"] != LARGE_TEXT:
            raise Failure("a slow reader got a damaged reply")
        await peer.reply(201)
        self.acknowledged[name] = "new"

    async def close_in_head(self, peer: Peer, name: str) -> None:
        peer.writer.write(self.creation(name)[:5000])

    async def reset_in_body(self, peer: Peer, name: str) -> None:
        peer.writer.write(self.creation(name)[:-5])
        await asyncio.sleep(0.1)
        peer.reset()

    async def close_before_reply(self, peer: Peer, name: str) -> None:
        self.unanswered.add(name)
        peer.writer.write(self.creation(name))

    async def reset_in_reply(self, peer: Peer, name: str) -> None:
        await self.create(peer, name)
        peer.writer.write(request("GET", "/folders/1"))
        await peer.reader.readexactly(1000)
        peer.reset()

    async def run(self, server: Server) -> None:
        behaviours: list[Callable[[Peer, str], Awaitable[None]]] = [
            *(self.change, self.delete, self.pipeline, self.send_slowly, self.read_slowly),
            *(self.close_in_head, self.reset_in_body, self.close_before_reply, self.reset_in_reply),
        ]

        async def behave(number: int, peer: Peer) -> None:
            await behaviours[number % len(behaviours)](peer, f"{self.notes} {number}")
            peer.writer.close()

        peers = [await Peer.connect(server) for _ in range(CONNECTIONS)]
        await asyncio.gather(*(behave(number, peer) for number, peer in enumerate(peers)))

    async def check(self, server: Server, when: str) -> None:
        # The nested list comes from an index, and the whole one from the store.
        for target in (self.notes, "/notes"):
            notes = await call(server, 200, "GET", target)
            stored = {note["name"]: note["text"] for note in notes if note["name"] not in self.unanswered}
            if wrong := sorted(stored.items() ^ self.acknowledged.items()):
                raise Failure(f"{when}, {target} differs from what was acknowledged in {len(wrong)} ways: {wrong[:3]}")


async def call(server: Server, status: int, method: str, target: str, body: object = None) -> Any:
    peer = await Peer.connect(server)
    try:
        return await peer.call(status, method, target, body)
    finally:
        peer.writer.close()


async def await_descriptors(server: Server, level: int) -> None:
    # Shorter than any of the server's timeouts, so that a connection that only they would close counts as a leak.
    deadline = time.monotonic() + 4
    while (count := server.descriptors()) != level:
        if time.monotonic() > deadline:
            raise Failure(f"the server has {count} descriptors open, and had {level} at its start")
        await asyncio.sleep(0.01)


async def soak(server: Server, rounds: int) -> tuple[Round, str]:
    """Gives the last round, whose notes are still stored, and a summary."""
    descriptors, sizes, writes = server.descriptors(), [], 0
    for text in (LARGE_TEXT, "small"):
        await call(server, 201, "POST", "/folders", {"text": text})
    for number in range(WARM_ROUNDS + rounds):
        folder = (await call(server, 201, "POST", "/folders", {}))["id"]
        if number > 0:
            await call(server, 204, "DELETE", f"/folders/{folder - 1}")
        current = Round(folder)
        await asyncio.wait_for(current.run(server), 60)
        await await_descriptors(server, descriptors)
        await current.check(server, f"after round {number + 1}")
        sizes.append(server.kibibytes())
        writes += len(current.acknowledged)
    # The allocator's holdings go up and down, but a leak lifts even the lower of the last two.
    before, after = max(sizes[:WARM_ROUNDS]), min(sizes[-2:])
    if after - before > ALLOWED_GROWTH_KIB:
        raise Failure(f"memory grew from round to round, in KiB: {sizes}")
    return current, f"{writes} acknowledged notes kept, {descriptors} descriptors, {before} then {after} KiB"


def main(restgen: str, rounds: int, scratch: Path) -> None:
    command = [restgen, "serve", str(Path(__file__).with_name("soak.yaml")), "--port", "0"]
    with serving(command) as server:
        print("In memory:", asyncio.run(soak(server, rounds))[1])
    command += ["--db", str(scratch / "soak.db")]
    with serving(command) as server:
        last, summary = asyncio.run(soak(server, rounds))
    with serving(command) as server:
        asyncio.run(last.check(server, "after a restart"))
    print("With --db, and after a restart:", summary)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        try:
            main(sys.argv[1], int(sys.argv[2]) if len(sys.argv) == 3 else ROUNDS, Path(folder))
        except Failure as failure:
            sys.exit(f"error: {failure}")
