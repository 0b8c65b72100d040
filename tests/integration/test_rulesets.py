"""guideline, simple and classic against their tables."""

from rulesets import WELL, RulesetTest


class Guideline(RulesetTest):
    def test_srs_vectors(self):
        self.assert_kick_vectors("srs")

    def test_shapes_and_spawn(self):
        self.assert_shapes("O", 4, 20, ["##/##"])
        self.assert_shapes("T", 3, 20, ".#./###/... .#./.##/.#. .../###/.#. .#./##./.#.".split())
        self.assertEqual(self.move("flip")["applied"], [False])


class Simple(RulesetTest):
    rules = "simple"

    def test_board_and_helps(self):
        state = self.new()
        self.assert_has(self.call("info"), width=10, height=20, previews=1, hold=False, ghost=False)
        self.assertEqual(len(state["queue"]), 1)
        self.assert_has(self.move("hold drop"), applied=[False, True], pieces=1, score=0)

    def test_points_ignore_the_level(self):
        self.assertEqual([self.clear(lines, level=5)["score"] for lines in range(1, 5)],
                         [100, 300, 500, 800])

    def test_time_a_row(self):
        for level in range(1, 16):
            milliseconds = max(1000 - 80 * (level - 1), 80)
            start = self.new(level=level, queue="O")["piece"]["cells"][0][1]
            frames = milliseconds * 10 * 60 // 1000
            self.assertEqual(self.tick(frames - 1)["piece"]["cells"][0][1], start - 9)
            self.assertEqual(self.tick()["piece"]["cells"][0][1], start - 10)

    def test_kicks_are_sideways_and_left_first(self):
        upright = {"name": "I", "rotation": 1, "cells": [[5, y] for y in range(4)]}
        for row, left in (("......#...", 2), ("...#......", 4), ("....#.....", 5)):
            self.new(board=[row, ".........."], piece=upright)
            self.assertEqual(self.move("cw")["piece"]["cells"][0], [left, 1])
        self.new(board=["...#..#...", ".........."], piece=upright)
        self.assertEqual(self.move("cw")["applied"], [False])

    def test_a_level_for_ten_lines(self):
        self.new(board=WELL * 3, queue="III")
        self.assertEqual([self.move("cw wall_right drop")["level"] for _ in range(3)], [1, 1, 2])


class Classic(RulesetTest):
    rules = "classic"

    def test_board_and_helps(self):
        self.new()
        self.assert_has(self.call("info"), width=10, height=20, previews=3, hold=False, ghost=True)
        self.assert_has(self.move("drop"), pieces=1, score=0)

    def test_points_times_the_level(self):
        self.assertEqual([self.clear(lines, level=3)["score"] for lines in range(1, 5)],
                         [120, 300, 900, 3600])

    def test_time_a_row(self):
        for level in range(1, 12):
            self.assert_frames_a_row(max(33 - 3 * level, 3), level=level)

    def test_the_i_has_two_rotations_and_no_kick(self):
        self.assert_shapes("I", 3, 20, ["..../####/..../....", "..#./..#./..#./..#."])
        self.assertEqual(self.move("cw wall_left cw")["applied"], [True, True, False])
