"""Each method's result and refusals, positions, both clocks and subscriptions."""

import time

from harness import (BAD_PARAMS, BAD_RULES, NO_GAME, OVER_LIMIT, REFUSED, SOURCE, DaemonTest,
                     wait_for)

GAP = "###....###"  # an I dropped from where it spawns fills this row


class Directory(DaemonTest):
    def test_hello(self):
        hello = self.call("hello")
        self.assert_has(hello, name="tetrisd", protocol=1, pid=self.daemon.pid)
        self.assertEqual(self.run_program("tetrisd", "--version").stdout,
                         f"tetrisd {hello['version']}\n")

    def test_help_describes_every_method(self):
        methods = {method["name"]: method for method in self.call("help")["methods"]}
        self.assertLessEqual(set("hello help rules games new state move tick pause resume close "
                                 "subscribe unsubscribe shutdown".split()), set(methods))
        for name, method in methods.items():
            self.assertEqual(self.words(f"help {name}"), method)
            self.assertTrue(all(entry["summary"] for entry in [method, *method["params"]]), name)
        self.assertEqual([param["name"] for param in methods["move"]["params"] if param["bare"]],
                         ["moves"])

    def test_rules_lists_shipped_own_and_broken_files(self):
        mine = self.write_rules("mine", 'return { extends = "guideline", title = "Mine" }')
        self.write_rules("broken", "return {")
        rules = {entry["name"]: entry for entry in self.call("rules")["rules"]}
        self.assertLessEqual({"guideline", "simple", "classic"}, set(rules))
        self.assert_has(rules["mine"], kind="tetris", title="Mine", path=str(mine))
        self.assertIn("broken.lua:1", rules["broken"]["error"])

    def test_games_lists_open_games_oldest_first(self):
        self.assertEqual(self.call("games"), {"games": []})
        first, second, third = (self.new(rules=rules)["game"]
                                for rules in ("simple", "guideline", "classic"))
        self.assert_has(self.call("close", game=second), status="over", reason="closed")
        self.assertEqual([(game["game"], game["rules"]) for game in self.call("games")["games"]],
                         [(first, "simple"), (third, "classic")])
        with self.refused(NO_GAME, str(second)):
            self.call("state", game=second)

    def test_info(self):
        info = self.call("info", game=self.new()["game"])
        self.assert_has(info, width=10, height=20, previews=5, hold=True, frame_rate=60)
        self.assertEqual(info["pieces"]["T"]["shapes"][0], [".#.", "###", "..."])

    def test_no_game(self):
        for line in ("state", "move left", "tick", "pause", "resume", "close", "state 12"):
            with self.subTest(line=line), self.refused(NO_GAME):
                self.words(line)

    def test_default_game_is_the_connections_else_the_newest(self):
        first = self.new()["game"]
        second = self.connect().call("new")["game"]
        self.assertEqual(self.call("state")["game"], first)
        self.assertEqual(self.connect().call("state")["game"], second)
        self.call("state", game=second)
        self.assertEqual(self.call("state")["game"], second)


class Play(DaemonTest):
    def test_new_game(self):
        state = self.new()
        self.assert_has(
            state, kind="tetris", rules="guideline", mode="marathon", seed="7", clock="manual",
            status="playing", frame=0, width=10, height=20, hidden=20, board=[], hold=None,
            can_hold=True, score=0, lines=0, level=1, pieces=0, combo=0, b2b=0, incoming=0,
            last=None)
        self.assertEqual(len(set(state["piece"]["name"] + state["queue"])), 6)

    def test_seeds(self):
        for seed in (0, "0", 2**53 - 1, str(2**64 - 1)):
            self.assertEqual(self.new(seed=seed)["seed"], str(seed))
        self.assertEqual(self.words(f"new seed={2**64 - 1}")["seed"], str(2**64 - 1))
        self.assertGreater(len({self.new(seed=seed)["queue"] for seed in range(5)}), 3)
        for seed in (str(2**64), "-1", "seven", "", 1.5):
            with self.subTest(seed=seed), self.refused(BAD_PARAMS, "seed"):
                self.new(seed=seed)

    def test_blocked_move_is_false_and_no_error(self):
        self.new(queue="O")
        state = self.move("wall_left left right")
        self.assertEqual(state["applied"], [True, False, True])
        self.assertEqual(state["ghost"], [[1, 0], [2, 0], [1, 1], [2, 1]])

    def test_unknown_move_changes_nothing(self):
        before = self.new()
        with self.refused(BAD_PARAMS, 'unknown move "lfet"; did you mean "left"?'):
            self.move("drop lfet")
        self.assertEqual(self.call("state"), before)

    def test_hold_once_a_piece(self):
        self.new(queue="TIO")
        state = self.move("hold hold")
        self.assert_has(state, applied=[True, False], hold="T", can_hold=False)
        self.assertEqual(state["piece"]["name"], "I")

    def test_move_that_the_rules_lack(self):
        self.new(rules="simple")
        self.assertEqual(self.move("hold flip")["applied"], [False, False])

    def test_top_out(self):
        self.new()
        state = self.move("drop " * 40)
        self.assert_has(state, status="over", reason="top_out")
        self.assertEqual((state["applied"][0], state["applied"][-1]), (True, False))
        for line in ("move left", "pause", "resume"):
            with self.subTest(line=line), self.refused(REFUSED, "over"):
                self.words(line)

    def test_pause_and_resume(self):
        before = self.new()
        self.assertEqual(self.call("pause")["status"], "paused")
        for line in ("move left", "tick"):
            with self.subTest(line=line), self.refused(REFUSED, "paused"):
                self.words(line)
        self.assertEqual(self.call("resume"), before)

    def test_game_pauses_when_its_player_goes(self):
        game = self.new()["game"]
        player = self.connect()
        player.call("join", game=game)
        player.close()
        wait_for(lambda: self.call("state")["status"] == "paused", "the pause")


