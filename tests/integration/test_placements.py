"""`placements` and `place`."""

from harness import BAD_PARAMS, BAD_RULES, REFUSED, DaemonTest

SLOT = ["####......", "###...####", "####.#####"]
IN_SLOT = [[4, 0], [3, 1], [4, 1], [5, 1]]
SQUARE = [[0, 0], [1, 0], [0, 1], [1, 1]]
SPINS = ["none", "mini", "full"]


class PlacementTest(DaemonTest):
    def placements(self, **params):
        return self.call("placements", **params)["placements"]


class Listing(PlacementTest):
    def test_counts_on_an_empty_board(self):
        for piece, count in zip("IOTSZJL", (17, 9, 34, 17, 17, 34, 34)):
            self.new(queue=piece)
            self.assertEqual(sum(not each["hold"] for each in self.placements()), count, piece)

    def test_order_and_members(self):
        self.new(board=SLOT, queue="TL")
        listed = self.placements()
        keys = [(each["hold"], each["rotation"], each["cells"][0][::-1], SPINS.index(each["spin"]))
                for each in listed]
        self.assertEqual(keys, sorted(keys))
        self.assertEqual(len(set(map(str, keys))), len(keys))
        self.assertIn({"piece": "T", "hold": False, "rotation": 2, "cells": IN_SLOT,
                       "spin": "full", "lines": 2}, listed)

    def test_listing_changes_nothing(self):
        state = self.new()
        self.assertEqual(self.placements(paths=True), self.placements(paths=True))
        self.assertEqual(self.call("state"), state)

    def test_hold_brings_the_held_piece_or_else_the_next(self):
        def offered():
            return {(each["piece"], each["hold"]) for each in self.placements()}

        self.new(queue="TO", hold="I")
        self.assertEqual(offered(), {("T", False), ("I", True)})
        self.new(queue="TO")
        self.assertEqual(offered(), {("T", False), ("O", True)})
        self.move("hold")
        self.assertEqual(offered(), {("O", False)})
        self.new(rules="nes", queue="TO")
        self.assertEqual(offered(), {("T", False)})

    def test_each_path_locks_as_listed_and_scores_as_place_does(self):
        self.call("subscribe", events=["lock"], all=True)
        for rules, keys in [
                *((rules, "") for rules in "guideline versus classic nes gameboy tgm".split()),
                ("guideline", "press:left press:down"), ("guideline", "das:0 arr:0 press:left"),
                ("guideline", "das:0 arr:0 press:left press:right"),
                ("versus", "das:0 arr:0 soft_drop:0 press:right press:left press:down"),
                ("guideline", "soft_drop:0 press:down"), ("tgm", "press:cw press:left")]:
            game = self.new(rules=rules, board=SLOT, queue="TS")["game"]
            if keys:
                self.move(keys)
            listed = self.placements(paths=True)
            self.assertGreater(len(listed), 15)
            for index, each in enumerate(listed):
                with self.subTest(rules=rules, keys=keys, placement=each):
                    self.call("fork", game=game)
                    moved = self.call("move", moves=each["path"])
                    self.assertTrue(all(moved["applied"]))
                    self.assert_has(self.client.event("lock"), **{
                        key: each[key] for key in ("piece", "cells", "spin", "lines")})
                    self.call("fork", game=game)
                    self.assert_has(self.call("place", index=index), **{
                        key: moved[key] for key in ("board", "score", "last", "hold")})
                    self.client.event("lock")

    def test_nothing_is_listed_without_a_piece(self):
        self.new(rules="nes")
        self.move("floor lock")
        self.assertEqual(self.call("placements"), {"pieces": 1, "placements": []})
        with self.refused(REFUSED, "no piece is in play"):
            self.call("place", index=0)
        self.new()
        self.move("drop " * 40)
        self.assertEqual(self.placements(), [])
        with self.refused(REFUSED, "over"):
            self.call("place", index=0)

    def test_a_hook_filters_kicks(self):
        self.write_rules("stiff", 'return { extends = "guideline", '
                                  'on_kick = function(event) return event.rotation ~= 2 end }')
        self.new(rules="stiff", queue="T", board=SLOT)
        self.assertEqual({each["rotation"] for each in self.placements()}, {0, 1, 3})

    def test_a_slow_hook_is_cut_short(self):
        self.write_rules("slow", 'return { extends = "guideline", on_kick = function() '
                                 'for _ = 1, 40000 do end return true end }')
        self.new(rules="slow", queue="TL", board=SLOT * 4)
        self.assertEqual(self.move("cw")["applied"], [True])
        state = self.call("state")
        for method, params in ("placements", {"paths": True}), ("place", {"index": 0}):
            with self.refused(BAD_RULES, "on_kick"):
                self.call(method, **params)
        self.assertEqual(self.call("state"), state)

    def test_tetrisctl_prints_the_index(self):
        self.new(queue="O")
        rows = [line.split() for line in self.ctl("placements", "paths=true").stdout.splitlines()]
        self.assertEqual(rows[0], "INDEX PIECE HOLD ROTATION SPIN LINES CELLS PATH".split())
        self.assertEqual(rows[1], "0 O no 0 none 0 [0,0] [1,0] [0,1] [1,1] wall_left drop".split())
        self.assertEqual(len(rows) - 1, len(self.placements()))


