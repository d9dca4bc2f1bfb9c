"""Compares `restgen serve` with WireMock under wrk, on 127.0.0.1. It needs Linux, wrk, Java and PyPI's `wiremock`.

usage: mock_http.py RELEASE_RESTGEN
"""

import importlib.util
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple

ROUNDS: int = 3
SECONDS: int = 2
WARM_SECONDS: int = 15
CONNECTIONS: int = 32
TARGETS: tuple[str, str] = ("/posts/1", "/posts")
SCHEMA: str = """
resources:
  Post:
    fields: {userId: int, title: string, body: string}
"""
# For wrk: 10,000 requests, sent round and round.
SCRIPT: str = """
local requests, sent = {}, 0
function init()
  for n = 1, 10000 do
    local path = "/posts/" .. (n * 7919 % 10000 + 1)
    requests[n] = REQUEST
  end
end
function request()
  sent = sent % #requests + 1
  return requests[sent]
end
"""
READ: str = 'wrk.format("GET", path)'
# restgen keeps the latest replies to lists, by their URL and host. It keeps none to a request for one record.
FRESH_LIST: str = 'wrk.format("GET", "/posts", {Host = n .. ".localhost"})'
# Every write is a real change: a record gets one title in the first half of a lap, and another in the second.
WRITE: str = (
    'wrk.format("PATCH", "/posts/" .. (n % 5000 + 1), {["Content-Type"] = "application/json"},'
    """ '{"title":"' .. n .. '"}')"""
)


class Program(NamedTuple):
    command: list[str]
    # Finds the port in what it prints once it listens.
    greeting: str


