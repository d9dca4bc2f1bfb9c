"""Runs scenarios against the binary, modules and objects of a debug build. README.md describes a scenario.

usage: run.py BUILD_FOLDER [GLOB...]
"""

import os
import re
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

HERE: Path = Path(__file__).resolve().parent
SUPPORT: Path = HERE / "support"
SOURCES: Path = HERE.parent.parent / "Sources"
IMPORT: re.Pattern[str] = re.compile(r"^\s*(?:@\S+ |public |package |internal )*import (\w+)", re.MULTILINE)
LIMIT_SECONDS: int = 300


class Fault(Exception):
    """Why a scenario fails."""


def run(step: str, command: list[str | Path], folder: Path, environment: dict[str, str]) -> None:
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        process = subprocess.Popen(
            command,
            cwd=folder,
            env=os.environ | environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
        try:
            if process.wait(LIMIT_SECONDS) == 0:
                return
            ending = f"ended with status {process.returncode}"
        except subprocess.TimeoutExpired:
            ending = f"did not end in {LIMIT_SECONDS} s"
        finally:
            # With it goes any server that it has started.
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        output.seek(0)
        lines = output.read().splitlines()[:80]
    raise Fault("\n    ".join([f"{step} {ending}", *(line[:400] for line in lines)]))


@contextmanager
def serving(script: Path) -> Iterator[dict[str, str]]:
    """Yields the server's two origins, by the names of their variables."""
    if not script.exists():
        yield {}
        return
    command: list[str | Path] = [sys.executable, "-B", SUPPORT / "serving.py", script]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            origins = server.stdout.readline().split() if server.stdout else []
            if not origins:
                raise Fault("the server did not start")
            yield {"BASE_URL": origins[0], "OTHER_URL": origins[1]}
        finally:
            server.kill()


def imported_modules(files: Iterable[Path]) -> set[str]:
    """The package's modules that these files import, directly or not."""
    modules: set[str] = set()
    unread = list(files)
    while unread:
        for name in IMPORT.findall(unread.pop().read_text()):
            if name not in modules and (SOURCES / name).is_dir():
                modules.add(name)
                unread += (SOURCES / name).rglob("*.swift")
    return modules


def compile_command(files: list[Path], build: Path) -> list[str | Path]:
    command: list[str | Path] = ["swiftc", "-swift-version", "6", "-wmo", "-module-name", "App", "-o", "app"]
    command += ["-warnings-as-errors", "-diagnostic-style", "llvm", "-I", build / "Modules", *files]
    for module in sorted(imported_modules(files)):
        if (SOURCES / module / "module.modulemap").exists():
            command += ["-I", SOURCES / module]
        # By source, since SwiftPM leaves the object of a deleted one behind.
        command += [build / f"{module}.build" / f"{file.name}.o" for file in (SOURCES / module).rglob("*.swift")]
    return command


def play(scenario: Path, build: Path, scratch: Path) -> None:
    with serving(scenario / "server.py") as origins:
        environment = origins | {"RESTGEN": str(build / "restgen"), "SCENARIO": str(scenario)}
        step = partial(run, folder=scratch, environment=environment)
        if (scenario / "check").exists():
            step("the check", [scenario / "check"])
            return
        for schema in scenario.glob("*.yaml"):
            text = schema.read_text()
            for name, origin in origins.items():
                text = text.replace("$" + name, origin)
            (scratch / schema.name).write_text(text)
            step("restgen", [build / "restgen", "generate", schema.name, "-o", schema.stem])
        files = [*scenario.glob("*.swift"), *SUPPORT.glob("*.swift"), *scratch.rglob("*.swift")]
        step("the compiler", compile_command(files, build))
        step("the program", [scratch / "app"])


def passes(scenario: Path, build: Path) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        try:
            play(scenario, build, Path(scratch))
        except Fault as fault:
            print(f"{scenario.relative_to(HERE)}: {fault}", flush=True)
            return False
    return True


def main() -> int:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    every = {file.parent for name in ("main.swift", "check") for file in HERE.glob(f"*/*/{name}")}
    globs = sys.argv[2:] or ["*"]
    chosen = [folder for folder in sorted(every) if any(folder.relative_to(HERE).match(glob) for glob in globs)]
    with ThreadPoolExecutor(2) as pool:
        results = list(pool.map(partial(passes, build=Path(sys.argv[1]).resolve()), chosen))
    print(f"scenarios: {results.count(True)} passed, {results.count(False)} failed")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
