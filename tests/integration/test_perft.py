"""tetrisbot perft against counts on which three other generators agree."""

import json

from harness import SOURCE, ScratchTest

POSITIONS = json.loads((SOURCE / "tests/vectors/perft.json").read_text())["positions"]
EMPTY = ".........."


class Perft(ScratchTest):
    def perft(self, *arguments, **options):
        return self.run_program("tetrisbot", "perft", *arguments, **options)

    def expect_counts(self, key, *arguments, **options):
        for position in POSITIONS:
            board = "/".join(position["rows"]) or EMPTY
            with self.subTest(position["name"]):
                counts = [self.perft("--board", board, "--queue", position["queue"], depth + 1,
                                     *arguments, **options).stdout
                          for depth in range(len(position[key]))]
                self.assertEqual(counts, [f"{count}\n" for count in position[key]])

    def test_every_position(self):
        self.expect_counts("counts_spawn_y20")

    def test_every_position_on_the_portable_path(self):
        portable = {"TETRISD_PORTABLE": "1"}
        self.assertIn("portable", self.perft("--time", "--queue", "T", 1, env=portable).stdout)
        self.expect_counts("counts_spawn_y20", env=portable)

    def test_every_position_from_a_row_lower(self):
        self.write_rules("low", 'return { extends = "guideline", spawn = { up = -1 } }')
        self.expect_counts("counts_spawn_y19", "--rules", "low")

    def test_research_has_every_drop_and_no_tuck_on_any_stack(self):
        tall = "/".join(["###.##..#."] + ["....#....."] * 9)
        for board in (EMPTY, tall):
            counts = [int(self.perft("--rules", "research", "--board", board, "--queue", piece,
                                     1).stdout) for piece in "OISZTLJ"]
            self.assertEqual(counts, [9, 17, 17, 17, 34, 34, 34])

    def test_mistakes_are_named(self):
        self.assertIn("needs 3 pieces", self.perft("--queue", "TI", 3, status=2).stderr)
        self.assertIn("--board", self.perft("--queue", "T", "--board", "#.", 1, status=1).stderr)
