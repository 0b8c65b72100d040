"""nes and gameboy against their tables."""

import collections

from rulesets import I_IN_WELL, RulesetTest, bottom_of, left_of

SHARED_SHAPES = {
    "T": ".../###/.#. .#./##./.#. .#./###/... .#./.##/.#.",
    "J": ".../###/..# .#./.#./##. #../###/... .##/.#./.#.",
    "L": ".../###/#.. ##./.#./.#. ..#/###/... .#./.#./.##",
}
ALWAYS_A_WELL = """on_spawn = function()
    return { piece = "I", rotation = 1, x = 9 - %d, y = 0, board = "#########./#########." }
end, delays = remove, on_delay = remove"""


class NintendoTest(RulesetTest):
    def lines_at_rises(self, start, column):
        """Clears two lines a piece; `column` is where the upright I stands in its box."""
        self.variant(ALWAYS_A_WELL % column, level=start)
        rises = []
        while len(rises) < 2:
            state = self.move("lock")
            if state["level"] > start + len(rises):
                rises.append(state)
        return rises

    def assert_bare(self, height, frame_rate):
        self.assertEqual(len(self.new()["queue"]), 1)
        self.assert_has(self.call("info"), height=height, frame_rate=frame_rate, ghost=False)
        self.assertEqual(self.move("hold drop flip")["applied"], [False] * 3)

    def assert_points(self):
        self.assertEqual([self.clear(lines, level=9)["score"] for lines in range(1, 5)],
                         [400, 1000, 3000, 12000])
        rich = self.tweaked("on_start = function() return { points = 999990 } end")
        self.assertEqual(self.clear(1, rules=rich)["score"], 999999)


class Register:
    """The console's way: one bit at a time."""

    def __init__(self, steps):
        self.bits, self.draws, self.previous = 0x8988, 0, None
        self.step(steps)

    def step(self, steps):
        for _ in range(steps):
            self.bits = self.bits >> 1 | ((self.bits >> 1 ^ self.bits >> 9) & 1) << 15

    def draw(self):
        self.draws += 1
        index = ((self.bits >> 8) + self.draws) % 8
        if index in (7, self.previous):
            self.step(1)
            last = 0 if self.previous is None else (2, 7, 8, 10, 11, 14, 18)[self.previous]
            index = ((self.bits >> 8) % 8 + last) % 7
        self.previous = index
        return "TJZOSLI"[index]


class Nes(NintendoTest):
    rules = "nes"

    def test_board_and_points(self):
        self.assert_bare(20, 60.0988)
        self.assert_points()

    def test_shapes_and_spawn(self):
        self.assert_shapes("I", 3, 21, ["..../..../####/....", "..#./..#./..#./..#."])
        self.assert_shapes("O", 4, 19, ["##/##"])
        for name, pictures in {**SHARED_SHAPES, "S": ".../.##/##. .#./.##/..#",
                               "Z": ".../##./.## ..#/.##/.#."}.items():
            self.assert_shapes(name, 4, 20, pictures.split())
        self.assertEqual(self.move("cw wall_left cw")["applied"], [True, True, False])

    def test_gravity(self):
        frames = [48, 43, 38, 33, 28, 23, 18, 13, 8, 6] + [5] * 3 + [4] * 3 + [3] * 3
        for level, expected in enumerate(frames + [2] * 10 + [1] * 2):
            self.assert_frames_a_row(expected, level=level)

    def test_the_first_piece_waits(self):
        start = bottom_of(self.new(level=29))
        self.assertEqual(self.frames_until(lambda state: bottom_of(state) < start), 97)

    def test_das_and_wall_charge(self):
        self.new(queue="O")
        self.move("press:left")
        self.assertEqual(self.shift_frames(30), [16, 22, 28])
        self.new(queue="O", board=["...#......"] + [".........."] * 19)
        self.move("press:left down")
        self.assertEqual(self.shift_frames(8), [1, 7])

    def test_down_stops_shifts_and_pays_for_the_unbroken_drop(self):
        self.new(queue="OO")
        self.move("press:down")
        self.tick(10)
        self.assertEqual(self.move("press:left")["applied"], [False])
        self.move("release:left release:down press:down")
        self.assertEqual(self.frames_until(lambda state: state["pieces"]), 2 * 12)
        self.assertEqual(self.call("state")["score"], 12)
        self.next_piece()
        self.assertEqual(bottom_of(self.tick(47)), 18)

    def test_entry_delay_by_height(self):
        for pivot, delay in zip(range(1, 20), [10] + [12] * 4 + [14] * 4 + [16] * 4 + [18] * 6):
            self.new(queue="T", board=["#........."] * (pivot - 1),
                     piece={"name": "O", "cells": [[x, pivot - y] for x in (0, 1) for y in (0, 1)]})
            self.move("lock")
            self.assertEqual(self.next_piece(), delay, pivot)

    def test_clear_delay_keeps_to_every_fourth_frame(self):
        for frame, delay in ((4, 20), (5, 19), (6, 18), (7, 17)):
            self.new(board=["#########."], piece=I_IN_WELL)
            self.tick(frame)
            self.move("lock")
            self.assertEqual(self.next_piece(), 10 + delay)

    def test_first_rise_is_paid_at_the_new_level(self):
        for start, lines in {0: 10, 8: 90, 9: 100, 15: 100, 16: 110, 18: 130, 19: 140}.items():
            first, second = self.lines_at_rises(start, 2)
            self.assertEqual((first["lines"], second["lines"]), (lines, lines + 10))
            self.assertEqual(first["last"]["points"], 100 * (start + 2))

    def test_only_locking_in_overlap_ends_the_game(self):
        board = ["....#....."] + [".........."] * 18
        self.assert_has(self.new(queue="OO", board=board), status="playing")
        self.assert_has(self.move("down"), status="over", reason="top_out")
        self.new(queue="OO", board=board)
        self.assert_has(self.move("right floor down"), status="playing", pieces=1)

    def test_every_seat_of_a_match_gets_the_same_pieces(self):
        self.variant("on_lock = function() return { board = {} } end", players=2, mode="zen")
        dealt = [[self.call("place", index=0, seat=seat)["last"]["piece"] for _ in range(30)]
                 for seat in (0, 1)]
        self.assertEqual(dealt[0], dealt[1])
        self.assertGreater(len(set(dealt[0])), 4)

    def test_a_variants_lines_a_level_count_for_the_first_rise_too(self):
        quick = self.tweaked("levels = { lines = 1 }")
        self.assertEqual(self.clear(1, rules=quick)["level"], 1)

    def test_the_register_steps_every_frame(self):
        self.assertEqual([Register(n).bits for n in range(1, 5)], [0x44C4, 0x2262, 0x1131, 0x0898])
        for seed in (0, 1, 32766, 32767, 2**63 + 5, 2**64 - 1):
            register = Register(seed % 32767)
            state = self.variant("on_lock = function() return { board = {} } end",
                                 seed=str(seed), mode="zen")
            self.assertEqual(state["piece"]["name"] + state["queue"],
                             register.draw() + register.draw())
            for wait in range(1, 40):
                self.tick(wait * wait)
                self.move("floor lock")
                register.step(wait * wait + self.next_piece())
                self.assertEqual(self.call("state")["queue"], register.draw())

    def test_a_variant_with_other_pieces_is_dealt_them(self):
        state = self.variant('pieces = replace { A = { shape = "#" } }')
        self.assertEqual(state["queue"], "A")


