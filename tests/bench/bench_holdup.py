"""The longest that one client waits for a move while another makes the daemon work hard."""

import subprocess
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Callable

from measure import Figure, interleaved
from servers import LOAD, Server, record_an_hour, request, tetrisd

FRAME = 1000 / 60


def longest_wait(daemon: Server, nuisance: Callable[[], object]) -> float:
    with subprocess.Popen([str(LOAD), "probe", str(daemon.path), "move cw game=1"], text=True,
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE) as probe:
        assert probe.stdout is not None
        probe.stdout.readline()
        nuisance()
        return float(probe.communicate()[0]) / 1e6


def nuisances(daemon: Server, hour: Path) -> dict[str, Callable[[], object]]:
    def in_new_game(line: str) -> Callable[[], object]:
        return lambda: (daemon.send("new guideline clock=manual"), daemon.send(line))

    many_moves = request("move", moves=["wall_left", "cw", "wall_right", "ccw"] * 2500)
    return {
        "nothing, for 0.1 s": lambda: time.sleep(0.1),
        "a flood of moves, 1,000 deep": daemon.trips(["move cw quiet=true"], 1000, 50000),
        "10,000 moves in a request": in_new_game(many_moves),
        "1,000,000 frames in a request": in_new_game("tick 1000000"),
        "a batch of 1,000 requests": in_new_game(f"[{','.join([request('state')] * 1000)}]"),
        "a line of 1 MiB": in_new_game(request("move", moves=" " * 1048000 + "cw")),
        "the same, with an escape": in_new_game(request("move", moves=" " * 1048000 + "\tcw")),
        "`load` of an hour of play": partial(daemon.send, request("load", path=str(hour))),
    }


def run(scratch: Path) -> Iterator[Figure]:
    with tetrisd(scratch) as daemon:
        daemon.send("new guideline clock=manual")
        record_an_hour(daemon, scratch / "hour")
        cases = nuisances(daemon, scratch / "hour")
        waits = interleaved(5, *(partial(longest_wait, daemon, case) for case in cases.values()))
    for name, wait in zip(cases, waits):
        yield Figure(name, wait, "ms", FRAME, "a frame", at_most=1)
