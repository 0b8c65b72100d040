"""`new fumen=...` and `tetrisctl fumen`."""

import json
from urllib.parse import quote

from harness import BAD_PARAMS, OVER_LIMIT, SOURCE, DaemonTest

CASES = json.loads((SOURCE / "tests/vectors/fumen.json").read_text())["cases"]
QUIZ = next(case["input"] for case in CASES if case["name"] == "quiz, starting with a held piece")
GREY_CELL = "v115@bhA8SeAgH"


class Import(DaemonTest):
    def test_every_page_of_every_vector_gives_its_field(self):
        for case in CASES:
            for number, page in enumerate(case["pages"], 1):
                with self.subTest(case["name"], page=number):
                    state = self.new(fumen=case["input"], page=number, record=False)
                    self.assertEqual(state["board"], [r.replace("X", "#") for r in page["field"]])

    def test_the_quiz_gives_hold_and_queue(self):
        state = self.new(fumen=QUIZ)
        self.assertEqual((state["hold"], state["piece"]["name"], state["queue"][0]), tuple("TOI"))
        state = self.new(fumen=QUIZ, page=2)
        self.assertEqual((state["hold"], state["piece"]["name"]), tuple("OI"))

    def test_a_pasted_url_may_be_escaped(self):
        self.ctl("new", f"fumen=https://example.org/?a=1&d={quote(GREY_CELL)}&b=2")
        self.assertEqual(self.call("state")["board"], ["#........."])

    def test_version_110(self):
        self.assertEqual(self.new(fumen="v110@neI3qbAAA")["board"], ["#########."])

    def test_refusals_name_their_cause(self):
        for params, phrase in [({"fumen": "v115@bh!8SeAgH"}, "page 1, character 8"),
                               ({"page": 2}, "no page 2"), ({"fumen": None, "page": 1}, "`fumen`"),
                               ({"board": []}, "`board`"), ({"queue": "T"}, "`queue`"),
                               ({"hold": "T"}, "`hold`"), ({"rules": "pentomino"}, '"pentomino"'),
                               ({"rules": "nes", "fumen": QUIZ}, "no hold")]:
            with self.subTest(params), self.refused(BAD_PARAMS, phrase):
                self.new(**{"fumen": GREY_CELL, **params})
        with self.refused(OVER_LIMIT, "60000"):
            self.new(fumen=GREY_CELL + "\n" * 40000)

    def test_the_game_is_kept_but_not_ranked(self):
        self.new(fumen=QUIZ, page=2, clock="realtime")
        state = self.move("drop " * 40)
        self.assertEqual((state["status"], state.get("standing")), ("over", None))
        self.assertEqual(self.call("load", path=state["replay"])["board"], state["board"])


class Export(DaemonTest):
    def fumen(self, *arguments):
        return self.ctl("fumen", *arguments).stdout.strip()

    def assert_fields(self, fumen, boards):
        for number, board in enumerate(boards, 1):
            self.assertEqual(self.new(fumen=fumen, page=number)["board"], board)
        with self.refused(BAD_PARAMS, f"the last is page {len(boards)}"):
            self.new(fumen=fumen, page=len(boards) + 1)

    def test_a_piece_is_written_as_a_piece(self):
        self.new(queue="IO")
        self.move("drop wall_left drop")
        self.assertEqual(self.fumen(), "v115@vhBRQJTpB")

    def test_a_page_a_piece_without_those_undone(self):
        for rules in "guideline", "nes", "tgm":
            state, boards = self.new(rules=rules), []
            self.call("place", index=20 if rules == "guideline" else 3)
            self.call("undo")
            for index in 0, 8, 4, 2, 6:
                boards.append(state["board"])
                state = self.call("place", index=index)
            self.call("place", index=1)
            self.call("undo")
            fumen = self.fumen(state["game"])
            self.assertEqual(self.fumen(self.call("close")["replay"]), fumen)
            self.assert_fields(fumen, boards)
        self.assertEqual(list(self.socket_path.parent.glob("*.game-*")), [])

    def test_garbage_shows_on_the_seat_that_got_it(self):
        self.new(rules="versus", players=2, board=["#########."] * 4, queue="I")
        self.call("place", cells=[[9, y] for y in range(4)])
        self.call("tick", frames=60)
        boards = [self.call("state", seat=1)["board"]]
        boards.append(self.call("place", index=0, seat=1)["board"])
        self.call("place", index=0, seat=1)
        self.assertGreater(len(boards[1]), 5)
        self.assert_fields(self.fumen("seat=1"), boards)

    def test_a_position_keeps_its_hold_and_queue(self):
        state = self.new(board=["T..#......"], hold="S")
        again = self.new(fumen=self.ctl_json("fumen")["fumen"], seed=8)
        self.assert_has(again, **{key: state[key] for key in ("board", "hold", "piece", "queue")})

    def test_a_game_that_tops_out_has_all_its_pages(self):
        self.new()
        pieces = self.move("cw drop " * 40)["pieces"]
        with self.refused(BAD_PARAMS, f"the last is page {pieces}"):
            self.new(fumen=self.fumen(), page=99)

    def test_what_cannot_be_written_is_refused(self):
        for rules in "pentomino", "anvil":
            self.new(rules=rules)
            self.assertIn(f'"{rules}"', self.ctl("fumen", status=1).stderr)
        self.assertIn("no seat 1", self.ctl("fumen", "seat=1", status=1).stderr)
        self.assertIn("junk", self.ctl("fumen", self.write("junk", "x\n"), status=1).stderr)
        self.assertIn("99", self.ctl("fumen", 99, status=1).stderr)
