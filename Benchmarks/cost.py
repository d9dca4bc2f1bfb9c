"""What a command costs, with every process that it waits for."""

import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Cost:
    seconds: float
    mebibytes: float


class CommandFailed(Exception):
    """Its text is the command and the end of what it printed."""


def run(command: Sequence[str | Path], folder: Path) -> tuple[Cost, str]:
    """Its CPU time and peak memory, and all that it printed."""
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        log.seek(0)
        output = log.read().decode(errors="replace")
    if process.returncode != 0:
        raise CommandFailed(f"{' '.join(map(str, command))[:200]} failed:\n{output[-2000:]}")
    peak = usage.ru_maxrss / (1 << (20 if sys.platform == "darwin" else 10))
    return Cost(usage.ru_utime + usage.ru_stime, peak), output


def cost(command: Sequence[str | Path]) -> Cost:
    """Of one run in an empty folder, so that every file is written."""
    with tempfile.TemporaryDirectory() as folder:
        return run(command, Path(folder))[0]


def median(costs: Sequence[Cost]) -> Cost:
    return Cost(statistics.median(c.seconds for c in costs), statistics.median(c.mebibytes for c in costs))
