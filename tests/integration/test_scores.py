"""Personal bests, the list of replays, and pruning."""

import os
from pathlib import Path

from stored import STILL, StoreTest


class Scores(StoreTest):
    def setUp(self):
        super().setUp()
        self.rules = self.write_rules("still", STILL)

    def begin(self, **params):
        return self.new(**{"rules": "still", "clock": "realtime", **params})

    def play(self, soft=0, **params):
        """Each row of soft drop costs the game a point."""
        self.begin(**params)
        self.move("left right" + " down" * soft)
        return self.top_out()

    def scores(self, **params):
        return self.call("scores", **params)["scores"]

    def test_best_first_with_date_and_replay(self):
        games = [self.play(soft) for soft in (2, 0, 5, 0)]
        scores = self.scores()
        self.assertEqual([(score["place"], score["game"]) for score in scores],
                         [(1, 2), (2, 4), (3, 1), (4, 3)])
        self.assert_has(scores[0], score=games[1]["score"], replay=games[1]["replay"])
        self.assertRegex(scores[0]["date"], r"^\d{4}-\d\d-\d\d")
        self.assert_has(games[2]["standing"], place=3, games=3, best=games[1]["score"])
        self.assertEqual(self.scores(limit=1), scores[:1])
        self.assertEqual(self.scores(rules="nes"), [])
        self.assertIn("still", self.ctl("scores").stdout)
        self.ctl("verify", *(score["replay"] for score in scores))

    def test_edited_rules_get_a_table_of_their_own(self):
        self.play()
        self.rules.write_text(STILL + " -- edited")
        self.assert_has(self.play(3)["standing"], place=1, games=1)
        self.assertEqual(len({score["table"] for score in self.scores()}), 2)
        self.assertEqual([score["game"] for score in self.scores(table=self.call("info")["table"])],
                         [2])

    def test_games_that_are_not_ranked(self):
        for params in ({"clock": "manual"}, {"board": ["#........."]}, {"queue": "IIII"},
                       {"hold": "I"}, {"record": False}, {"mode": "sprint"}, {"players": 2},
                       {"ranked": False}):
            with self.subTest(params):
                self.assertNotIn("standing", self.play(**params))
        for line in "undo", "reload", "fork record=true", f"load {self.home}/saved.replay":
            with self.subTest(line):
                self.begin()
                self.move("drop")
                self.save()
                self.words(line)
                self.crash()
                self.call("resume")
                self.assertNotIn("standing", self.top_out())
        self.assertEqual(self.scores(rebuild=True), [])

    def test_the_bots_own_game_is_not_ranked(self):
        self.write_rules("brief", 'return { extends = "guideline", goal = { pieces = 3 } }')
        self.run_program("tetrisbot", "play", "brief", "--clock", "realtime", "--time", 1)
        replay, = self.call("replays")["replays"]
        self.assert_has(replay, reason="goal", ranked=False)
        self.ctl("verify", replay["replay"])

    def test_game_that_outlived_a_crash_is_ranked_once(self):
        self.begin()
        self.move("drop")
        self.crash()
        self.call("resume")
        standing = self.top_out()["standing"]
        self.crash()
        self.assertEqual(self.call("state")["standing"], standing)
        self.assertEqual(len(self.scores(rebuild=True)), 1)

    def test_undo_after_the_end_leaves_the_ranked_replay_intact(self):
        for restart in False, True:
            replay = Path(self.play()["replay"])
            text, scores = replay.read_bytes(), self.scores()
            if restart:
                self.crash()
            self.call("undo", count=3)
            self.call("resume")
            second = self.top_out()["replay"]
            self.call("close")
            self.assertNotEqual(second, str(replay))
            self.assertEqual((replay.read_bytes(), self.scores(rebuild=True)), (text, scores))
            self.ctl("verify", replay, second)

    def test_lost_or_damaged_list_is_made_again(self):
        for soft in range(3):
            self.play(soft)
            self.call("close")
        scores, path = self.scores(), self.state_dir / "scores"
        text = path.read_bytes()
        for damaged in b"", text[:-20], b"\0\xff\n" + text[30:]:
            path.write_bytes(damaged)
            for _ in range(2):
                self.crash()
                self.assertEqual(self.scores(), scores)
        path.unlink()
        self.crash()
        self.assertEqual(self.scores(), scores)

    def test_prune_spares_the_recent_the_best_and_the_open(self):
        replays = [Path(self.play(soft)["replay"]) for soft in range(4)]
        for game in 1, 2, 3:
            self.call("close", game=game)
        for replay in replays[0], replays[1], replays[3]:
            os.utime(replay, (0, 0))
        self.assert_has(self.call("prune", keep=1, dry_run=True), deleted=1, kept=3)
        self.assertTrue(replays[1].exists())
        self.assert_has(self.call("prune", keep=1), deleted=1, kept=3)
        self.crash()
        self.assertEqual([score["replay"] for score in self.scores()],
                         [str(replays[0]), None, str(replays[2]), str(replays[3])])
        self.assertEqual([entry["game"] for entry in self.call("replays")["replays"]], [4, 3, 1])
