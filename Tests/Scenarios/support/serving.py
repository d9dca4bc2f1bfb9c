"""Answers on two ports of 127.0.0.1 with a file's `reply(request)`, and prints both origins.

Paths under /_ are the controls that Server.swift uses.

usage: serving.py SERVER_PY
"""

import json
import os
import runpy
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from records import RECORDS
from request import Request


class Script:
    """A scenario's `reply`, under the program's control."""

    def __init__(self, reply: Callable[[Request], Any]) -> None:
        self.reply = reply
        self.log: list[dict[str, Any]] = []
        self.is_down = False
        self.holds_next = False
        self.held = threading.Event()
        self.released = threading.Event()

    def answer(self, request: Request) -> Any:
        if request.path.startswith("/_"):
            return self.control(request)
        headers = {name.lower(): value for name, value in request.headers.items()}
        body = request.body.decode(errors="replace")
        self.log.append({"method": request.method, "target": request.target, "headers": headers, "body": body})
        holds, self.holds_next = self.holds_next, False
        result: Any = (503, {}) if self.is_down else self.reply(request)
        if holds:
            self.held.set()
            self.released.wait()
        return result

    def control(self, request: Request) -> Any:
        match request.method, request.path:
            case "DELETE", "/_log":
                log, self.log = self.log, []
                return log
            case "PUT" | "DELETE", "/_outage":
                self.is_down = request.method == "PUT"
            case "PUT", "/_hold":
                self.holds_next, self.held, self.released = True, threading.Event(), threading.Event()
            case "GET", "/_hold":
                return 204 if self.held.wait(30) else 408, None
            case "DELETE", "/_hold":
                self.released.set()
            case "PUT", path:
                RECORDS[path.removeprefix("/_records")] = request.json
            case _, path:
                return RECORDS[path.removeprefix("/_records")]
        return 204, None


class Server(ThreadingHTTPServer):
    request_queue_size = 1024
    script: Script


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Server

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def read_body(self) -> bytes:
        if self.headers.get("Transfer-Encoding") != "chunked":
            return self.rfile.read(int(self.headers.get("Content-Length", 0)))
        chunks = []
        while size := int(self.rfile.readline(), 16):
            chunks.append(self.rfile.read(size + 2)[:-2])
        self.rfile.readline()
        return b"".join(chunks)

    def answer(self) -> None:
        try:
            result = self.server.script.answer(Request(self.command, self.path, self.headers, self.read_body()))
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            result = 400, {"message": f"the server refuses {self.command} {self.path}: {error!r}"}
        if result is None:
            self.close_connection = True
        elif isinstance(result, tuple):
            self.send(*result)
        else:
            self.send(200, result)

    def send(self, status: int, body: Any, headers: dict[str, Any] | None = None) -> None:
        headers = headers or {}
        if isinstance(body, dict | list):
            body, headers = json.dumps(body), {"Content-Type": "application/json"} | headers
        if isinstance(body, Iterator):
            chunks, headers = body, {"Connection": "close"} | headers
        else:
            data = body.encode() if isinstance(body, str) else body or b""
            chunks, headers = iter([data]), {"Content-Length": len(data)} | headers
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.writelines(chunks)

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = answer


def main() -> None:
    base, other = (Server(("127.0.0.1", 0), Handler) for _ in range(2))
    os.environ["BASE_URL"], os.environ["OTHER_URL"] = (f"http://127.0.0.1:{s.server_port}" for s in (base, other))
    base.script = other.script = Script(runpy.run_path(sys.argv[1])["reply"])
    print(os.environ["BASE_URL"], os.environ["OTHER_URL"], flush=True)
    threading.Thread(target=other.serve_forever, daemon=True).start()
    base.serve_forever()


if __name__ == "__main__":
    main()