class Positions(DaemonTest):
    def test_line_clear(self):
        self.new(board=["T.........", GAP], queue="IO")
        state = self.move("drop")
        self.assert_has(state, board=["T........."], lines=1, pieces=1, combo=1)
        self.assert_has(state["last"], piece="I", lines=1, spin="none", perfect=False, points=100)

    def test_other_marks_are_garbage_and_a_full_row_waits_for_a_lock(self):
        state = self.new(board=["..........", "X*T#######"], queue="O")
        self.assertEqual(state["board"], ["##T#######"])
        self.assert_has(self.move("drop"), board=["....OO....", "....OO...."], lines=1)

    def test_queue_follows_a_given_piece(self):
        piece = {"name": "I", "rotation": 1, "cells": [[9, 0], [9, 1], [9, 2], [9, 3]]}
        state = self.new(board=["#########."] * 4, piece=piece, queue="SZ", hold="T")
        self.assertEqual((state["queue"][:2], state["hold"]), ("SZ", "T"))
        self.assert_has(self.move("drop")["last"], lines=4, perfect=True)

    def test_impossible_positions_make_no_game(self):
        square = {"name": "O", "rotation": 0, "cells": [[0, 0], [1, 0], [0, 1], [1, 1]]}
        for position in ({"board": ["#" * 11]}, {"board": ["#........."] * 41}, {"queue": "TQ"},
                         {"hold": "Q"}, {"hold": "TT"}, {"piece": {**square, "name": "T"}},
                         {"piece": {**square, "rotation": 4}}, {"piece": {**square, "cells": []}},
                         {"piece": {**square, "cells": [[2**40, 0]] * 4}},
                         {"piece": square, "board": ["#........."]}):
            with self.subTest(position=position), self.refused(BAD_PARAMS):
                self.new(**position)
        self.assertEqual(self.call("games")["games"], [])


class RuleFiles(DaemonTest):
    def points_for_a_line(self, rules):
        self.new(rules=rules, board=["#.........", GAP], queue="I")
        return self.move("drop")["last"]["points"]

    def test_saved_edit_shows_in_the_next_game(self):
        source = (SOURCE / "rules/guideline.lua").read_text()
        self.assertEqual(self.points_for_a_line("guideline"), 100)
        for points in (111, 222):
            self.write_rules("guideline", source.replace("100, 300,", f"{points}, 300,", 1))
            self.assertEqual(self.points_for_a_line("guideline"), points)

    def test_broken_file_harms_no_running_game(self):
        self.write_rules("mine", 'return { extends = "guideline" }')
        self.new(rules="mine")
        self.write_rules("mine", 'return { extends = "guideline", scoring = { lnes = {} } }')
        with self.refused(BAD_RULES, "mine.lua", "scoring.lnes", 'did you mean "lines"'):
            self.new(rules="mine")
        self.assertEqual(self.move("drop")["pieces"], 1)

    def test_missing_rules(self):
        with self.refused(BAD_RULES, 'did you mean "guideline"'):
            self.new(rules="guidline")
        with self.refused(BAD_RULES, "absent.lua"):
            self.new(rules=str(self.home / "absent.lua"))


