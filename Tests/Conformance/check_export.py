"""Checks that each schema's export is valid OpenAPI, and that the schema's mock answers as the export says.

usage: check_export.py RESTGEN SCHEMA...

RESTGEN_SEED and RESTGEN_CASES (for each operation) make a different or a longer run.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, urlsplit

import yaml
from openapi_spec_validator import OpenAPIV31SpecValidator

Document = dict[str, Any]

CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
)
SEED = os.environ.get("RESTGEN_SEED", "1")
CASES = os.environ.get("RESTGEN_CASES", "10")


class Run(NamedTuple):
    passed: bool
    log: str
    calls: list[Document]


def export(restgen: str, schema: str, *options: str) -> str:
    return subprocess.run([restgen, "export", schema, *options], check=True, stdout=subprocess.PIPE, text=True).stdout


@contextmanager
def mock(restgen: str, schema: str) -> Iterator[str]:
    command = [restgen, "serve", schema, "--host", "127.0.0.1", "--port", "0", "--quiet"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().strip().rpartition(" ")[2] if server.stdout else ""
            if not url.startswith("http://127.0.0.1:"):
                raise RuntimeError(f"the mock of {schema} did not start")
            yield url
        finally:
            server.terminate()


def stocked(schema: str, folder: str) -> str:
    """A copy of the schema in which every keyed resource has records, so that requests find something to act on."""
    # Nodes keep each scalar's spelling, and only libyaml takes `{a: int?}`.
    root = yaml.compose(Path(schema).read_text(), yaml.CSafeLoader)
    for name, resources in root.value:
        for _, resource in resources.value if name.value == "resources" else []:
            settings = {key.value: value.value for key, value in resource.value}
            if "fixtures" not in settings and settings.get("key") != "none":
                resource.value += yaml.compose("fixtures: 8").value
    copy = Path(folder, Path(schema).name)
    copy.write_text(yaml.serialize(root))
    return str(copy)


def suggest_keys(document: Document, url: str) -> None:
    """Gives placeholders and foreign keys stored values as examples, since random ones seldom name a record."""

    def control(path: str) -> Any:
        with closing(HTTPConnection(urlsplit(url).netloc, timeout=20)) as connection:
            connection.request("GET", f"/_restgen/{path}")
            return json.load(connection.getresponse())

    names = [resource["name"] for resource in control("schema")["resources"]]
    records = {name: control(f"records/{quote(name)}")["records"] for name in names}
    for item in document["paths"].values():
        for method, operation in item.items():
            stored = records.get(operation.get("tags", [""])[0]) or [{}]
            record = stored[-1 if method == "delete" else 0]
            for parameter in operation.get("parameters", []):
                if parameter.get("in") == "path":
                    scope = "example" if parameter["schema"].get("type") == "string" else 1
                    value = record.get(parameter["name"])
                    parameter["example"] = value if isinstance(value, str | int) else scope
    for name in names:
        draft = document["components"]["schemas"].get(f"{name}Draft", {})
        for key in draft.get("required", []):
            if draft["properties"][key].get("type") == "integer" and records[name]:
                draft["properties"][key]["examples"] = [records[name][0].get(key, 1)]


def without_servers(document: Document) -> Document:
    """`servers` names real hosts, which must get no request."""

    def rest(members: Document) -> Document:
        return {key: value for key, value in members.items() if key != "servers"}

    paths = {path: {method: rest(item[method]) for method in item} for path, item in document["paths"].items()}
    return rest(document) | {"paths": paths}


def exercise(restgen: str, schema: str, document: Document) -> Run:
    """Runs Schemathesis against a new mock. Its stateful phase, which follows links, is left out."""
    environment = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    with tempfile.TemporaryDirectory() as folder, mock(restgen, stocked(schema, folder)) as url:
        suggest_keys(document, url)
        Path(folder, "openapi.json").write_text(json.dumps(without_servers(document)))
        command = [
            str(Path(sys.executable).with_name("schemathesis")),
            "run",
            "openapi.json",
            f"--url={url}",
            "--max-redirects=0",
            "--phases=examples,fuzzing",
            f"--checks={','.join(CHECKS)}",
            f"--seed={SEED}",
            f"--max-examples={CASES}",
            "--generation-database=none",
            "--suppress-health-check=all",
            "--request-timeout=20",
            "--report-har-path=calls.har",
            "--no-shrink",
            "--no-color",
        ]
        done = subprocess.run(command, cwd=folder, env=environment, check=False, capture_output=True, text=True)
        report = Path(folder, "calls.har")
        calls = json.loads(report.read_text())["log"]["entries"] if report.exists() else []
        return Run(passed=done.returncode == 0, log=done.stdout + done.stderr, calls=calls)


def unreached(document: Document, run: Run) -> list[str]:
    """The operations that never succeeded, so that only their errors were checked."""
    operations = [f"{method.upper()} {path}" for path, item in document["paths"].items() for method in item]
    operations.sort(key=lambda operation: operation.count("{"))
    patterns = {name: "[^/]+".join(map(re.escape, re.split(r"\{.*?\}", name))) for name in operations}
    lines = {
        f"{call['request']['method']} {urlsplit(call['request']['url']).path}"
        for call in run.calls
        if call["response"]["status"] // 100 == 2
    }
    reached = {next((name for name in operations if re.fullmatch(patterns[name], line)), "") for line in lines}
    return [name for name in operations if name not in reached]


def faults_of(restgen: str, schema: str) -> list[str]:
    document = json.loads(export(restgen, schema, "--json"))
    if yaml.safe_load(export(restgen, schema)) != document:
        return ["the YAML and the JSON differ"]
    if faults := [str(error) for error in OpenAPIV31SpecValidator(document).iter_errors()]:
        return faults
    run = exercise(restgen, schema, document)
    if not run.passed:
        return [run.log]
    missed, total = unreached(document, run), sum(map(len, document["paths"].values()))
    if len(missed) == total:
        return [f"no request succeeded:\n{run.log}"]
    note = "".join(f"\n    only errors from {name}" for name in missed)
    print(f"{schema}: {len(run.calls)} replies to {total} operations conform{note}", flush=True)
    return []


def unnoticed_lies(restgen: str) -> list[str]:
    """Spoils an export in one way for each check, to show that the checks can fail."""
    schema = str(Path(__file__).with_name("control.yaml"))
    document = json.loads(export(restgen, schema, "--json"))
    replies = {path: item["get"]["responses"] for path, item in document["paths"].items()}
    replies["/status"]["201"] = replies["/status"].pop("200")
    replies["/type"]["200"]["content"] = {"text/csv": {}}
    replies["/header"]["200"]["headers"]["X-Absent"] = {"required": True, "schema": {"type": "string"}}
    replies["/body"]["200"]["content"]["application/json"]["schema"] = {"type": "string"}
    run = exercise(restgen, schema, document)
    complaints = [
        "Undocumented status code",
        "Undocumented Content-Type",
        "Missing required response headers",
        "Response violates schema",
    ]
    faults = [f"no '{text}' in:\n{run.log}" for text in complaints if run.passed or text not in run.log]
    del document["info"]
    if OpenAPIV31SpecValidator(document).is_valid():
        faults.append("a document without 'info' passed as valid")
    if not faults:
        print("a wrong status, content type, header, body and document are each caught", flush=True)
    return faults


def main(restgen: str, schemas: list[str]) -> int:
    jobs: dict[str, Callable[[], list[str]]] = {schema: partial(faults_of, restgen, schema) for schema in schemas}
    jobs["a wrong export"] = partial(unnoticed_lies, restgen)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = dict(zip(jobs, pool.map(lambda job: job(), jobs.values())))
    for name, faults in results.items():
        for fault in faults:
            print(f"error: {name}: {fault}", file=sys.stderr)
    return 1 if any(results.values()) else 0


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    sys.exit(main(sys.argv[1], sys.argv[2:]))
