"""Generates from each OpenAPI document of the corpus, compiles the output, and prints a table.

usage: corpus.py DEBUG_BUILD_FOLDER [--small] [NAME...]

It fails if an operation is missing, if the compiler prints anything, if 2% of a document's typed fields fall back to
json, or if the schema that `restgen import` writes generates other Swift than the document does.
"""

import json
import os
import re
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

SMALL_BYTES: int = 400_000
METHODS: tuple[str, ...] = ("get", "put", "post", "delete", "patch", "head", "options", "trace")
SUMMARY: re.Pattern[str] = re.compile(r"imported \d+ operations, (\d+) resources, (\d+) types; (\d+) of (\d+) typed")


def run(*command: str | Path, folder: Path) -> subprocess.CompletedProcess[str]:
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise RuntimeError(f"{command[0]} failed:\n" + "\n".join(re.findall(r".*error.*", result.stderr)[:10]))
    return result


def operation_count(document: Path) -> int:
    """Counted without restgen, so that the two can disagree."""
    text = document.read_text()
    if document.suffix == ".json":
        return sum(method in METHODS for item in json.loads(text)["paths"].values() for method in item)
    paths = re.split(r"(?m)^[A-Za-z]", re.split(r"(?m)^paths:\s*$", text)[1])[0]
    indent = re.findall(r"(?m)^( +)\S", paths)[0]
    return len(re.findall(rf"(?m)^{indent * 2}(?:{'|'.join(METHODS)}):", paths))


def route_count(table: str) -> int:
    """A stream that is offered beside a whole reply is a second route of one operation, and is not counted."""
    routes = [(line.split()[:2], " stream<" in line) for line in table.splitlines()[1:]]
    return sum(not is_stream or (address, False) not in routes for address, is_stream in routes)


def swift_in(folder: Path) -> dict[str, list[str]]:
    """Each file's lines but the first, which names the file that it was generated from."""
    return {path.name: path.read_text().splitlines()[1:] for path in sorted(folder.glob("*.swift"))}


def compile_seconds(folder: Path, build: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    flags = ["-c", "-g", "-Onone", "-swift-version", "6", "-parse-as-library", "-module-name", "Sample"]
    sources = sorted(path.name for path in folder.glob("*.swift"))
    result = run("swiftc", *flags, f"-j{os.cpu_count()}", "-I", build / "Modules", *sources, folder=folder)
    if result.stderr:
        raise RuntimeError("the compiler warns:\n" + result.stderr[:2000])
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def row(document: Path, build: Path, scratch: Path) -> str:
    restgen = build / "restgen"
    summary = SUMMARY.search(run(restgen, "generate", document, "-o", "direct", folder=scratch).stderr)
    if not summary:
        raise RuntimeError("there is no summary")
    resources, types, fallbacks, fields = map(int, summary.groups())
    if fallbacks > 0 and fallbacks * 50 >= fields:
        raise RuntimeError(f"{fallbacks} of {fields} fields fall back to json")
    run(restgen, "import", document, "-o", "schema.yaml", folder=scratch)
    run(restgen, "generate", "schema.yaml", "-o", "imported", folder=scratch)
    files = swift_in(scratch / "direct")
    if files != swift_in(scratch / "imported"):
        raise RuntimeError("the imported schema generates other Swift")
    routes = route_count(run(restgen, "routes", "schema.yaml", folder=scratch).stdout)
    if routes != operation_count(document):
        raise RuntimeError(f"{routes} routes for {operation_count(document)} operations")
    lines = sum(len(text) + 1 for text in files.values())
    seconds = compile_seconds(scratch / "direct", build)
    figures = f"{routes} | {resources} | {types:,} | {fallbacks} of {fields:,} | {lines:,} | {seconds:.1f}"
    return f"| `{document.name}` | {figures} |"


def main(build: Path, options: list[str]) -> int:
    if not os.environ.get("RESTGEN_CORPUS"):
        print("corpus: skipped, since RESTGEN_CORPUS is not set")
        return 0
    corpus = Path(os.environ["RESTGEN_CORPUS"]).resolve()
    names = [option for option in options if option != "--small"]
    documents = [
        path
        for path in sorted(corpus.glob("openapi*/*")) + sorted(corpus.glob("recordings/django/openapi-*"))
        if (not names or path.name in names) and ("--small" not in options or path.stat().st_size < SMALL_BYTES)
    ]
    print("| Document | Operations | Resources | Types | Fallbacks | Lines | Compile, CPU s |\n" + "|---" * 7 + "|")
    failed = 0
    for document in documents:
        with tempfile.TemporaryDirectory() as scratch:
            try:
                print(row(document, build, Path(scratch)), flush=True)
            except RuntimeError as error:
                print(f"{document.name}: {error}", flush=True)
                failed += 1
    print(f"corpus: {len(documents) - failed} passed, {failed} failed")
    return 1 if failed or not documents else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2:]))
