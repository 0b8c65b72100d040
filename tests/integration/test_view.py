"""The view, played in tmux against a real daemon."""

import re

from harness import DaemonTest, ScratchTest, wait_for
from terminal import DOWN, LEFT, RIGHT, UP, Tmux, well_cells


def still(extra=""):
    """Rules under which nothing falls while a test runs."""
    return f'return {{ extends = "guideline", levels = {{ gravity = 600 }}, {extra} }}'


def solid_cells(state):
    stack = [[x, y] for y, row in enumerate(reversed(state["board"]))
             for x, mark in enumerate(row) if mark != "."]
    return sorted(stack + state["piece"]["cells"], key=lambda cell: cell[::-1])


class ViewTest(DaemonTest):
    def play(self, extra="", *arguments, **options):
        self.write_rules("still", still(extra))
        view = Tmux(self, "still", "--seed", 7, *arguments, **options)
        view.wait("SCORE", "quit")
        return view

    def attach(self, state, **options):
        view = Tmux(self, "--attach", state["game"], **options)
        view.wait("SCORE", "quit")
        return view

    def expect_shown(self, view, state):
        view.until(lambda screen: well_cells(screen) == solid_cells(state), solid_cells(state))

    def games(self):
        return self.call("games")["games"]

    def expect_status(self, status):
        wait_for(lambda: [game["status"] for game in self.games()] == [status], status)


class Playing(ViewTest):
    def test_the_first_screen_has_every_part_and_a_centred_well(self):
        view = self.play()
        screen = view.wait("HOLD", "NEXT", "LEVEL", "LINES", "TIME", "Space drop", "Marathon")
        state = self.call("state")
        self.assertEqual(well_cells(screen), state["piece"]["cells"])
        self.assertEqual(well_cells(screen, "[]"), state["ghost"])
        self.assertEqual(screen.count("██"), 4 * (1 + len(state["queue"])))
        self.assertIn(" " * 29 + "┗" + "━" * 20 + "┛", screen.splitlines())

    def test_each_key_makes_its_move_in_either_case(self):
        view = self.attach(self.new())
        twin = self.new()["game"]
        for keys, moves in [(DOWN * 3, "down down down"), (LEFT, "left"), ("\033OC", "right"),
                            (UP, "cw"), ("x", "cw"), ("X", "cw"), ("z", "ccw"), ("Z", "ccw"),
                            (" ", "drop"), ("c", "hold"), (RIGHT + " C", "right drop hold")]:
            view.type(keys)
            self.expect_shown(view, self.call("move", game=twin, moves=moves.split()))

    def test_pastes_releases_and_unknown_sequences_are_not_keys(self):
        view = self.attach(self.new())
        twin = self.new()["game"]
        view.type("\033[200~q c x\033[201~\033[?1;2c\033OQ\033[1;1:3C\033[32;1:2u\033q" + LEFT)
        self.expect_shown(view, self.call("move", game=twin, moves=["left"]))

    def test_moves_from_a_script_show(self):
        view = self.play()
        state = self.move("wall_left drop cw wall_right drop")
        self.expect_shown(view, state)
        view.wait(f" {state['score']} ")

    def test_the_clock_runs_while_nothing_falls(self):
        self.play().until(lambda screen: re.search(r"0:(?!00)\d\d", screen), "the clock")

    def test_pausing_by_key_and_by_script(self):
        view = self.play()
        for key in "P\033":
            view.type(key)
            view.wait("PAUSED")
            self.expect_status("paused")
            self.call("resume")
            view.wait_gone("PAUSED")
        self.call("pause")
        view.wait("PAUSED")
        view.type("p")
        self.expect_status("playing")

    def test_a_game_closed_by_someone_else_can_be_retried(self):
        view = self.play()
        self.call("close")
        view.wait("GAME CLOSED")
        view.type(LEFT + "pr")
        view.wait_gone("GAME CLOSED")
        self.expect_status("playing")

    def test_retry_reads_the_rules_again_and_closes_the_old_game(self):
        view = self.play()
        view.type(" " * 40)
        view.wait("GAME OVER")
        self.write_rules("still", still("board = { width = 6 }"))
        view.type("r")
        view.wait("┗" + "━" * 12 + "┛")
        self.expect_status("playing")
        self.assert_has(self.call("state"), pieces=0, seed="7")

    def test_retry_with_a_typo_shows_it_and_keeps_the_game(self):
        view = self.play()
        self.write_rules("still", still("scoring = { lnes = {} }"))
        view.type(" r")
        view.wait("scoring.lnes")
        self.assert_has(self.call("state"), pieces=1, status="paused")

    def test_a_failed_hook_is_shown(self):
        view = self.play('on_lock = function() error("out-of-cheese") end')
        view.type(" ")
        view.wait("PAUSED", "out-of-cheese")


