"""Runs the benchmarks named, or all, and prints a table for each in the form of README.md."""

import importlib
import os
import sys
import tempfile
import time
from pathlib import Path

from measure import Figure, Skip


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def row(figure: Figure) -> str:
    judged, unit, baseline, ratio = figure.value, figure.unit, "", ""
    if figure.baseline is not None:
        judged, unit = figure.value / figure.baseline, "x"
        baseline = f"{figure.against} {number(figure.baseline)}"
        ratio = f"{number(judged)} x"
    target, met = "", True
    if figure.at_most is not None:
        target, met = f"at most {number(figure.at_most)} {unit}", judged <= figure.at_most
    elif figure.at_least is not None:
        target, met = f"at least {number(figure.at_least)} {unit}", judged >= figure.at_least
    result = "" if not target else "met" if met else "**missed**"
    cells = [figure.work, f"{number(figure.value)} {figure.unit}", baseline, ratio, target, result]
    return f"| {' | '.join(cells)} |"


def keep_to(scratch: Path) -> None:
    """Nothing that a benchmark starts may find the user's own daemon, rules or games."""
    for name in list(os.environ):
        if name.startswith(("XDG_", "TETRISD_")) and name != "TETRISD_BUILDDIR":
            del os.environ[name]
    os.environ.update(HOME=str(scratch), TETRISD_SOCKET=str(scratch / "socket"))


def run_benchmark(name: str) -> None:
    start = time.monotonic()
    print(f"## {name}\n")
    print("| Work | Figure | Baseline | Ratio | Target | Result |\n" + "|---" * 6 + "|")
    with tempfile.TemporaryDirectory(prefix="tetrisd-bench-") as scratch:
        keep_to(Path(scratch))
        try:
            for figure in importlib.import_module(f"bench_{name}").run(Path(scratch)):
                print(row(figure), flush=True)
        except Skip as reason:
            print(f"\nSkipped: {reason}.")
    print(f"\n({time.monotonic() - start:.0f} s)\n", flush=True)


def main() -> None:
    files = sorted(Path(__file__).parent.glob("bench_*.py"))
    known = [file.stem.removeprefix("bench_") for file in files]
    for name in sys.argv[1:]:
        if name not in known:
            sys.exit(f"there is no benchmark \"{name}\"; expected one of: {', '.join(known)}")
    for name in sys.argv[1:] or known:
        run_benchmark(name)


if __name__ == "__main__":
    main()