class GameBoy(NintendoTest):
    rules = "gameboy"

    def test_board_and_points(self):
        self.assert_bare(18, 59.73)
        self.assert_points()

    def test_shapes_and_spawn(self):
        self.assert_shapes("I", 3, 18, ["..../..../####/....", ".#../.#../.#../.#.."])
        self.assert_shapes("O", 4, 16, ["##/##"])
        for name, pictures in {**SHARED_SHAPES, "S": ".../.##/##. #../##./.#.",
                               "Z": ".../##./.## .#./##./#.."}.items():
            self.assert_shapes(name, 3, 17, pictures.split())

    def test_gravity(self):
        frames = [53, 49, 45, 41, 37, 33, 28, 22, 17, 11, 10, 9, 8, 7, 6, 6, 5, 5, 4, 4, 3]
        for level, expected in enumerate(frames):
            self.assert_frames_a_row(expected, level=level)
            self.assert_frames_a_row(frames[min(level + 10, 20)], level=level, mode="heart")

    def test_keys(self):
        self.new(queue="O")
        self.assertEqual(left_of(self.move("press:left")), 3)
        self.assertEqual(self.shift_frames(45), [23, 32, 41])
        self.move("press:down")
        self.assertEqual(self.tick(9)["score"], 4)

    def test_delays(self):
        for lines, delay in ((0, 2), (1, 93)):
            self.clear(lines)
            self.assertEqual(self.next_piece(), delay)

    def test_a_rise_is_paid_at_the_old_level(self):
        first, second = self.lines_at_rises(12, 1)
        self.assertEqual((first["lines"], second["lines"]), (130, 140))
        self.assertEqual(first["last"]["points"], 1300)

    def test_the_top_two_rows_never_clear(self):
        self.new(queue="O", board=["####..####"] * 2 + ["....##...."] * 15)
        self.assertEqual(self.move("lock")["lines"], 1)

    def test_the_second_lock_at_the_spawn_ends_the_game(self):
        self.new(queue="OO", board=["....##...."] * 15)
        self.assert_has(self.move("lock"), status="playing")
        self.next_piece()
        self.assert_has(self.move("lock"), status="over", reason="top_out")

    def test_a_rejected_piece_comes_only_on_the_third_draw(self):
        numbers = ["LJIOZST".index(name) for name in self.deal(3000)]
        seen = expected = 0
        for older, newer, drawn in zip(numbers, numbers[1:], numbers[2:]):
            rejected = [n for n in range(7) if older | newer | n == older]
            seen += drawn in rejected
            expected += (len(rejected) / 7) ** 3
        self.assertAlmostEqual(seen, expected, delta=4 * expected ** 0.5)
        self.assertEqual(collections.Counter(numbers).most_common()[-1][0], 0)
