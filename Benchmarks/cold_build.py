"""Times the first debug build of Examples/Plugin with each build plugin, and rebuilds after changes to a document.

usage: cold_build.py PREBUILT_PACKAGE [ROUNDS]

The rebuilds need $RESTGEN_CORPUS, and are timed once each.
"""

import json
import os
import shutil
import statistics
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from compile_time import compile_cost, synthesised
from cost import Cost, median, run

CHECKOUT: Path = Path(__file__).resolve().parent.parent
BUILD: list[str] = ["swift", "build", "--manifest-cache", "local"]
ROWS: list[str] = [
    "compiling 100 synthesised structs",
    "the first build, with the generator from source",
    "the first build, with a prebuilt generator",
]
PREBUILT_APP: str = "restgen/Examples/Prebuilt"


def first_builds(prebuilt: Path, scratch: Path) -> list[Cost]:
    (scratch / "synthesised").mkdir(parents=True)
    (scratch / "synthesised/Models.swift").write_text(synthesised())
    costs = [compile_cost(scratch / "synthesised", scratch)]
    shutil.copytree(CHECKOUT, scratch / "restgen", symlinks=True, ignore=shutil.ignore_patterns(".build", ".git"))
    app, other = scratch / "restgen/Examples/Plugin", scratch / PREBUILT_APP
    shutil.copytree(app, other)
    manifest = (app / "Package.swift").read_text().replace('"../..")', f'"../.."), .package(path: "{prebuilt}")')
    plugin = '"RestGenPrebuiltPlugin", package: "restgen-prebuilt"'
    (other / "Package.swift").write_text(manifest.replace('"RestGenPlugin", package: "restgen"', plugin))
    return costs + [run(BUILD, folder)[0] for folder in (app, other)]


def docker(corpus: Path) -> Iterator[str]:
    """The document, and then with one field renamed."""
    text = (corpus / "docker-engine.swagger2.yaml").read_text()
    yield text
    yield text.replace("PublicPort:", "OuterPort:", 1)


def github(corpus: Path) -> Iterator[str]:
    """The document, and then with one more field renamed each time: those at each eighth of its schemas' fields."""
    document = json.loads((corpus / "github.json").read_text())
    yield json.dumps(document, indent=1)
    fields = [(owner, key) for owner in document["components"]["schemas"].values() for key in owner.get("properties", {})]
    for eighth in range(1, 8):
        owner, key = fields[len(fields) * eighth // 8]
        owner["properties"][f"new_{key}"] = owner["properties"].pop(key)
        owner["required"] = [f"new_{key}" if other == key else other for other in owner.get("required", [])]
        yield json.dumps(document, indent=1)


def rebuild(app: Path, name: str, versions: Iterator[str]) -> None:
    document = app / "Sources/Storefront" / name
    document.with_name("large.restgen.yaml").write_text(f"import: {name}\napi: {{prefix: Large}}\n")
    times = []
    for text in versions:
        document.write_text(text)
        times.append(run(BUILD, app)[0].seconds)
    document.unlink()
    ratios = [seconds / times[0] for seconds in times[1:]]
    each = ", ".join(f"{ratio:.2f}" for ratio in ratios)
    print(f"| `{name}` | {times[0]:.1f} | {each} | {statistics.median(ratios):.2f} |")


def main(prebuilt: Path, rounds: int, scratch: Path) -> None:
    turns = [first_builds(prebuilt, scratch / str(number)) for number in range(rounds)]
    times = [median(costs).seconds for costs in zip(*turns, strict=True)]
    print("| A small app with a build plugin | CPU s | Ratio |\n|---|---|---|")
    for label, seconds in zip(ROWS, times, strict=True):
        print(f"| {label} | {seconds:.1f} | {seconds / times[0]:.2f} |")
    if os.environ.get("RESTGEN_CORPUS"):
        corpus, app = Path(os.environ["RESTGEN_CORPUS"]) / "openapi", scratch / "0" / PREBUILT_APP
        print("\n| Adding | CPU s | Each rebuild after a field is renamed, over that | Median |\n|---|---|---|---|")
        rebuild(app, "docker.yaml", docker(corpus))
        rebuild(app, "github.json", github(corpus))


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]).resolve(), int(sys.argv[2]) if len(sys.argv) > 2 else 3, Path(folder))
