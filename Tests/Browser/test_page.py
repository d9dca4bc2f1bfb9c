"""The page at /_restgen/, and CORS, in a real browser. `make browser` runs this."""

import http.client
import http.server
import json
import os
import subprocess
import threading
import unittest
from pathlib import Path
from typing import Any

from chromium import Chromium

ROOT = Path(__file__).resolve().parents[2]
RESTGEN = os.getenv("RESTGEN", str(ROOT / ".build/debug/restgen"))


class BlankPage(http.server.BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(b"<!doctype html><title>An app</title>")

    def log_message(self, format: str, *args: Any) -> None:
        pass


class PageTests(unittest.TestCase):
    browser: Chromium

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = Chromium()
        cls.addClassCleanup(cls.browser.close)

    def setUp(self) -> None:
        command = [RESTGEN, "serve", str(ROOT / "Schemas/blog.yaml"), "--port", "0", "--quiet"]
        self.server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.addCleanup(self.server.communicate)
        self.addCleanup(self.server.terminate)
        self.addCleanup(self.browser.open, "about:blank")
        assert self.server.stdout
        self.url = self.server.stdout.readline().split()[-1]
        self.browser.events.clear()
        self.browser.open(f"{self.url}/_restgen/")
        self.browser.expect_texts("#connection", "Live")

    def send(self, method: str, path: str, body: object = None) -> int:
        connection = http.client.HTTPConnection(self.url.partition("://")[2], timeout=60)
        self.addCleanup(connection.close)
        connection.request(method, path, json.dumps(body) if body else None, {"Content-Type": "application/json"})
        return connection.getresponse().status

    def test_shows_the_schema_with_no_fault_and_no_outside_request(self) -> None:
        self.browser.expect_texts("#name", "Blog")
        self.browser.expect_texts("#diagram .title", "Person", "Post")
        self.browser.expect_texts("#diagram .relation", "Post.author → Person; on delete: cascade")
        self.browser.expect("document.getElementById('routes').textContent.includes('Post.publish')", True)
        self.browser.expect_texts("#requests tr")
        events = self.browser.events
        self.assertEqual([e for e in events if e["method"] in ("Log.entryAdded", "Runtime.exceptionThrown")], [])
        urls = [e["params"]["request"]["url"] for e in events if e["method"] == "Network.requestWillBeSent"]
        self.assertIn(f"{self.url}/_restgen/page.js", urls)
        self.assertEqual([url for url in urls if not url.startswith((f"{self.url}/_restgen/", "data:"))], [])

    def test_pages_through_records(self) -> None:
        self.browser.click("[data-name=Post]")
        self.browser.expect_texts("#range", "1–10 of 20")
        self.browser.click("#next")
        self.browser.expect_texts("#records td:first-child", *map(str, range(11, 21)))
        self.browser.expect("document.getElementById('next').disabled", True)
        for key in range(11, 21):
            self.send("DELETE", f"/posts/{key}.json")
        self.browser.expect_texts("#range", "1–10 of 10")

    def test_follows_requests_and_shows_text_as_text(self) -> None:
        name = "<img src=x onerror=document.title=1>"
        self.assertEqual(self.send("PATCH", "/people/1.json", {"person": {"name": name}}), 200)
        self.send("GET", "/%3Cb%3E")
        self.browser.expect_texts("#records td:nth-child(2)", name)
        self.browser.expect_texts("#requests td:nth-child(3)", "404", "200")
        self.browser.expect_texts("main img")
        self.browser.click("#reset")
        self.browser.expect_texts("#records td:nth-child(2)", "Ada")

    def test_controls_latency_and_failures(self) -> None:
        self.browser.type("[name=min]", "20")
        self.browser.type("[name=max]", "10")
        self.browser.click("#latency button")
        self.browser.expect_texts("#problem", "'max' must be a whole number from 20 to 3600000")
        self.browser.type("[name=max]", "30")
        self.browser.click("#latency button")
        self.browser.expect_texts("#state", "20–30 ms latency")
        self.browser.type("[name=status]", "418")
        self.browser.type("[name=amount]", "3")
        self.browser.click("#failure button")
        self.browser.expect_texts("#state", "20–30 ms latency · 3 to fail")
        self.assertEqual(self.send("GET", "/posts.json"), 418)
        self.browser.click("#clear")
        self.browser.expect_texts("#state", "20–30 ms latency")
        self.assertEqual(self.send("GET", "/posts.json"), 200)

    def test_follows_the_colour_scheme(self) -> None:
        for scheme, colour in (("dark", "rgb(17, 20, 25)"), ("light", "rgb(244, 245, 247)")):
            self.browser.call("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])
            self.browser.expect("getComputedStyle(document.body).backgroundColor", colour)

    def test_says_when_the_server_has_gone(self) -> None:
        self.server.terminate()
        self.browser.expect("document.getElementById('connection').textContent.startsWith('Not connected')", True)

    def test_a_loopback_page_may_call_it_and_a_stranger_may_not(self) -> None:
        site = http.server.ThreadingHTTPServer(("127.0.0.1", 0), BlankPage)
        threading.Thread(target=site.serve_forever, daemon=True).start()
        self.addCleanup(site.server_close)
        self.addCleanup(site.shutdown)
        create = f"""fetch("{self.url}/posts.json", {{
            method: "POST", credentials: "include", body: '{{"post": {{"title": "a", "author_id": 1}}}}',
            headers: {{"Authorization": "Bearer a", "Content-Type": "application/json"}},
        }}).then(reply => reply.headers.get("Location"), () => "refused")"""
        self.browser.open(f"http://127.0.0.1:{site.server_port}/")
        self.assertIn("/posts/21", self.browser.evaluate(create))

        self.browser.open(f"http://stranger.test:{site.server_port}/")
        self.assertEqual(self.browser.evaluate(create), "refused")
        self.browser.evaluate(f'fetch("{self.url}/_restgen/reset", {{method: "POST", mode: "no-cors"}}).catch(() => 0)')
        self.assertEqual([self.send("GET", f"/posts/{key}.json") for key in (21, 22)], [200, 404])

    @unittest.skipUnless(os.getenv("RESTGEN_RECORD"), "RESTGEN_RECORD=1 retakes the manual's picture")
    def test_takes_the_picture(self) -> None:
        self.send("PUT", "/_restgen/latency", {"min": 40, "max": 120})
        self.send("GET", "/v1/posts.json?status=draft")
        self.send("POST", "/v1/posts.json", {"post": {"title": "Hello", "author_id": 1}})
        self.send("PATCH", "/v1/people/1.json", {"person": {"name": ""}})
        self.send("POST", "/_restgen/failures", {"status": 503})
        self.send("GET", "/v1/people/1/posts.json")
        self.send("GET", "/v1/people/1/posts.json")
        self.send("DELETE", "/v1/posts/3.json")
        self.browser.click("[data-name=Post]")
        self.browser.expect_texts("#range", "1–10 of 20")
        self.browser.expect("document.querySelectorAll('#requests tr').length", 6)
        self.browser.evaluate("scrollTo(0, 0)")
        (ROOT / "docs/serve.png").write_bytes(self.browser.screenshot())
