"""Times `restgen generate` beside openapi-generator, in the plugin's unoptimised tool, and at ten times the size.

usage: generate_time.py RELEASE_RESTGEN DEBUG_PLUGIN_TOOL

The documents come from $RESTGEN_CORPUS/openapi. It needs Java, a C compiler, and PyPI's openapi-generator-cli in the
interpreter that runs it.
"""

import importlib.metadata
import importlib.resources
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from cost import Cost, cost, median
from large_schemas import chain_document, native_schema, openapi_document

ROUNDS: int = 3
QUICK_RUNS_A_ROUND: int = 3
SIZES: tuple[int, int] = (200, 2000)


def build_yaml_pass(scratch: Path) -> Path:
    flags = subprocess.check_output(["pkg-config", "--cflags", "--libs", "yaml-0.1"], text=True).split()
    program, source = scratch / "yaml_pass", Path(__file__).with_name("yaml_pass.c")
    subprocess.run([shutil.which("cc") or "clang", "-O2", source, *flags, "-o", program], check=True)
    return program


def compare_with_peer(restgen: Path, corpus: Path, scratch: Path) -> None:
    jar = str(importlib.resources.files("openapi_generator_cli") / "openapi-generator.jar")
    peer_name = f"openapi-generator {importlib.metadata.version('openapi-generator-cli')}"
    yaml_pass = build_yaml_pass(scratch)
    print(f"| Document | restgen CPU s | MiB | {peer_name} CPU s | MiB | Times faster | Bare libyaml pass CPU s |")
    print("|---|---|---|---|---|---|---|")
    for name in ("github.json", "discourse.yaml"):
        document = corpus / name
        peer_command = ["java", "-jar", jar, "generate", "-g", "swift6", "--skip-validate-spec", "-i", str(document)]
        ours: list[Cost] = []
        peers: list[Cost] = []
        floors: list[Cost] = []
        for _ in range(ROUNDS):
            peers.append(cost([*peer_command, "-o", "out"]))
            for _ in range(QUICK_RUNS_A_ROUND):
                ours.append(cost([restgen, "generate", document, "-o", "out"]))
                floors.append(cost([yaml_pass, document]))
        own, peer = median(ours), median(peers)
        print(
            f"| `{name}` | {own.seconds:.3f} | {own.mebibytes:.0f} | {peer.seconds:.1f} | {peer.mebibytes:.0f} "
            f"| {peer.seconds / own.seconds:.0f} | {median(floors).seconds:.3f} |"
        )


def time_diff(restgen: Path, corpus: Path) -> None:
    document = corpus / "github.json"
    runs = [
        (cost([restgen, "diff", document, document]), cost([restgen, "generate", document, "-o", "out"]))
        for _ in range(ROUNDS)
    ]
    diff, generate = (median(list(side)).seconds for side in zip(*runs, strict=True))
    print("| Document | Its diff with itself, CPU s | Generating it | Ratio |\n|---|---|---|---|")
    print(f"| `github.json` | {diff:.2f} | {generate:.2f} | {diff / generate:.2f} |")


def time_plugin_tool(tool: Path, corpus: Path) -> None:
    print("| The plugin's tool, unoptimised | KB | CPU s | MiB |\n|---|---|---|---|")
    for name in ("realworld.yaml", "discourse.yaml", "github.json", "stripe.yaml"):
        run = median([cost([tool, corpus / name, "-o", "out"]) for _ in range(ROUNDS)])
        print(f"| `{name}` | {(corpus / name).stat().st_size / 1000:,.0f} | {run.seconds:.2f} | {run.mebibytes:.0f} |")


def compare_sizes(restgen: Path, scratch: Path) -> None:
    small, large = SIZES
    print(f"| Input | {small}, CPU s | MiB | {large:,}, CPU s | MiB | Growth in time | In memory |")
    print("|---|---|---|---|---|---|---|")
    inputs: dict[str, Callable[[int], str]] = {
        "a schema": native_schema,
        "an OpenAPI document": openapi_document,
        "a chain of `$ref`": lambda count: chain_document(count, "@"),
        "a chain of `allOf`": lambda count: chain_document(count, "{allOf: [@]}"),
    }
    for label, text in inputs.items():
        runs: list[Cost] = []
        for size in SIZES:
            path = scratch / "large.yaml"
            path.write_text(text(size))
            runs.append(median([cost([restgen, "generate", path, "-o", "out"]) for _ in range(ROUNDS)]))
        first, second = runs
        print(
            f"| {label} | {first.seconds:.2f} | {first.mebibytes:.0f} | {second.seconds:.2f} | {second.mebibytes:.0f} "
            f"| {second.seconds / first.seconds:.1f} | {second.mebibytes / first.mebibytes:.1f} |"
        )


def main(restgen: Path, tool: Path, corpus: Path, scratch: Path) -> None:
    compare_with_peer(restgen, corpus, scratch)
    print()
    time_diff(restgen, corpus)
    print()
    time_plugin_tool(tool, corpus)
    print()
    compare_sizes(restgen, scratch)


if __name__ == "__main__":
    if len(sys.argv) != 3 or "RESTGEN_CORPUS" not in os.environ:
        sys.exit(__doc__)
    documents = Path(os.environ["RESTGEN_CORPUS"]).resolve() / "openapi"
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve(), documents, Path(folder))
