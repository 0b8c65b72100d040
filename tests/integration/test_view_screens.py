"""What the game's screen tells, and watching, replaying and studying a game."""

import re

from harness import wait_for
from terminal import DOWN, LEFT, RIGHT, UP, Pty, Tmux
from test_view import ViewTest, still

ENTER = "\r"
WELL = "#########."
TETRIS = "cw wall_right drop"


class Figures(ViewTest):
    def test_clears_are_named(self):
        view = self.attach(self.new(board=[WELL] * 8, queue="II"))
        self.move(TETRIS)
        self.assertNotIn("BACK", view.wait("TETRIS"))
        self.move(TETRIS)
        view.wait("TETRIS", "BACK-TO-BACK", "COMBO 1", "PERFECT")
        view.wait_gone("TETRIS")

    def test_a_spin_is_named_even_without_previews(self):
        self.write_rules("blind", still("previews = 0"))
        view = self.attach(self.new(rules="blind", queue="T",
                                    board=["####......", "###...####", "####.#####"]))
        self.move("cw floor cw drop")
        view.wait("T-SPIN DOUBLE")

    def test_keys_act_during_the_flash(self):
        view = self.attach(self.new(board=[WELL] * 4, queue="IO"))
        view.type(UP + RIGHT * 5 + " " + LEFT + " ")
        wait_for(lambda: self.call("state")["pieces"] == 2, "both drops")
        self.expect_shown(view, self.call("state"))

    def test_time_left_and_pieces_a_second(self):
        view = self.attach(self.new(mode="ultra"))
        view.wait("TIME LEFT", "2:00")
        self.move("drop drop drop")
        self.call("tick", frames=120)
        self.move("left")
        view.wait("1:58", "PIECES/S", "1.50")

    def test_help_pauses_and_lists_the_keys(self):
        view = self.play()
        view.type("?")
        view.wait("HELP", "soft drop", "one step")
        self.expect_status("paused")
        view.type("\033")
        view.wait("PAUSED")
        view.type(ENTER)
        self.expect_status("playing")

    def test_undo_only_where_nothing_is_ranked(self):
        for mode, pieces in ("zen", 1), ("marathon", 2):
            view = self.attach(self.new(mode=mode))
            self.assertEqual("undo" in view.screen(), mode == "zen")
            view.type("  up")
            view.wait("PAUSED")
            self.assert_has(self.call("state"), pieces=pieces)


class Watching(ViewTest):
    def test_a_watcher_changes_nothing(self):
        before = self.new()
        view = Tmux(self, "--watch", before["game"])
        view.wait(f"watching game {before['game']}")
        self.assert_has(self.games()[0], joined=0)
        self.expect_shown(view, after := self.move("wall_left drop"))
        view.resize(20, 5)
        view.wait("needs")
        view.resize(80, 24)
        view.type(LEFT + " prq")
        view.wait("$ tetris")
        self.assert_has(self.call("state"), status="playing", pieces=1, piece=after["piece"])

    def test_without_a_number_the_next_game_follows(self):
        self.new()
        view = Tmux(self, "--watch")
        view.wait("watching game 1")
        self.call("close")
        view.wait("GAME CLOSED")
        self.new(rules="nes")
        view.wait("watching game 2", "NES")

    def test_nothing_to_watch(self):
        view = Pty(self, "--watch")
        self.assertEqual(view.finish(), 1)
        self.assertIn(b"no unfinished game", view.output)


class Replaying(ViewTest):
    def record(self, frames):
        """Saves a game of four pieces, and returns its state as each of them appeared."""
        self.write_rules("still", still())
        states = [self.new(rules="still")]
        for moves in "wall_left drop", "wall_right drop", "drop", "cw drop":
            if frames:
                self.call("tick", frames=frames)
            states.append(self.move(moves))
        self.call("save", path=str(self.home / "game.replay"))
        self.call("close")
        return states

    def replay(self):
        view = Tmux(self, "--replay", "game.replay")
        view.wait("take over")
        return view

    def test_it_plays_to_the_end_and_leaves_no_game(self):
        for frames, caption in (10, "0:00 / 0:00"), (0, "piece 4 / 4"):
            states = self.record(frames)
            view = self.replay()
            view.wait("the end", caption)
            self.expect_shown(view, states[-1])
            view.type("q")
            wait_for(lambda: self.games() == [], "the replay to be closed")

    def test_seeking_and_speed(self):
        states = self.record(6000)
        view = self.replay()
        for keys, caption, state in [(" 0", "0:00 / 6:40 · 1x · paused", 0), (".", "1:40 /", 1),
                                     (".", "3:20 /", 2), (",", "1:40 /", 1), (RIGHT, "1:45 /", 1),
                                     (LEFT * 2, "1:35 /", 0), ("9", "6:00 /", 3),
                                     (DOWN, "1/2x", 3), (UP * 9 + " ", "32x · the end", 4)]:
            view.type(keys)
            view.wait(caption)
            self.expect_shown(view, states[state])

    def test_taking_over_and_coming_back(self):
        states = self.record(6000)
        view = self.replay()
        view.type(".." + ENTER)
        view.wait("PAUSED")
        [game] = self.games()
        self.assert_has(self.call("state", game=game["game"]), board=states[2]["board"],
                        clock="realtime")
        view.type("p q")
        view.wait("take over", "3:20 /")
        self.assert_has(self.call("state", game=game["game"]), pieces=3, status="paused")
        self.expect_shown(view, states[2])

    def test_it_keeps_its_place_when_the_daemon_dies(self):
        states = self.record(6000)
        view = self.replay()
        view.type(".")
        view.wait("1:40 /")
        self.daemon.kill()
        wait_for(lambda: self.ctl_json("games")["games"], "the replay to be opened again")
        view.type(".")
        self.expect_shown(view, states[2])

    def test_a_file_that_is_no_replay(self):
        self.write("notes", "hello\n")
        for name in "notes", "missing":
            view = Pty(self, "--replay", name)
            self.assertEqual(view.finish(), 1)
            self.assertIn(name.encode(), view.output)


class Studying(ViewTest):
    def test_step_lets_frames_pass_only_on_a_key(self):
        view = self.play("", "--step")
        view.type(ENTER * 2 + "\t")
        view.wait("frame 12 ")
        self.assert_has(self.call("state"), frame=12, clock="manual")
        view.type("r")
        view.wait("frame 0 ")

    def test_slow_ticks_by_itself_until_paused(self):
        view = self.play("", "--slow")
        view.until(lambda screen: re.search(r"frame [1-9]\d* · 1/4x", screen), "a tick")
        view.type("+p")
        screen = view.wait("1/2x", "PAUSED")
        state = self.call("state")
        self.assertEqual(state["clock"], "manual")
        self.assertIn(f"frame {state['frame']} ", screen)