class Placing(PlacementTest):
    def test_cells_in_any_order_get_the_best_spin(self):
        self.new(board=SLOT, queue="T")
        state = self.call("place", cells=IN_SLOT[::-1])
        self.assert_has(state["last"], spin="full", lines=2, points=1200)

    def test_a_lesser_spin_can_be_asked_for(self):
        cells = [[0, 0], [0, 1], [1, 1], [0, 2]]
        for spin, expected in (None, "mini"), ("none", "none"):
            self.new(board=[".#########"], queue="T")
            self.assert_has(self.call("place", cells=cells, spin=spin)["last"], spin=expected)

    def test_it_holds_only_if_it_must_or_is_told_to(self):
        for queue, hold, held in ("OO", None, None), ("OO", True, "O"), ("TO", None, "T"):
            self.new(queue=queue)
            self.assert_has(self.call("place", cells=SQUARE, hold=hold),
                            hold=held, board=["OO........"] * 2)

    def test_a_refusal_changes_nothing(self):
        state = self.new(queue="TO", board=["#########.", "..########", "..########"])
        on_top = [[x, y + 3] for x, y in SQUARE]
        for code, phrase, params in [
                (REFUSED, "unreachable", {"cells": SQUARE}),
                (REFUSED, "unreachable", {"cells": [[x, y + 9] for x, y in SQUARE]}),
                (REFUSED, "unreachable", {"cells": [[x - 999, y] for x, y in SQUARE]}),
                (REFUSED, "unreachable", {"cells": on_top[:3] + on_top[:1]}),
                (REFUSED, "unreachable", {"cells": on_top, "hold": False}),
                (REFUSED, "unreachable", {"cells": on_top, "spin": "full"}),
                (REFUSED, "no placement", {"index": len(self.placements())}),
                (REFUSED, "moved on", {"index": 0, "pieces": 1}),
                (BAD_PARAMS, "either", {}), (BAD_PARAMS, "either", {"index": 0, "cells": on_top}),
                (BAD_PARAMS, "index", {"index": -1}), (BAD_PARAMS, "cells", {"cells": [[1]]}),
                (BAD_PARAMS, "go with", {"index": 0, "hold": True})]:
            with self.subTest(params), self.refused(code, phrase):
                self.call("place", **params)
        self.assertEqual(self.call("state"), state)

    def test_delays_are_run_out(self):
        for rules in "nes", "tgm":
            self.new(rules=rules, queue="OT", board=["..########"])
            state = self.call("place", cells=SQUARE)
            self.assertEqual((state["lines"], state["piece"]["name"]), (1, "T"))
            self.assertGreater(state["frame"], 20)

    def test_the_words_form(self):
        self.words("new clock=manual queue=OO")
        self.words("place 8 pieces=0")
        state = self.words("place cells='[[0,0],[1,0],[0,1],[1,1]]' spin=none hold=false")
        self.assertEqual(state["board"], ["OO......OO"] * 2)

    def test_in_real_time_and_paused(self):
        self.new(clock="realtime", queue="O")
        self.assertEqual(self.call("place", cells=SQUARE, pieces=0)["board"], ["OO........"] * 2)
        self.call("pause")
        self.assertTrue(self.placements())
        with self.refused(REFUSED, "paused"):
            self.call("place", index=0)

    def test_each_seat_has_its_own(self):
        self.new(rules="versus", players=2, queue="O")
        self.assertEqual(self.call("place", cells=SQUARE, seat=1)["pieces"], 1)
        self.assertEqual([self.call("placements", seat=n)["pieces"] for n in (0, 1)], [0, 1])

    def test_undo_and_replay_afterwards(self):
        for rules in "guideline", "nes", "tgm":
            self.new(rules=rules)
            before = self.call("place", index=0)
            after = self.call("place", index=len(self.placements()) - 1)
            self.assertEqual(self.call("undo"), before)
            self.assertEqual(self.call("place", index=len(self.placements()) - 1), after)
            self.assert_has(self.ctl_json("verify", self.call("close")["replay"]),
                            pieces=2, score=after["score"])
