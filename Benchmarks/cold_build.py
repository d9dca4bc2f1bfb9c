"""Times the first debug build of Examples/Plugin with each build plugin, and a rebuild after a change to a document.

usage: cold_build.py PREBUILT_PACKAGE [ROUNDS]

The rebuild needs $RESTGEN_CORPUS.
"""

import json
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from compile_time import compile_cost, synthesised
from cost import Cost, median, run

CHECKOUT: Path = Path(__file__).resolve().parent.parent
BUILD: list[str] = ["swift", "build", "--manifest-cache", "local"]
# Each row, and the row that it is compared with.
ROWS: list[tuple[str, int]] = [
    ("compiling 100 synthesised structs", 0),
    ("the first build, with the generator from source", 0),
    ("the first build, with a prebuilt generator", 0),
    ("the next build, after Docker's document is added", 3),
    ("the next, after one field of it is renamed", 3),
    ("the next build, with GitHub's document in its place", 5),
    ("the next, after the field a quarter of the way through it is renamed", 5),
    ("the same, half way", 5),
    ("the same, three quarters", 5),
]


def documents(corpus: Path) -> Iterator[tuple[str, str]]:
    """The extension and the text of each document that the app is built with, in the order of the rows."""
    docker = (corpus / "docker-engine.swagger2.yaml").read_text()
    yield "yaml", docker
    yield "yaml", docker.replace("PublicPort:", "OuterPort:", 1)
    github = json.loads((corpus / "github.json").read_text())
    yield "json", json.dumps(github, indent=1)
    fields = [(owner, name) for owner in github["components"]["schemas"].values() for name in owner.get("properties", {})]
    for quarter in (1, 2, 3):
        owner, name = fields[len(fields) * quarter // 4]
        owner["properties"][f"new_{name}"] = owner["properties"].pop(name)
        owner["required"] = [f"new_{name}" if key == name else key for key in owner.get("required", [])]
        yield "json", json.dumps(github, indent=1)


def turn(prebuilt: Path, scratch: Path) -> list[Cost]:
    (scratch / "synthesised").mkdir()
    (scratch / "synthesised/Models.swift").write_text(synthesised())
    costs = [compile_cost(scratch / "synthesised", scratch)]
    shutil.copytree(CHECKOUT, scratch / "restgen", symlinks=True, ignore=shutil.ignore_patterns(".build", ".git"))
    app, other = scratch / "restgen/Examples/Plugin", scratch / "restgen/Examples/Prebuilt"
    shutil.copytree(app, other)
    manifest = (app / "Package.swift").read_text().replace('"../..")', f'"../.."), .package(path: "{prebuilt}")')
    plugin = '"RestGenPrebuiltPlugin", package: "restgen-prebuilt"'
    (other / "Package.swift").write_text(manifest.replace('"RestGenPlugin", package: "restgen"', plugin))
    costs += [run(BUILD, folder)[0] for folder in (app, other)]
    if not os.environ.get("RESTGEN_CORPUS"):
        return costs
    sources = other / "Sources/Storefront"
    for extension, text in documents(Path(os.environ["RESTGEN_CORPUS"]) / "openapi"):
        for old in sources.glob("document.*"):
            if old.suffix != f".{extension}":
                old.unlink()
        (sources / "large.restgen.yaml").write_text(f"import: document.{extension}\napi: {{prefix: Large}}\n")
        (sources / f"document.{extension}").write_text(text)
        costs.append(run(BUILD, other)[0])
    return costs


def main(prebuilt: Path, rounds: int) -> None:
    turns = []
    for _ in range(rounds):
        with tempfile.TemporaryDirectory() as scratch:
            turns.append(turn(prebuilt, Path(scratch)))
    times = [median(costs).seconds for costs in zip(*turns, strict=True)]
    print("| A small app with a build plugin | CPU s | Ratio |\n|---|---|---|")
    for (label, base), seconds in zip(ROWS, times, strict=False):
        print(f"| {label} | {seconds:.1f} | {seconds / times[base]:.2f} |")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve(), int(sys.argv[2]) if len(sys.argv) > 2 else 3)
