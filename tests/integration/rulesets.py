"""What the tests of the shipped rule sets have in common."""

import json

from harness import SOURCE, DaemonTest

ORIENTATIONS = "0R2L"
WELL = ["#########."] * 4
I_IN_WELL = {"name": "I", "rotation": 1, "cells": [[9, y] for y in range(4)]}


def cells_of(picture, left, top):
    """The cells of a picture whose top left corner is at (left, top), in the protocol's order."""
    return [[left + x, top - y] for y, row in reversed(list(enumerate(picture.split("/"))))
            for x, mark in enumerate(row) if mark == "#"]


def left_of(state):
    return min(x for x, _ in state["piece"]["cells"])


def bottom_of(state):
    return state["piece"]["cells"][0][1]


class RulesetTest(DaemonTest):
    rules = "guideline"

    def new(self, **params):
        """Closes the game before, so that a test may go through any number of them."""
        for game in self.call("games")["games"]:
            self.call("close", game=game["game"])
        return super().new(**{"rules": self.rules, **params})

    def tweaked(self, keys):
        """The path of a rule file that lays these keys over the rule set."""
        return str(self.write("variant.lua", f'return {{ extends = "{self.rules}", {keys} }}'))

    def variant(self, keys, **params):
        return self.new(rules=self.tweaked(keys), **params)

    def tick(self, frames=1):
        return self.call("tick", frames=frames)

    def frames_until(self, condition):
        for frames in range(1, 2000):
            if condition(self.tick()):
                return frames
        self.fail("it never happened")

    def tick_to(self, frame):
        state = self.call("state")
        while state["frame"] < frame and state["status"] == "playing":
            state = self.tick(min(frame - state["frame"], 3600))
        return state

    def next_piece(self):
        """Runs out the delay after a lock, and returns how long it was."""
        return self.frames_until(lambda state: state["piece"])

    def deal(self, count, **params):
        """The first pieces of a game whose stack vanishes."""
        state = self.variant("""on_lock = function() return { board = {} } end,
                                delays = remove, on_delay = remove, hard_drop = true""", **params)
        names = ""
        for _ in range(count):
            names += state["piece"]["name"]
            state = self.move("drop")
        return names

    def shift_frames(self, frames):
        """Which of the coming frames shift the piece."""
        lefts = [left_of(self.call("state"))] + [left_of(self.tick()) for _ in range(frames)]
        return [frame for frame in range(1, frames + 1) if lefts[frame] != lefts[frame - 1]]

    def clear(self, lines, rest=("#.........",), **params):
        """A new game whose upright I clears that many lines and leaves the rest."""
        self.new(board=[*rest, *WELL[:lines]], piece=I_IN_WELL, **params)
        return self.move("lock")

    def assert_frames_a_row(self, frames, **params):
        """Measures between two falls, so that a wait before the first does not count."""
        start = bottom_of(self.new(**params))
        self.frames_until(lambda state: bottom_of(state) < start)
        if frames > 1:
            self.assertEqual(bottom_of(self.tick(frames - 1)), start - 1, params)
        self.assertEqual(bottom_of(self.tick()), start - 2, params)

    def assert_shapes(self, name, left, top, pictures):
        """The piece spawns with its box there, and turns through the pictures."""
        self.assertEqual(self.new(queue=name)["piece"]["cells"], cells_of(pictures[0], left, top))
        self.move("down down down")
        for turn in range(1, 5):
            self.assertEqual(self.move("cw")["piece"]["cells"],
                             cells_of(pictures[turn % len(pictures)], left, top - 3), name)

    def assert_kick_vectors(self, system, **params):
        cases = json.loads((SOURCE / "tests/vectors/kicks.json").read_text())["cases"]
        cases = [case for case in cases if case["system"] == system]
        self.assertGreater(len(cases), 50)
        for case in cases:
            with self.subTest(case["id"]):
                self.assert_kick(case, **params)

    def assert_kick(self, case, **params):
        self.new(**params, board=case["board"], piece={
            "name": case["piece"], "cells": case["before"],
            "rotation": ORIENTATIONS.index(case["orientation"])})
        state = self.move(case["action"].replace("180", "flip"))
        self.assertEqual(state["applied"], [case["after"] is not None])
        self.assertEqual(state["piece"]["cells"], case["after"] or case["before"])
        if case["after"] is None:
            return
        self.assertEqual(ORIENTATIONS[state["piece"]["rotation"]], case["orientation_after"])
        if "spin" in case and state["ghost"] == case["after"]:
            last = self.move("lock")["last"]
            self.assertEqual(last["spin"], case["spin"])
            self.assertEqual(last["lines"], case.get("lines", last["lines"]))
