"""Times the first debug build of Examples/Plugin with each build plugin, and a rebuild after a change to a document.

usage: cold_build.py PREBUILT_PACKAGE [ROUNDS]

The rebuild needs $RESTGEN_CORPUS.
"""

import os
import shutil
import sys
import tempfile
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
]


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
    text = (Path(os.environ["RESTGEN_CORPUS"]) / "openapi/docker-engine.swagger2.yaml").read_text()
    (sources / "docker.restgen.yaml").write_text("import: document.yaml\napi: {prefix: Docker}\n")
    for document in (text, text.replace("PublicPort:", "OuterPort:", 1)):
        (sources / "document.yaml").write_text(document)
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
