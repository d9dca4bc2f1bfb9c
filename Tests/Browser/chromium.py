"""Drives a headless Chromium over its DevTools pipe, with real mouse and key events."""

import base64
import json
import os
import select
import subprocess
import tempfile
import time
from typing import Any

PATIENCE = 60
FLAGS = [
    "--headless",
    "--remote-debugging-pipe",
    "--no-first-run",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--hide-scrollbars",
    # It reaches nothing but the test's own servers.
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-extensions",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP stranger.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


class Chromium:
    def __init__(self) -> None:
        self.events: list[dict[str, Any]] = []
        self._profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._buffer = b""
        self._last_id = 0
        self._session: dict[str, str] = {}
        # Chromium refuses to run as root with its sandbox.
        flags = [*FLAGS, f"--user-data-dir={self._profile.name}", *(["--no-sandbox"] if os.getuid() == 0 else [])]
        self._process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null', "sh", os.getenv("CHROMIUM", "chromium"), *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
        )
        target = self.call("Target.createTarget", url="about:blank")["targetId"]
        self._session = {"sessionId": self.call("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]}
        for domain in ("Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")
        self.call("Emulation.setDeviceMetricsOverride", width=1280, height=720, deviceScaleFactor=1, mobile=False)

    def close(self) -> None:
        self._process.terminate()
        self._process.communicate(timeout=PATIENCE)
        self._profile.cleanup()

    def call(self, method: str, **params: Any) -> Any:
        assert self._process.stdin
        self._last_id += 1
        message = {"id": self._last_id, "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(message).encode() + b"\0")
        while (reply := self._receive()).get("id") != self._last_id:
            self.events.append(reply)
        if "error" in reply:
            raise RuntimeError(f"{method}: {reply['error']}")
        return reply["result"]

    def open(self, url: str) -> None:
        self.call("Page.navigate", url=url)
        self.expect("[location.href, document.readyState]", [url, "complete"])

    def evaluate(self, script: str) -> Any:
        result = self.call("Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True)
        if "exceptionDetails" in result:
            raise RuntimeError(f"{script}: {result['exceptionDetails']}")
        return result["result"].get("value")

    def expect(self, script: str, wanted: object) -> None:
        """Waits until the script gives that value."""
        deadline = time.monotonic() + PATIENCE / 4
        while (found := self.evaluate(script)) != wanted:
            if time.monotonic() > deadline:
                raise AssertionError(f"{script} gives {found!r}, not {wanted!r}")
            time.sleep(0.05)

    def expect_texts(self, selector: str, *texts: str) -> None:
        self.expect(f"[...document.querySelectorAll({json.dumps(selector)})].map(n => n.textContent)", list(texts))

    def click(self, selector: str, count: int = 1) -> None:
        node = f"document.querySelector({json.dumps(selector)})"
        box = self.evaluate(f"{node}.scrollIntoView({{block: 'center'}}), {node}.getBoundingClientRect().toJSON()")
        x, y = box["x"] + min(box["width"] / 2, 16), box["y"] + box["height"] / 2
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=count)

    def type(self, selector: str, text: str) -> None:
        self.click(selector, count=3)
        self.call("Input.insertText", text=text)

    def screenshot(self) -> bytes:
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])

    def _receive(self) -> Any:
        assert self._process.stdout
        while b"\0" not in self._buffer:
            is_ready = select.select([self._process.stdout], [], [], PATIENCE)[0]
            chunk = self._process.stdout.read(1 << 16) if is_ready else b""
            if not chunk:
                raise RuntimeError("Chromium has ended, or does not answer")
            self._buffer += chunk
        message, _, self._buffer = self._buffer.partition(b"\0")
        return json.loads(message)
