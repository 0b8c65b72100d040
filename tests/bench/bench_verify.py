"""`tetrisctl verify` on an hour of play, from its start to its exit."""

from collections.abc import Iterator
from pathlib import Path

from measure import BUILD, Figure, interleaved, seconds
from servers import record_an_hour, request, tetrisd


def run(scratch: Path) -> Iterator[Figure]:
    with tetrisd(scratch) as daemon:
        record_an_hour(daemon, scratch / "hour")
        daemon.send("new guideline clock=manual")
        daemon.send(request("save", path=str(scratch / "empty")))
    hour, empty = interleaved(9, lambda: seconds(BUILD / "tetrisctl", "verify", scratch / "hour"),
                              lambda: seconds(BUILD / "tetrisctl", "verify", scratch / "empty"))
    yield Figure("an hour of play", hour * 1000, "ms", at_most=100)
    yield Figure("a game with no moves", empty * 1000, "ms")
