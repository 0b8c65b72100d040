#!/usr/bin/env python3
"""Prints a line whenever a game's figures change, for i3blocks, polybar, waybar and the like."""

import json
import subprocess

FORMAT = "{rules}: {score} points, {lines} lines, level {level} ({status})"


def main() -> None:
    command = ["tetrisctl", "--json", "subscribe", "state", "all=true"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as feed:
        shown = None
        for line in feed.stdout or ():
            state = json.loads(line).get("params", {})  # the first line is the reply, with none
            text = FORMAT.format(**state) if state.get("kind") == "tetris" else "no game"
            if text != shown:
                print(text, flush=True)
            shown = text


if __name__ == "__main__":
    main()
