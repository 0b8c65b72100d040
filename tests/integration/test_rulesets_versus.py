"""versus and pentomino, the two that build on guideline."""

from rulesets import WELL, RulesetTest, bottom_of, cells_of

INTO_WELL = "cw wall_right drop"
ATTACKS = {
    0: "0 0 1 1 1 1 2 2 2 2 2 2 2 2 2 2 3 3 3 3 3",
    1: "1 1 1 1 2 2 2 2 3 3 3 3 4 4 4 4 5 5 5 5 6",
    2: "2 2 3 3 4 4 5 5 6 6 7 7 8 8 9 9 10 10 11 11 12",
    4: "4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24",
    5: "5 6 7 8 10 11 12 13 15 16 17 18 20 21 22 23 25 26 27 28 30",
    6: "6 7 9 10 12 13 15 16 18 19 21 22 24 25 27 28 30 31 33 34 36",
}


def well(lines, rest="O........."):
    """Rows that are not garbage, which would earn a row of its own."""
    return "/".join([rest] * bool(rest) + ["OOOOOOOOO."] * lines)


class Versus(RulesetTest):
    rules = "versus"

    def on_boards(self, boards, keys="", **params):
        """A game in which each piece is an I that meets the next of these boards."""
        listed = ", ".join(f'"{board}"' for board in boards)
        self.variant(f"""on_spawn = function(event)
                             return {{ piece = "I", board = ({{ {listed} }})[event.pieces + 1] }}
                         end, {keys}""", **params)

    def attacks(self, boards, keys=""):
        self.on_boards(boards, keys)
        return [self.move(INTO_WELL)["last"]["attack"] for _ in boards]

    def test_srs_plus_vectors(self):
        self.assert_kick_vectors("srs+", rules=self.tweaked('spins = { immobile = "none" }'))

    def test_spawn_is_a_row_higher_and_there_is_no_lock_out(self):
        state = self.new(queue="OO", board=["....##...."] * 21)
        self.assertEqual(state["piece"]["cells"], cells_of("##/##", 4, 22))
        self.assert_has(self.new(queue="OO", board=["#........."] * 20), status="playing")
        self.assert_has(self.move("wall_left drop"), status="playing", pieces=1)

    def test_a_piece_is_lifted_after_a_clear(self):
        state = self.clear(1, rest=["....##...."] * 24, queue="O")
        self.assertEqual(bottom_of(state), 24)

    def test_any_piece_that_cannot_move_has_spun(self):
        self.new(board=["####..####", "###..#####"], queue="S")
        state = self.move("cw left floor cw lock")
        self.assert_has(state["last"], spin="mini", lines=2)

    def test_combos_multiply(self):
        for base, row in ATTACKS.items():
            self.assertEqual(self.attacks([well(1)] * 21, f"attack = {{ lines = {{ {base} }} }}"),
                             [int(rows) for rows in row.split()])

    def test_back_to_back_and_surge(self):
        def chain(length):
            return self.attacks([well(4), ""] * length + [well(2)])[::2]

        self.assertEqual(chain(4), [4, 5, 5, 5, 1])
        self.assertEqual(chain(5), [4, 5, 5, 5, 5, 1 + 4])
        self.assertEqual(chain(9)[-1], 1 + 8)

    def test_a_perfect_clear_sends_five_and_extends_the_chain(self):
        self.on_boards([well(4, rest=""), "", "OOO....OOO"])
        self.assertEqual(self.move(INTO_WELL)["last"]["attack"], 4 + 5)
        state = self.move("drop drop")
        self.assertEqual((state["last"]["attack"], state["b2b"]), (1 + 5, 2))

    def test_a_difficult_clear_of_garbage_sends_one_more(self):
        self.assertEqual([self.clear(lines)["last"]["attack"] for lines in (1, 2, 3, 4)],
                         [0, 1, 2, 5])

    def test_attacks_grow_after_three_minutes(self):
        self.on_boards([well(4)], "levels = { gravity = false }")
        self.tick_to(10800 + 60 * 65)
        self.assertEqual(self.move(INTO_WELL)["last"]["attack"], 6)

    def test_the_opening_cancels_double(self):
        for wait, left in ((0, 0), (14, 2)):
            self.on_boards([""] * wait + [well(4), "", well(3)], players=2)
            moves = ["drop"] * wait + INTO_WELL.split()
            self.call("move", moves=moves, seat=0)
            self.call("move", moves=["drop"] * (wait + 2), seat=1)
            self.assertEqual(self.call("move", moves=INTO_WELL.split(), seat=1)["incoming"], left)

    def test_garbage_waits_20_frames_and_rises_8_at_a_time(self):
        self.new(board=WELL, queue="III", players=2)
        self.move(INTO_WELL)
        self.tick(19)
        self.assertEqual(self.call("move", moves=["drop"], seat=1)["incoming"], 10)
        self.tick()
        self.assertEqual(self.call("move", moves=["drop"], seat=1)["incoming"], 2)

    def test_gravity_grows_after_two_minutes_but_not_in_zen(self):
        self.assert_frames_a_row(50)
        for mode, rows in (("marathon", 11), ("zen", 0)):
            self.variant('lock = { when = "never" }', mode=mode, queue="OO")
            self.tick_to(7200 + 60 * 60)
            start = bottom_of(self.move("drop"))
            self.assertEqual(start - bottom_of(self.tick(50)), rows)


class Pentomino(RulesetTest):
    rules = "pentomino"
    PIVOTS = {
        (1, 1): "Z ##./.#./.## S .##/.#./##. F #../###/.#. E ..#/###/.#. T .#./.#./### "
                "W #../##./.## X .#./###/.#.",
        (1, 0): "P ##./### Q .##/### U #.#/###",
        (1.5, 0.5): "V ..#/..#/### J #.../#### L ...#/#### R .#../#### Y ..#./#### "
                    "N ##../.### H ..##/###.",
        (2, 0): "I #####",
    }

    def test_shapes_turn_about_their_pivots(self):
        for (right, up), listed in self.PIVOTS.items():
            for name, picture in zip(listed.split()[::2], listed.split()[1::2]):
                cells = self.new(queue=name)["piece"]["cells"]
                left = min(x for x, _ in cells)
                self.assertEqual(cells, cells_of(picture, left, 19 + picture.count("/")))
                px, py = left + right, 19 + up
                self.assertCountEqual(self.move("cw")["piece"]["cells"],
                                      [[px + y - py, py - x + px] for x, y in cells], name)

    def test_a_bag_holds_all_18(self):
        self.assertEqual("".join(sorted(self.deal(18))), "EFHIJLNPQRSTUVWXYZ")

    def test_the_i_kicks_like_the_others(self):
        self.new(queue="I")
        self.assertEqual(self.move("cw wall_left right cw")["piece"]["cells"][0][0], 0)
        self.assertEqual(self.move("cw wall_left cw")["applied"], [True, True, False])

    def test_five_lines(self):
        self.new(queue="I", board=["#........."] + WELL + WELL[:1])
        self.assert_has(self.move(INTO_WELL)["last"], lines=5, points=1200, attack=5)
