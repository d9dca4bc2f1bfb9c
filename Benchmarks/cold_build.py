"""Times the first debug build of Examples/Plugin, which builds the plugin's tool and the runtime, and two rebuilds.

usage: cold_build.py [ROUNDS]
"""

import re
import shutil
import sys
import tempfile
from pathlib import Path

from cost import Cost, median, run

CHECKOUT: Path = Path(__file__).resolve().parent.parent
WORK: re.Pattern[str] = re.compile(r"Generating|Compiling (?!plugin)|Emitting|Linking")
LABELS: tuple[str, ...] = ("the first debug build", "the next, which SwiftPM plans anew", "any later rebuild")


def builds() -> list[tuple[Cost, int]]:
    """The cost of each, and how many of its steps generate, compile or link."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch) / "restgen"
        shutil.copytree(CHECKOUT, copy, symlinks=True, ignore=shutil.ignore_patterns(".build", ".git"))
        results = [run(["swift", "build", "--manifest-cache", "local"], copy / "Examples/Plugin") for _ in LABELS]
    return [(cost, len(WORK.findall(output))) for cost, output in results]


def main(rounds: int) -> None:
    print("| A small app with the plugin | CPU s | Build steps |\n|---|---|---|")
    for label, turns in zip(LABELS, zip(*(builds() for _ in range(rounds)), strict=True), strict=True):
        costs, steps = zip(*turns, strict=True)
        print(f"| {label} | {median(costs).seconds:.1f} | {max(steps)} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 3)