class Clocks(DaemonTest):
    def test_gravity_is_exact(self):
        y = self.new()["piece"]["cells"][0][1]
        self.assertEqual(self.words("tick 59")["piece"]["cells"][0][1], y)
        self.assertEqual(self.words("tick")["piece"]["cells"][0][1], y - 1)

    def test_lock_delay(self):
        self.new()
        self.move("floor")
        self.assertEqual(self.words("tick 29")["pieces"], 0)
        self.assertEqual(self.words("tick 2")["pieces"], 1)

    def test_held_key_repeats_until_released(self):
        self.new(queue="O")
        self.assertEqual(self.move("press:left")["ghost"][0], [3, 0])
        self.assertEqual(self.words("tick 50")["ghost"][0], [0, 0])
        self.move("release:left right")
        self.assertEqual(self.words("tick 50")["ghost"][0], [1, 0])

    def test_endless_tick_is_over_the_limit(self):
        self.new()
        with self.refused(OVER_LIMIT, "frames"):
            self.call("tick", frames=2**31 - 1)

    def test_only_the_real_time_clock_runs(self):
        manual = self.new()
        paused = self.call("pause", game=self.new(clock="realtime")["game"])
        self.assertEqual(self.call("new")["clock"], "realtime")
        wait_for(lambda: self.call("state")["frame"] >= 10, "frames to pass")
        with self.refused(REFUSED, "manual"):
            self.call("tick")
        for state in (manual, paused):
            self.assertEqual(self.call("state", game=state["game"]), state)

    def test_real_time_neither_drifts_nor_races(self):
        before_start = time.monotonic()
        self.new(clock="realtime", level=12)
        after_start = time.monotonic()
        wait_for(lambda: self.call("state")["frame"] >= 45, "frames to pass")
        before_state = time.monotonic()
        frame = self.call("state")["frame"]
        self.assertLessEqual(frame, (time.monotonic() - before_start) * 60 + 1)
        self.assertGreaterEqual(frame, (before_state - after_start) * 60 - 2)


class Subscriptions(DaemonTest):
    def watch(self, **params):
        watcher = self.connect()
        watcher.call("subscribe", **params)
        return watcher

    def names_so_far(self, watcher):
        watcher.call("hello")
        return [event["method"] for event in watcher.events]

    def test_events_of_a_lock(self):
        game = self.new(board=["#.........", GAP], queue="IO")["game"]
        watcher = self.watch(game=game)
        self.move("drop")
        self.assert_has(watcher.event("lock"), game=game, piece="I", lines=1, rows=[0],
                        cells=[[3, 0], [4, 0], [5, 0], [6, 0]])
        self.assertEqual(watcher.event("spawn")["game"], game)
        self.assertEqual(watcher.event("state"), self.call("state"))

    def test_notifications_have_no_id(self):
        watcher = self.watch(game=self.new()["game"])
        self.move("left")
        self.assertEqual(set(watcher.receive()), {"jsonrpc", "method", "params"})

    def test_level_and_over(self):
        self.write_rules("quick", 'return { extends = "guideline", levels = { lines = 1 } }')
        self.new(rules="quick", board=[GAP], queue="I")
        watcher = self.watch(events=["level", "over"])
        self.move("drop " * 40)
        self.assertEqual(self.names_so_far(watcher), ["level", "over"])
        self.assertEqual(watcher.event("level")["level"], 2)
        self.assertEqual(watcher.event("over")["reason"], "top_out")

    def test_gravity_is_announced_unasked(self):
        self.new(clock="realtime", level=12)
        watcher = self.watch()
        self.assertLess(watcher.event("state")["frame"], watcher.event("state")["frame"])

    def test_other_games_are_heard_only_with_all(self):
        one = self.watch(game=self.new()["game"])
        every = self.watch(all=True)
        game = self.new()["game"]
        self.move("drop")
        self.assertEqual(every.event("lock")["game"], game)
        self.assertEqual(self.names_so_far(one), [])

    def test_unsubscribe(self):
        self.new()
        watcher = self.watch()
        watcher.call("unsubscribe")
        self.move("drop")
        self.assertEqual(self.names_so_far(watcher), [])

    def test_close_is_announced(self):
        self.new()
        watcher = self.watch()
        self.call("close")
        self.assertEqual(watcher.event("over")["reason"], "closed")

    def test_unknown_event(self):
        self.new()
        with self.refused(BAD_PARAMS, 'did you mean "lock"'):
            self.call("subscribe", events=["lokc"])
