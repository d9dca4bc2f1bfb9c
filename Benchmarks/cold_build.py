"""Times the first debug build of Examples/Plugin, which builds the plugin's tool and the runtime, and a rebuild.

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


def build_twice() -> tuple[Cost, Cost, int]:
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch) / "restgen"
        shutil.copytree(CHECKOUT, copy, symlinks=True, ignore=shutil.ignore_patterns(".build", ".git"))
        app = copy / "Examples/Plugin"
        command = ["swift", "build", "--manifest-cache", "local"]
        cold, _ = run(command, app)
        again, output = run(command, app)
    return cold, again, len(WORK.findall(output))


def main(rounds: int) -> None:
    colds, rebuilds, steps = zip(*(build_twice() for _ in range(rounds)), strict=True)
    print("| A small app with the plugin | CPU s |\n|---|---|")
    print(f"| the first debug build | {median(colds).seconds:.1f} |")
    print(f"| a rebuild, which runs {max(steps)} build steps | {median(rebuilds).seconds:.1f} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 3)
