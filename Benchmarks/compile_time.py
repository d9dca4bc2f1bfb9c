"""Compares the debug compile time of 100 generated models with that of synthesised Codable and Hashable structs.

usage: compile_time.py DEBUG_BUILD_FOLDER
"""

import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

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
ROUNDS: int = 3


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


def cpu_seconds(folder: Path, build: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    flags = ["-c", "-g", "-Onone", "-swift-version", "6", "-parse-as-library", "-module-name", "Sample"]
    sources = [path.name for path in folder.glob("*.swift")]
    subprocess.run(["swiftc", *flags, "-I", str(build / "Modules"), *sources], cwd=folder, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main(build: Path, scratch: Path) -> None:
    labels = {
        "peer": "synthesised `Codable` and `Hashable` structs",
        "types": "generated models",
        "resources": "generated resources: models, drafts, patches, routes, clients and fixtures",
    }
    for name in labels:
        (scratch / name).mkdir()
    (scratch / "peer/Models.swift").write_text(synthesised())
    for section in ("types", "resources"):
        (scratch / "schema.yaml").write_text(schema(section))
        command = [str(build / "restgen"), "generate", "schema.yaml", "-o", section]
        subprocess.run(command, cwd=scratch, check=True, capture_output=True)
    rounds = [{name: cpu_seconds(scratch / name, build) for name in labels} for _ in range(ROUNDS)]
    medians = {name: statistics.median(times[name] for times in rounds) for name in labels}
    print("| 100 of these, with 16 fields each | CPU s | Ratio |\n|---|---|---|")
    for name, label in labels.items():
        print(f"| {label} | {medians[name]:.1f} | {medians[name] / medians['peer']:.2f} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]).resolve(), Path(folder))
