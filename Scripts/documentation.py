"""Builds a DocC archive for each library, from the modules of a debug build.

usage: documentation.py DEBUG_BUILD_FOLDER OUTPUT_FOLDER

It fails on any warning of DocC's, on a public declaration without a doc comment, and on a type that its library's
landing page does not list.
"""

import json
import platform
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT: Path = Path(__file__).resolve().parent.parent
# Each library, with the modules that it re-exports and that have no page of their own.
LIBRARIES: dict[str, list[str]] = {
    "RestGenRuntime": ["RestGenJSON"],
    "RestGenLive": [],
    "RestGenMock": ["RestGenBackend"],
    "RestGenStore": [],
    "RestGenSQLite": [],
    "RestGenXML": [],
}
# A comment could only repeat the name of most cases and constants.
SELF_EXPLAINING: tuple[str, ...] = ("swift.enum.case", "swift.type.property", "swift.extension")
# Linux lacks it, so no landing page can link to it.
APPLE_ONLY: tuple[str, ...] = ("RESTNetworkMonitor",)
XCRUN: list[str] = ["xcrun"] if sys.platform == "darwin" else []


def output_of(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


def target_options() -> list[str]:
    if sys.platform == "darwin":
        return ["-target", f"{platform.machine()}-apple-macosx14.0", "-sdk", output_of("xcrun", "--show-sdk-path")]
    return ["-target", json.loads(output_of("swiftc", "-print-target-info"))["target"]["triple"]]


def extract_symbols(library: str, build: Path, graphs: Path) -> None:
    graphs.mkdir(parents=True)
    command = [*XCRUN, "swift", "symbolgraph-extract", "-module-name", library, *target_options()]
    command += ["-I", str(build / "Modules"), "-I", str(ROOT / "Sources/RestGenCSQLite"), "-output-dir", str(graphs)]
    command += ["-module-cache-path", str(graphs.parent / "cache"), "-emit-extension-block-symbols"]
    command += ["-skip-synthesized-members", "-skip-inherited-docs", "-skip-protocol-implementations"]
    command += [f"-experimental-allowed-reexported-modules={module}" for module in LIBRARIES[library]]
    subprocess.run(command, check=True)


def omissions(library: str, graphs: Path, catalogue: Path) -> list[str]:
    landing_page = (catalogue / f"{library}.md").read_text()
    faults: list[str] = []
    for file in sorted(graphs.glob("*.symbols.json")):
        graph: dict[str, Any] = json.loads(file.read_text())
        inheriting = {link["source"] for link in graph["relationships"] if "sourceOrigin" in link}
        for symbol in graph["symbols"]:
            name, kind = ".".join(symbol["pathComponents"]), symbol["kind"]["identifier"]
            needs_comment = kind not in SELF_EXPLAINING and symbol["identifier"]["precise"] not in inheriting
            if needs_comment and "docComment" not in symbol:
                faults.append(f"{library}: {name} is public and has no doc comment")
            needs_topic = len(symbol["pathComponents"]) == 1 and kind != "swift.extension" and name not in APPLE_ONLY
            if needs_topic and f"- ``{name}``" not in landing_page:
                faults.append(f"{library}: {name} is in no topic of {catalogue.relative_to(ROOT)}/{library}.md")
    return faults


def document(library: str, build: Path, output: Path) -> list[str]:
    """Gives the faults. DocC prints its own."""
    graphs, archive = output / "symbols" / library, output / f"{library}.doccarchive"
    catalogue = ROOT / "Sources" / library / f"{library}.docc"
    shutil.rmtree(graphs, ignore_errors=True)
    extract_symbols(library, build, graphs)
    faults = omissions(library, graphs, catalogue)
    command = [*XCRUN, "docc", "convert", str(catalogue), "--additional-symbol-graph-dir", str(graphs)]
    command += ["--output-path", str(archive), "--warnings-as-errors"]
    if subprocess.run(command, check=False).returncode != 0:
        faults.append(f"{library}: DocC has failed")
    return faults


def main() -> int:
    if len(sys.argv) != 3:
        print(__doc__, file=sys.stderr)
        return 2
    build, output = Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve()
    faults = [fault for library in LIBRARIES for fault in document(library, build, output)]
    for fault in faults:
        print(f"error: {fault}", file=sys.stderr)
    print(f"documentation: {len(LIBRARIES)} libraries in {sys.argv[2]}, {len(faults)} faults")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
