"""Our Gomoku player against Pela, with c-gomoku-cli as the referee."""

import os
import random
import re
import subprocess
from pathlib import Path
from typing import Iterator

from measure import BUILD, Figure, Skip


def openings(count: int) -> str:
    """Four stones scattered about the middle; each is played from both sides."""
    chance = random.Random(1)
    middle = [f"{column}{row}" for column in "efghijk" for row in range(5, 12)]
    return "".join("".join(chance.sample(middle, 4)) + "\n" for _ in range(count))


def run(scratch: Path) -> Iterator[Figure]:
    referee, pela = os.environ.get("GOMOKU_CLI"), os.environ.get("PELA")
    if referee is None or pela is None:
        raise Skip("set GOMOKU_CLI and PELA to those programs")
    games = 40
    (scratch / "openings").write_text(openings(games // 2))
    report = subprocess.check_output([
        referee, "-each", "tc=1000/0.1", "-rule", "0", "-boardsize", "15",
        "-engine", "name=ours", f"cmd={BUILD}/tetrisbot gomocup",
        "-engine", "name=pela", f"cmd={pela}",
        "-games", str(games), "-repeat", "-openings", f"file={scratch}/openings", "type=pos",
    ], cwd=scratch, text=True, errors="replace")
    share = float(re.findall(r"Score of ours vs pela: .*\[([\d.]+)\]", report)[-1])
    endings = re.findall(r"Finished game \d+ .*\{(.*)\}", report)
    forfeits = sum("five" not in ending and "full" not in ending.lower() for ending in endings)
    yield Figure(f"score against Pela, {len(endings)} games", 100 * share, "%", at_least=65)
    yield Figure("games forfeited, by either", forfeits, "games", at_most=0)
