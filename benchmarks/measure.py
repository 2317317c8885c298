"""What the benchmarks share: running a program under measurement, and editing a tree."""

import os
import select
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

DOCGEN = (sys.executable, "-P", "-m", "docgen")
ENVIRONMENT = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
"""An installed program is not compiled anew at each start."""
SAMPLE_SECONDS = 0.5
UNIT_SUFFIXES = (".cpp", ".cc", ".cxx", ".c", ".py")


@dataclass(frozen=True)
class Run:
    """The cost of a program and all that it started."""

    seconds: float
    megabytes: float


def measure(command: Sequence[str | Path], folder: Path, environment: dict[str, str]) -> Run:
    """Wall time, and the highest sample of the summed proportional set sizes, in which shared memory counts once."""
    peak = 0
    with tempfile.TemporaryFile("w+") as log:
        started = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, env=ENVIRONMENT | environment, stdout=log, stderr=log)
        ended = os.pidfd_open(process.pid)
        while not select.select([ended], [], [], SAMPLE_SECONDS)[0]:
            peak = max(peak, _memory(psutil.Process(process.pid)))
        seconds = time.perf_counter() - started
        os.close(ended)
        if process.wait():
            log.seek(0)
            sys.exit(f"{command[0]} failed:\n{log.read()[-2000:]}")
    return Run(seconds, peak / 1e6)


def _memory(top: psutil.Process) -> int:
    total = 0
    for process in (top, *top.children(recursive=True)):
        with suppress(psutil.Error):
            total += process.memory_full_info().pss
    return total


def megabytes_in(folder: Path) -> float:
    """The sum of the files' sizes."""
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6


def copy_tree(tree: Path, scratch: Path) -> Path:
    """A copy that may be edited."""
    ignored = shutil.ignore_patterns(".git", ".venv", ".docgen-cache")
    return shutil.copytree(tree, scratch / tree.resolve().name, True, ignored, copy_function=shutil.copyfile)


def typical_unit(tree: Path, folders: Sequence[str]) -> Path:
    """The source file of median size."""
    for suffix in UNIT_SUFFIXES:
        if units := [path for folder in folders for path in (tree / folder).rglob(f"*{suffix}")]:
            return sorted(units, key=lambda path: (path.stat().st_size, path))[len(units) // 2]
    sys.exit(f"no source file to edit in {tree}")


def edit(unit: Path, number: int) -> None:
    """Move every line down, and add a documented function."""
    if unit.suffix == ".py":
        addition = f'\n\ndef added_{number}():\n    """Added by the benchmark."""\n'
    else:
        addition = f"\n/** Added by the benchmark. */\nint added_{number}(void) {{ return {number}; }}\n"
    unit.write_bytes(b"\n" + unit.read_bytes() + addition.encode())
