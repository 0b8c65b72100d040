"""A Tetris Bot Protocol bot with a quirk: `tbp_bot.py QUIRK LOG`.

The moves are those of `tetrisbot tbp`. Every message that it receives is appended to LOG.
"""

import json
import os
import signal
import subprocess
import sys
import time
from typing import Any

Message = dict[str, Any]
IN_THE_AIR = {"orientation": "north", "x": 4, "y": 12}


def say(message: Message) -> None:
    print(json.dumps(message), flush=True)


def misbehave(quirk: str) -> None:
    if quirk == "hang":
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        time.sleep(600)
    elif quirk == "crash":
        os.kill(os.getpid(), signal.SIGKILL)
    elif quirk == "exit":
        os._exit(7)
    while quirk in ("flood", "long"):
        print("x" * 999, end="\n" if quirk == "flood" else "")


def distort(quirk: str, moves: list[Message], asked: int) -> list[Any]:
    floating = {"location": {**moves[0]["location"], **IN_THE_AIR}, "spin": "none"}
    if quirk == "mute" or (quirk == "slow" and asked % 3 != 0):
        return []
    if quirk == "unreachable":
        return [floating]
    if quirk == "second":
        return [floating, 5, {"location": {"type": "N", "x": 1 << 40}}, *moves]
    return [{**moves[0], "spin": "full"}] if quirk == "sloppy" else moves


def main(quirk: str, log_path: str) -> None:
    brain = subprocess.Popen(["tetrisbot", "tbp", "--time", "1"], text=True, bufsize=1,
                             stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    subprocess.Popen(["sleep", "600"], stdout=subprocess.DEVNULL)  # must not outlive us
    assert brain.stdin and brain.stdout
    if quirk == "sloppy":
        print('a banner\r\n\n{"type":"news"}')
    say({**json.loads(brain.stdout.readline()), "name": quirk, "features": None})
    asked = 0
    for line in sys.stdin:
        with open(log_path, "a") as log:
            log.write(line)
        kind = json.loads(line)["type"]
        if kind == "quit":
            return
        brain.stdin.write(line)
        if kind == "rules":
            ready = json.loads(brain.stdout.readline())
            say({"type": "error", "reason": "unsupported_rules"} if quirk == "picky" else ready)
        elif kind == "suggest":
            asked += 1
            moves = json.loads(brain.stdout.readline())["moves"]
            misbehave(quirk)
            say({"type": "suggestion", "moves": distort(quirk, moves, asked), "run_id": 1})


if __name__ == "__main__":
    main(*sys.argv[1:])
