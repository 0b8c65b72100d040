"""How well tetrisbot plays: alone, and against the TBP bot that $COLD_CLEAR names."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from measure import BUILD, Figure, Skip, output
from servers import tetrisd


def tetrisbot(scratch: Path, *arguments: object) -> Any:
    with tetrisd(scratch) as daemon:
        return json.loads(output(BUILD / "tetrisbot", *arguments, "--mode", "zen", "--seed", 1,
                                 "--json", "--socket", daemon.path))


def run(scratch: Path) -> Iterator[Figure]:
    pieces = int(os.environ.get("BOT_PIECES", 10000))
    alone = tetrisbot(scratch, "play", "guideline", "--time", 20, "--pieces", pieces)
    yield Figure("alone, without topping out", alone["pieces"], "pieces", at_least=pieces)
    yield Figure("the same, attack a piece", alone["attack_per_piece"], "rows", at_least=0.5)

    if "COLD_CLEAR" not in os.environ:
        raise Skip("COLD_CLEAR is not set to the command of Cold Clear 2")
    games = int(os.environ.get("BOT_GAMES", 60))
    ours, theirs = tetrisbot(scratch, "match", "--time", 50, "--games", games, "builtin",
                             os.environ["COLD_CLEAR"])["bots"]
    yield Figure(f"wins in {games} games against Cold Clear 2", 100 * ours["wins"] / games, "%",
                 at_least=100 / 3)
    yield Figure("the same, won by its forfeit", theirs["forfeits"], "games")
    yield Figure("the same, attack a piece", ours["attack_per_piece"], "rows",
                 theirs["attack_per_piece"] or None, "Cold Clear 2")
