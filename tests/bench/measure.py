"""What a benchmark is made of. Each bench_NAME.py has `run(scratch)`, which yields Figures."""

import os
import resource
import shutil
import statistics
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Optional

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("TETRISD_BUILDDIR", SOURCE))


class Skip(Exception):
    """Says what the benchmark lacks on this machine."""


@dataclass
class Figure:
    """A row of the table. A target bounds value / baseline, or without a baseline the value."""

    work: str
    value: float
    unit: str
    baseline: Optional[float] = None
    against: str = ""
    at_most: Optional[float] = None
    at_least: Optional[float] = None


def peer(name: str) -> str:
    """The path of another project's program, without which the benchmark is skipped."""
    path = shutil.which(name)
    if path is None:
        raise Skip(f"{name} is not on PATH")
    return path


def named_peer(variable: str) -> Optional[str]:
    """The program that an environment variable names, if it is set."""
    return peer(os.environ[variable]) if os.environ.get(variable) else None


def output(*command: object) -> str:
    return subprocess.check_output([str(word) for word in command], text=True)


def seconds(*command: object) -> float:
    start = time.perf_counter()
    output(*command)
    return time.perf_counter() - start


def children_seconds() -> float:
    """The processor time of all the programs that have been run and waited for."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def interleaved(rounds: int, *trials: Callable[[], float]) -> list[float]:
    """Each trial's median. They take turns, so that a busy spell falls on all alike."""
    results = [[trial() for trial in trials] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*results)]