class Leaving(ViewTest):
    def test_a_begun_game_is_kept_for_attach(self):
        view = self.play()
        view.type(" q")
        view.wait("tetris --attach")
        self.expect_status("paused")
        view.type("tetris --attach\n")
        view.wait("PAUSED")
        view.type("p")
        self.expect_shown(view, self.call("state"))

    def test_an_untouched_or_finished_game_is_closed(self):
        for keys in LEFT + "Q", " " * 40 + "q":
            self.play().type(keys)
            wait_for(lambda: self.games() == [], "the game to be closed")

    def test_suspending_pauses_and_gives_the_shell_its_terminal(self):
        view = self.play()
        view.type("\032")
        self.assertNotIn("SCORE", view.wait("Stopped"))
        self.expect_status("paused")
        view.type("echo $((6 * 7))\n")
        view.wait("echo $((6 * 7))\n42")
        view.type("fg\n")
        view.wait("PAUSED", "SCORE")
        view.type("p")
        self.expect_status("playing")


class Sizes(ViewTest):
    def test_the_smallest_and_largest_boards(self):
        for width, height, size in (4, 4, (80, 24)), (32, 60, (120, 66)):
            self.write_rules("sized", still(
                f"board = {{ width = {width}, height = {height}, hidden = 4 }}"))
            self.new(rules="sized")
            state = self.move("wall_right drop")
            self.expect_shown(self.attach(state, size=size), state)

    def test_large_pieces_and_many_previews(self):
        view = self.play('''previews = 7, pieces = replace { X = { color = "#123456",
            shape = { "..#..", "..#..", "#####", "..#..", "..#.." } } }''', size=(120, 30))
        view.until(lambda screen: screen.count("█" * 10) == 7 + 1, "eight crosses")

    def test_too_small_pauses_and_the_size_named_is_enough(self):
        view = self.play()
        view.resize(40, 9)
        size = re.search(r"needs (\d+) x (\d+)", view.wait("needs", "40 x 9"))
        self.expect_status("paused")
        view.resize(*size.groups())
        view.wait("PAUSED", "SCORE", "━┛")

    def test_a_large_terminal_gets_double_size(self):
        view = self.play()
        view.resize(160, 50)
        view.wait("\n" + " " * 59 + "┗" + "━" * 40 + "┛")


class Looks(ViewTest):
    def test_pieces_have_the_colour_that_the_rules_give(self):
        view = self.play('pieces = replace { O = { color = "#ff8700", shape = { "##", "##" } } }')
        self.assertIn("\033[38;5;208m████", view.screen("-e"))

    def test_without_colour_blocks_are_hashes(self):
        for env in {"NO_COLOR": "1"}, {"TERM": "vt100"}:
            state = self.new()
            view = self.attach(state, env=env)
            view.until(lambda screen: well_cells(screen, "##") == state["piece"]["cells"], "##")
            self.assertNotRegex(view.screen("-e"), r"\033\[(3[0-8]|9\d)")

    def test_without_utf8_all_is_ascii(self):
        screen = self.play('title = "Café"', env={"LANG": "C"}).wait("Caf?", "[][]", "Left")
        self.assertTrue(screen.isascii(), screen)


class WithoutDaemon(ScratchTest):
    def test_plain_tetris_starts_one_and_plays_to_the_end(self):
        view = Tmux(self)
        view.wait("> Play")
        view.type("\r")
        view.wait("SCORE")
        view.type(" " * 40)
        view.wait("GAME OVER")
        self.assert_has(self.connect().call("state"), rules="guideline", reason="top_out")
