"""Makes a package whose plugins run a prebuilt generator, from the tools that build-generator has left in a folder.

usage: bundle.py TOOLS PACKAGE
"""

import json
import re
import shutil
import sys
from pathlib import Path

CHECKOUT: Path = Path(__file__).resolve().parent.parent
TOOL: str = "RestGenPluginTool"
# It shares a graph with restgen, so its targets and its verb need names of their own.
MANIFEST: str = f"""// swift-tools-version:6.2
import PackageDescription

let package = Package(
    name: "restgen-prebuilt",
    products: [
        .plugin(name: "RestGenPrebuiltPlugin", targets: ["RestGenPrebuiltPlugin"]),
        .plugin(name: "RestGenPrebuiltCommand", targets: ["RestGenPrebuiltCommand"]),
    ],
    targets: [
        .binaryTarget(name: "RestGenPrebuiltTool", path: "{TOOL}.artifactbundle"),
        .plugin(name: "RestGenPrebuiltPlugin", capability: .buildTool(), dependencies: ["RestGenPrebuiltTool"]),
        .plugin(
            name: "RestGenPrebuiltCommand",
            capability: .command(
                intent: .custom(verb: "restgen-prebuilt-generate", description: "Generate Swift from restgen schemas"),
                permissions: [.writeToPackageDirectory(reason: "To write the generated sources")]),
            dependencies: ["RestGenPrebuiltTool"]),
    ]
)
"""


def main(tools: Path, package: Path) -> None:
    triples = sorted(tool.parent.name for tool in tools.glob(f"*/{TOOL}"))
    version = re.search(r'version: String = "(.+)"', (CHECKOUT / "Sources/restgen/RestGen.swift").read_text())
    if not triples or not version:
        sys.exit(f"error: {tools} has no tool, or restgen has no version")
    bundle = package / f"{TOOL}.artifactbundle"
    for folder in (bundle, package / "Plugins"):
        shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(tools, bundle)
    for triple in triples:
        (bundle / triple / TOOL).chmod(0o755)
    variants = [{"path": f"{triple}/{TOOL}", "supportedTriples": [triple]} for triple in triples]
    artifact = {"type": "executable", "version": version[1], "variants": variants}
    (bundle / "info.json").write_text(json.dumps({"schemaVersion": "1.0", "artifacts": {TOOL: artifact}}, indent=2))
    for kind in ("Plugin", "Command"):
        shutil.copytree(CHECKOUT / f"Plugins/RestGen{kind}", package / f"Plugins/RestGenPrebuilt{kind}")
    shutil.copy(CHECKOUT / "LICENSE", package)
    (package / "Package.swift").write_text(MANIFEST)
    print(f"{package} has the generator for {', '.join(triples)}")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
