"""tgm against its tables."""

from rulesets import I_IN_WELL, WELL, RulesetTest, bottom_of, cells_of

GRAVITY = dict(zip(
    (0, 30, 35, 40, 50, 60, 70, 80, 90, 100, 120, 140, 160, 170, 200,
     220, 230, 233, 236, 239, 243, 247, 251, 300, 330, 360, 400, 420, 450, 500),
    (4, 6, 8, 10, 12, 16, 32, 48, 64, 80, 96, 112, 128, 144, 4,
     32, 64, 96, 128, 160, 192, 224, 256, 512, 768, 1024, 1280, 1024, 768, 5120)))
GRADES = dict(zip(
    (0, 400, 800, 1400, 2000, 3500, 5500, 8000, 12000,
     16000, 22000, 30000, 40000, 52000, 66000, 82000, 100000, 120000),
    "9 8 7 6 5 4 3 2 1 S1 S2 S3 S4 S5 S6 S7 S8 S9".split()))
SHAPES = {
    "I": "..../####/..../.... ..#./..#./..#./..#.",
    "T": ".../###/.#. .#./##./.#. .../.#./### .#./.##/.#.",
    "S": ".../.##/##. #../##./.#.",
    "Z": ".../##./.## ..#/.##/.#.",
    "J": ".../###/..# .#./.#./##. .../#../### .##/.#./.#.",
    "L": ".../###/#.. ##./.#./.#. .../..#/### .#./.#./.##",
}


class Tgm(RulesetTest):
    rules = "tgm"

    def starting_with(self, effects):
        return self.tweaked(f"on_start = function() return {{ {effects} }} end")

    def test_shapes_and_spawn(self):
        self.assert_shapes("O", 4, 19, ["##/##"])
        for name, pictures in SHAPES.items():
            self.assert_shapes(name, 3, 20, pictures.split())
        self.assertEqual(self.move("hold drop")["applied"], [False, False])

    def kick(self, name, move, *rows):
        """How far a flat piece, boxed in columns 3 to 5 of these rows, is kicked; or None."""
        pictures = SHAPES[name].split()
        self.new(board=[f"..{row}..." for row in rows],
                 piece={"name": name, "rotation": 0, "cells": cells_of(pictures[0], 3, 2)})
        state = self.move(move)
        turned = pictures[1 if move == "cw" else -1]
        return next((dx for dx in (0, 1, -1)
                     if state["piece"]["cells"] == cells_of(turned, 3 + dx, 2)), None)

    def test_kicks_and_the_centre_column(self):
        self.assertEqual(self.kick("L", "cw", ".#...", ".....", "....."), 1)
        self.assertEqual(self.kick("J", "ccw", "...#.", ".....", "....."), -1)
        self.assertEqual(self.kick("Z", "cw", "...#.", ".....", "....."), 1)
        self.assertIsNone(self.kick("T", "cw", "..#..", ".....", "....."))
        self.assertIsNone(self.kick("L", "cw", ".....", ".....", "..#.."))
        self.assertEqual(self.kick("L", "cw", ".#...", ".....", "..#.."), 1)
        self.assertIsNone(self.kick("J", "cw", "..#..", ".....", ".#..."))
        self.new(queue="I")
        self.assertEqual(self.move("cw wall_right cw")["applied"], [True, True, False])

    def test_gravity(self):
        for level in {*GRAVITY, *(level - 1 for level in GRAVITY if level)}:
            pull = GRAVITY[max(start for start in GRAVITY if start <= level)]
            self.new(level=level, queue="O")
            frames = max(17 * 256 // pull, 1)
            self.assertEqual(bottom_of(self.tick(frames)), max(18 - frames * pull // 256, 0), level)

    def test_initial_turn_and_gravity_on_the_spawn_frame(self):
        self.new(level=500, queue="OT")
        self.move("wall_left floor lock press:cw")
        self.next_piece()
        self.assertEqual(self.call("state")["piece"]["cells"], cells_of(".#./##./.#.", 3, 2))

    def test_delays(self):
        for lines, delay in ((0, 30), (1, 71)):
            self.clear(lines)
            self.assertEqual(self.next_piece(), delay)
        self.new(queue="O")
        self.move("floor press:left")
        self.assertEqual(self.shift_frames(20), [15, 16, 17])
        self.assertEqual(self.frames_until(lambda state: state["pieces"]), 10)

    def test_only_clears_pass_the_level_stops(self):
        for start, lines, level in ((0, 0, 1), (98, 0, 99), (99, 0, 99), (99, 1, 101),
                                    (899, 0, 899), (997, 0, 998), (998, 0, 998)):
            self.clear(lines, rules=self.starting_with(f"level = {start}"))
            self.next_piece()
            state = self.call("state")
            self.assertEqual((state["level"], bool(state["ghost"])), (level, level < 100))
        self.assert_has(self.clear(4, rules=self.starting_with("level = 998")),
                        level=999, reason="goal")

    def test_score(self):
        self.assertEqual([self.clear(lines, level=100)["score"] for lines in range(5)],
                         [0, 26, 26 * 2 * 3, 26 * 3 * 5, 26 * 4 * 7])
        self.assertEqual(self.clear(4, rest=(), level=100)["score"], 26 * 4 * 7 * 4)
        self.new(board=["#........."] + WELL * 2, piece=I_IN_WELL, queue="I")
        self.assertEqual(self.move("lock")["score"], 1 * 4 * 7)
        self.next_piece()
        self.assertEqual(self.move("cw wall_right floor lock")["last"]["points"], (3 + 17) * 4 * 13)

    def test_grades(self):
        for score in {*GRADES, *(score - 1 for score in GRADES if score)}:
            self.assertEqual(self.new(rules=self.starting_with(f"points = {score}"))["grade"],
                             GRADES[max(start for start in GRADES if start <= score)])

    def final_grade(self, scores, frames):
        """Reaches 300, 500 and 999, each by a single, with these scores and at these frames."""
        self.variant(f"""levels = {{ gravity = false }}, lock = {{ when = "never" }},
            on_spawn = function(event)
                local level = ({{ 299, 499, 998 }})[event.pieces + 1]
                local score = ({{ {", ".join(map(str, scores))} }})[event.pieces + 1]
                return {{ level = level, points = score - event.score - (level + 4) // 4,
                          piece = "I", rotation = 1, x = 7, y = 0, board = "#########." }}
            end""")
        for frame in frames:
            self.tick_to(frame)
            state = self.move("lock")
        self.assertEqual(state["reason"], "goal")
        return state["grade"]

    def test_grand_master_needs_every_score_and_time(self):
        scores, frames = [12000, 40000, 126000], [15300, 27000, 48600]
        self.assertEqual(self.final_grade(scores, frames), "GM")
        for miss in range(3):
            short = [score - (i == miss) for i, score in enumerate(scores)]
            late = [frame + (i == miss) for i, frame in enumerate(frames)]
            self.assertEqual(self.final_grade(short, frames), "S9")
            self.assertEqual(self.final_grade(scores, late), "S9")

    def test_randomizer(self):
        self.assertEqual({self.new(seed=seed)["piece"]["name"] for seed in range(40)}, set("IJLT"))
        names = "ZZZZ" + self.deal(900)
        histories = [(set(names[i - 4:i]), names[i]) for i in range(5, len(names))]
        expected = sum((len(history) / 7) ** 4 for history, _ in histories)
        self.assertAlmostEqual(sum(name in history for history, name in histories), expected,
                               delta=3 * expected ** 0.5)