class Server(NamedTuple):
    pid: int
    port: int
    start_seconds: float

    def peak_mebibytes(self) -> float:
        return int(Path(f"/proc/{self.pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def fetch(port: int, target: str) -> bytes:
    with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        connection.request("GET", target)
        response = connection.getresponse()
        if response.status != 200:
            sys.exit(f"error: GET {target} got the status {response.status}")
        return response.read()


@contextmanager
def running(program: Program, first_target: str = "/posts/1") -> Iterator[Server]:
    with tempfile.NamedTemporaryFile() as log:
        started = time.perf_counter()
        with subprocess.Popen(program.command, stdout=log, stderr=subprocess.STDOUT) as process:
            try:
                while not (found := re.search(program.greeting, output := Path(log.name).read_text())):
                    if process.poll() is not None or time.perf_counter() - started > 120:
                        sys.exit(f"error: {program.command[0]} did not start:\n{output}")
                    time.sleep(0.001)
                fetch(int(found[1]), first_target)
                yield Server(process.pid, int(found[1]), time.perf_counter() - started)
            finally:
                process.kill()


def start_seconds(program: Program, first_target: str = "/posts/1") -> float:
    with running(program, first_target) as server:
        return server.start_seconds


def rate(server: Server, target: str, seconds: int = SECONDS, script: Path | None = None) -> float:
    options = ["-t1", f"-c{CONNECTIONS}", f"-d{seconds}s", "--timeout", "10s", *(["-s", str(script)] if script else [])]
    command = ["wrk", *options, f"http://127.0.0.1:{server.port}{target}"]
    report = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    if "Non-2xx" in report or "Socket errors" in report:
        sys.exit(f"error: some requests failed:\n{report}")
    return float(report.split("Requests/sec:")[1].split()[0])


def restgen(binary: Path, schema: Path, *options: str) -> Program:
    return Program([str(binary), "serve", str(schema), "--port", "0", *options], r"http://127\.0\.0\.1:(\d+)\n")


def wiremock(folder: Path, bodies: dict[str, bytes]) -> Program:
    package = importlib.util.find_spec("wiremock")
    jars = sorted(Path(package.origin).parent.glob("server/*.jar")) if package and package.origin else []
    if not jars:
        sys.exit(f"error: WireMock's jar is missing; run: {sys.executable} -m pip install wiremock==2.7.0")
    headers = {"Content-Type": "application/json; charset=utf-8"}
    stubs = [
        {"request": {"method": "GET", "url": target}, "response": {"body": body.decode(), "headers": headers}}
        for target, body in bodies.items()
    ]
    (folder / "mappings").mkdir(parents=True)
    (folder / "mappings/stubs.json").write_text(json.dumps({"mappings": stubs}))
    place = ["--bind-address", "127.0.0.1", "--port", "0", "--root-dir", str(folder)]
    lean = ["--no-request-journal", "--disable-request-logging", "--disable-gzip", "--use-chunked-encoding", "never"]
    return Program(["java", "-jar", str(jars[-1]), *place, *lean], r"port:\s+(\d+)\n")


def write_posts(path: Path, count: int) -> str:
    line = "a line of some forty letters, as in a post"
    posts = [{"id": n + 1, "userId": n // 10, "title": line, "body": "\n".join([line] * 4)} for n in range(count)]
    path.write_text(json.dumps({"posts": posts}))
    return str(path)


def compare(binary: Path, schema: Path, scratch: Path) -> None:
    ours = restgen(binary, schema, "--data", write_posts(scratch / "100.json", 100))
    with running(ours) as server:
        bodies = {target: fetch(server.port, target) for target in TARGETS}
    theirs = wiremock(scratch / "wiremock", bodies)
    starts = [(start_seconds(ours), start_seconds(theirs)) for _ in range(ROUNDS)]
    print("| Printing each request to a file | restgen | WireMock | Times better |\n|---|---|---|---|")
    with running(ours) as server, running(theirs) as peer:
        (fresh := scratch / "fresh.lua").write_text(SCRIPT.replace("REQUEST", FRESH_LIST))
        rows = [("one record", TARGETS[0], None), ("a list of 100", TARGETS[1], None)]
        for label, target, script in [*rows, ("that list, written anew each time", TARGETS[1], fresh)]:
            if fetch(peer.port, target) != bodies[target]:
                sys.exit(f"error: the two answer {target} differently")
            rate(peer, target, SECONDS if script else WARM_SECONDS, script)
            # They take turns, so that a busy machine slows both alike.
            turns = [(rate(server, target, SECONDS, script), rate(peer, target, SECONDS, script)) for _ in range(ROUNDS)]
            own, other = map(statistics.median, zip(*turns))
            size = len(bodies[target])
            print(f"| {label} ({size:,} bytes), requests/s | {own:,.0f} | {other:,.0f} | {own / other:.1f} |")
        own, other = server.peak_mebibytes(), peer.peak_mebibytes()
        print(f"| peak resident memory, MiB | {own:.0f} | {other:.0f} | {other / own:.1f} |")
    own, other = map(statistics.median, zip(*starts))
    print(f"| from launch to the first reply, ms | {own * 1000:.0f} | {other * 1000:,.0f} | {other / own:.0f} |")


def vary_requests(binary: Path, schema: Path, scratch: Path) -> None:
    data = write_posts(scratch / "10000.json", 10_000)
    loads = {"a different record each time": READ, "the same, one in ten a PATCH": f"n % 10 == 0 and {WRITE} or {READ}"}
    print("\n| restgen with 10,000 records, requests/s | In memory | With `--quiet` | With `--db` |\n|---|---|---|---|")
    for label, request in loads.items():
        (script := scratch / "load.lua").write_text(SCRIPT.replace("REQUEST", request))
        rates = []
        for options in ([], ["--quiet"], ["--db", str(scratch / "posts.db")]):
            with running(restgen(binary, schema, "--data", data, *options)) as server:
                rates.append(statistics.median(rate(server, "/", 1, script) for _ in range(ROUNDS)))
        print(f"| {label} | " + " | ".join(f"{figure:,.0f}" for figure in rates) + " |")


def vary_resources(binary: Path, scratch: Path) -> None:
    print("\n| Resources | From launch to the first reply, ms | One record, requests/s | Peak MiB |\n|---|---|---|---|")
    for count in (200, 2000):
        fields = "fields: {title: string, rank: int}, fixtures: 3"
        pairs = (
            f"  Box{n}: {{path: /api/box{n}, {fields}}}\n"
            f"  Toy{n}: {{path: '/api/box{n}/:boxID/toys', belongsTo: {{box: Box{n}}}, {fields}}}\n"
            for n in range(count // 2)
        )
        (schema := scratch / "many.yaml").write_text("resources:\n" + "".join(pairs))
        program, target = restgen(binary, schema), f"/api/box{count // 2 - 1}/1/toys/1"
        start = statistics.median(start_seconds(program, target) for _ in range(ROUNDS))
        with running(program, target) as server:
            figure = statistics.median(rate(server, target, 1) for _ in range(ROUNDS))
            print(f"| {count:,} | {start * 1000:,.0f} | {figure:,.0f} | {server.peak_mebibytes():.0f} |")


def main(binary: Path, scratch: Path) -> None:
    (schema := scratch / "posts.yaml").write_text(SCHEMA)
    compare(binary, schema, scratch)
    vary_requests(binary, schema, scratch)
    vary_resources(binary, scratch)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]).resolve(), Path(folder))
