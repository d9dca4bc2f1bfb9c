"""Times debug compiles of generated code, beside synthesised structs and beside openapi-generator's output.

usage: compile_time.py DEBUG_BUILD_FOLDER [ROUNDS]

The second table needs $RESTGEN_CORPUS, Java, and PyPI's openapi-generator-cli in the interpreter that runs this.
"""

import importlib.resources
import os
import sys
import tempfile
from pathlib import Path

from cost import Cost, cost, median, run

TYPES: list[tuple[str, str]] = [
    ("int", "Int"),
    ("string", "String"),
    ("string?", "String?"),
    ("bool", "Bool"),
    ("double?", "Double?"),
    ("datetime", "Date"),
    ("list<string>", "[String]"),
    ("url?", "URL?"),
]
FIELDS: list[tuple[str, str, str]] = [(f"field{n}", *TYPES[n % len(TYPES)]) for n in range(16)]
MODELS: list[str] = [f"Model{n}" for n in range(100)]
# The peer's output does not compile for Discourse, GitHub, OpenAI or Twilio, nor for Docker without these options.
# Stripe's is left out for its size.
DOCUMENTS: dict[str, list[str]] = {
    "petstore.yaml": [],
    "petstore-expanded.yaml": [],
    "tictactoe.yaml": [],
    "uspto.yaml": [],
    "realworld.yaml": [],
    "docker-engine.swagger2.yaml": [
        "--model-name-mappings=Task=SwarmTask",
        "--name-mappings=Container=containerName",
    ],
}


def schema(section: str) -> str:
    fields = "".join(f"      {name}: {kind}\n" for name, kind, _ in FIELDS)
    return f"{section}:\n" + "".join(f"  {model}:\n    fields:\n{fields}" for model in MODELS)


def synthesised() -> str:
    properties = "".join(f"    public var {name}: {swift}\n" for name, _, swift in FIELDS)
    parameters = ", ".join(f"{name}: {swift}{' = nil' * swift.endswith('?')}" for name, _, swift in FIELDS)
    assignments = "".join(f"        self.{name} = {name}\n" for name, _, _ in FIELDS)
    body = f"{properties}    public init({parameters}) {{\n{assignments}    }}\n"
    structs = (f"public struct {model}: Codable, Hashable, Sendable {{\n{body}}}\n" for model in MODELS)
    return "import Foundation\n" + "".join(structs)


def compile_cost(folder: Path, build: Path) -> Cost:
    """With the flags of SwiftPM's debug build that bear on its time."""
    flags = ["-c", "-emit-module", "-g", "-Onone", "-enable-testing", "-enable-batch-mode", f"-j{os.cpu_count()}"]
    flags += ["-swift-version", "6", "-parse-as-library", "-module-name", "Sample", "-I", str(build / "Modules")]
    return cost(["swiftc", *flags, *sorted(folder.rglob("*.swift"))])


def medians(folders: list[Path], build: Path, rounds: int) -> list[float]:
    """The folders take turns, so that a busy machine slows all alike."""
    turns = [[compile_cost(folder, build) for folder in folders] for _ in range(rounds)]
    return [median(costs).seconds for costs in zip(*turns, strict=True)]


def lines(folder: Path) -> int:
    return sum(path.read_bytes().count(b"\n") for path in folder.rglob("*.swift"))


def compare_with_synthesised(build: Path, scratch: Path, rounds: int) -> None:
    labels = {
        "synthesised": "synthesised `Codable` and `Hashable` structs",
        "types": "generated models",
        "resources": "generated resources: models, drafts, patches, routes, clients and fixtures",
    }
    (scratch / "synthesised").mkdir()
    (scratch / "synthesised/Models.swift").write_text(synthesised())
    for section in ("types", "resources"):
        (scratch / "schema.yaml").write_text(schema(section))
        run([build / "restgen", "generate", "schema.yaml", "-o", section], scratch)
    times = medians([scratch / name for name in labels], build, rounds)
    print("| 100 of these, with 16 fields each | CPU s | Ratio |\n|---|---|---|")
    for label, seconds in zip(labels.values(), times, strict=True):
        print(f"| {label} | {seconds:.1f} | {seconds / times[0]:.2f} |")


def compare_with_peer(corpus: Path, build: Path, scratch: Path, rounds: int) -> None:
    jar = str(importlib.resources.files("openapi_generator_cli") / "openapi-generator.jar")
    print("| Document | restgen: lines | CPU s | openapi-generator: lines | CPU s | Ratio |\n|---|---|---|---|---|---|")
    for name, options in DOCUMENTS.items():
        ours, theirs = scratch / name / "ours", scratch / name / "theirs"
        run([build / "restgen", "generate", corpus / name, "-o", ours], scratch)
        peer = ["java", "-jar", jar, "generate", "-g", "swift6", "--skip-validate-spec", *options]
        run([*peer, "-i", corpus / name, "-o", theirs], scratch)
        theirs /= "Sources"
        own, other = medians([ours, theirs], build, rounds)
        print(f"| `{name}` | {lines(ours):,} | {own:.1f} | {lines(theirs):,} | {other:.1f} | {own / other:.2f} |")


def main(build: Path, rounds: int, scratch: Path) -> None:
    compare_with_synthesised(build, scratch, rounds)
    print()
    if os.environ.get("RESTGEN_CORPUS"):
        compare_with_peer(Path(os.environ["RESTGEN_CORPUS"]).resolve() / "openapi", build, scratch, rounds)
    else:
        print("The comparison with openapi-generator is skipped, since RESTGEN_CORPUS is not set.")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]).resolve(), int(sys.argv[2]) if len(sys.argv) > 2 else 3, Path(folder))
