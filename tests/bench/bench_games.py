"""What many games cost: running, open, and paused."""

import time
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from typing import Callable

from measure import Figure, interleaved, output
from servers import LOAD, Server, request, tetrisd


def running(scratch: Path) -> Iterator[Figure]:
    with tetrisd(scratch) as daemon:
        median, high, _, share = map(float, output(LOAD, "crowd", daemon.path, 1000, 16).split())
    yield Figure("1,000 real-time games: lateness, median", median / 1e6, "ms")
    yield Figure("the same, 99th percentile", high / 1e6, "ms", at_most=2)
    yield Figure("the same, share of one core", share, "%", at_most=50)


def open_games(daemon: Server, count: int) -> Callable[[], float]:
    """Returns a trial that moves in each of the next thousand games."""
    daemon.trips(["new guideline clock=manual", "move drop drop drop"], 50, 2 * count)()
    moves = [request("move", game=1 + i * 7919 % count, moves=["cw"]) for i in range(count)]
    parts = cycle([daemon.trips(moves[at:at + 1000], 1, 1000) for at in range(0, count, 1000)])
    return lambda: next(parts)()


def standing(scratch: Path) -> Iterator[Figure]:
    with tetrisd(scratch) as small, tetrisd(scratch) as large:
        few, many = interleaved(15, open_games(small, 1000), open_games(large, 10000))
        grown = large.status("VmRSS")[0] - small.status("VmRSS")[0]
    yield Figure("10,000 open games: memory for each", grown / 9000, "KiB", at_most=16)
    yield Figure("the same, a move in each in turn", many, "us", few, "1,000 games", at_most=1.1)


def wake_ups(daemon: Server) -> int:
    time.sleep(0.5)
    before = sum(daemon.status("voluntary_ctxt_switches"))
    time.sleep(1.5)
    return sum(daemon.status("voluntary_ctxt_switches")) - before


def resting(scratch: Path) -> Iterator[Figure]:
    with tetrisd(scratch) as daemon:
        yield Figure("idle for 1.5 s", wake_ups(daemon), "wake-ups", at_most=0)
        for line in ["new guideline", "subscribe over", "pause"] * 3:
            daemon.send(line)
        yield Figure("all games paused for 1.5 s", wake_ups(daemon), "wake-ups", at_most=0)


def run(scratch: Path) -> Iterator[Figure]:
    yield from resting(scratch)
    yield from running(scratch)
    yield from standing(scratch)
