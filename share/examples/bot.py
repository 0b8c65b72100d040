#!/usr/bin/env python3
"""Plays one game, judging each placement by Pierre Dellacherie's six features.

Arguments are those of `tetrisctl new`, as in: bot.py nes seed=7
"""

import json
import socket
import subprocess
import sys
from typing import Any

MOST_PIECES = 1000


def ctl(*words: str) -> str:
    done = subprocess.run(["tetrisctl", *words], stdout=subprocess.PIPE, text=True)
    if done.returncode != 0:
        sys.exit(done.returncode)
    return done.stdout.strip()


def changes(line: str) -> int:
    return line.count("#.") + line.count(".#")


def merit(state: Any, placement: Any) -> float:
    width, cells = state["width"], placement["cells"]
    grid = [["." if mark == "." else "#" for mark in row] for row in reversed(state["board"])]
    grid += [["."] * width for _ in range(len(grid), max(state["height"], cells[-1][1] + 1))]
    for x, y in cells:
        grid[y][x] = "#"
    eroded = placement["lines"] * sum("." not in grid[y] for _, y in cells)
    rows = ["#" + "".join(row) + "#" for row in grid if "." in row]
    rows += ["#" + "." * width + "#"] * (len(grid) + 1 - len(rows))
    columns = ["#" + "".join(row[x + 1] for row in rows) for x in range(width)]
    holes = sum(column.rstrip(".").count(".") for column in columns)
    wells = 0
    for x in range(width):
        depth = 0
        for row in rows:
            depth = depth + 1 if row[x:x + 3] == "#.#" else 0
            wells += depth
    height = (cells[0][1] + cells[-1][1]) / 2
    return float(eroded - height - sum(map(changes, rows + columns)) - 4 * holes - wells)


def main() -> None:
    game = int(ctl("new", "clock=manual", *sys.argv[1:]))  # which starts the daemon if need be
    with socket.socket(socket.AF_UNIX) as daemon:
        daemon.connect(ctl("socket"))
        stream = daemon.makefile("rw", encoding="utf-8")

        def call(method: str, **params: Any) -> Any:
            request = {"id": 1, "method": method, "params": {"game": game, **params}}
            print(json.dumps(request), file=stream, flush=True)
            reply = json.loads(stream.readline())
            return reply["result"] if "result" in reply else sys.exit(reply["error"]["message"])

        state = call("state")
        while state["status"] == "playing" and state["pieces"] < MOST_PIECES:
            merits = [merit(state, each) for each in call("placements")["placements"]]
            state = call("place", index=merits.index(max(merits))) if merits else call("tick")
        print("{pieces} pieces, {lines} lines, {score} points".format(**state))
        print("Watch it with: tetris --replay", call("close")["replay"])


if __name__ == "__main__":
    main()
