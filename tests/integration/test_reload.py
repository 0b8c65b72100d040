"""`reload`, and the view's --live."""

from harness import BAD_RULES, REFUSED, DaemonTest, wait_for
from terminal import Tmux


def variant(extra=""):
    return f'return {{ extends = "guideline", levels = {{ gravity = 600 }}, {extra} }}'


class Reload(DaemonTest):
    def start_game(self, extra="", **params):
        self.write_rules("mine", variant(extra))
        return self.new(rules="mine", **params)

    def test_the_stack_stays_and_the_new_rules_count(self):
        self.start_game(board=["###....###", "#........."], queue="OI")
        before = self.move("wall_left drop")
        self.write_rules("mine", variant("scoring = { hard_drop = 0 }, previews = 7"))
        after = self.call("reload")
        self.assert_has(after, board=before["board"], piece=before["piece"], score=before["score"])
        self.assertEqual(after["queue"][:5], before["queue"])
        self.assertEqual(len(after["queue"]), 7)
        self.assertEqual(self.move("drop")["score"], before["score"])

    def test_the_piece_in_play_takes_the_new_speed(self):
        top = self.start_game()["piece"]["cells"][0][1]
        self.write_rules("mine", 'return { extends = "guideline", levels = { frames = 2 } }')
        self.call("reload")
        self.assertEqual(self.call("tick", frames=6)["piece"]["cells"][0][1], top - 3)

    def test_state_is_carried_by_name(self):
        hook = ('on_lock = function(e, s) s.n = s.n + 1 end,'
                'figures = { { label = "N", value = "n" } }')
        self.start_game("state = { n = 0 }, " + hook)
        self.move("drop drop")
        self.write_rules("mine", variant("state = { a = 50, n = 0 }, " + hook))
        self.call("reload")
        self.assertEqual(self.move("drop")["figures"], [{"label": "N", "value": "3"}])

    def test_refusals_change_nothing(self):
        before = self.start_game()
        for extra, code, phrase in (("board = { width = 8 }", REFUSED, "board size"),
                                    ("pieces = { S = remove }", REFUSED, "pieces changed"),
                                    ("previws = 1", BAD_RULES, "previws")):
            self.write_rules("mine", variant(extra))
            with self.subTest(extra=extra), self.refused(code, phrase):
                self.call("reload")
            self.assertEqual(self.call("state"), before)


class Live(DaemonTest):
    def setUp(self):
        super().setUp()
        self.path = self.write("work/mine.lua", variant())
        self.view = Tmux(self, "--live", self.path)
        self.view.wait("SCORE")
        self.board = self.move("drop")["board"]

    def save_by_rename(self, text):
        self.write("work/.mine.swp", text).replace(self.path)

    def test_each_save_counts_however_it_is_made(self):
        self.path.write_text(variant('title = "In place"'))
        self.view.wait("In place")
        for title in ("Renamed", "Renamed again"):
            self.save_by_rename(variant(f'title = "{title}"'))
            self.view.wait(title)
        self.assert_has(self.call("state"), game=1, board=self.board, status="playing")

    def test_a_parent_is_watched_too(self):
        parent = self.write("work/base.lua", variant())
        self.path.write_text('return { extends = "base", title = "Child" }')
        self.view.wait("Child", "HOLD")
        parent.write_text(variant("hold = false"))
        self.view.wait_gone("HOLD")

    def test_an_error_shows_while_the_old_rules_stay(self):
        self.save_by_rename(variant("scoring = { lnes = {} }"))
        self.view.wait("scoring.lnes")
        self.view.type(" ")
        wait_for(lambda: self.call("state")["pieces"] == 2, "the drop")
        self.view.wait("scoring.lnes")
        self.save_by_rename(variant())
        self.view.wait_gone("scoring.lnes")

    def test_a_mended_hook_resumes_the_game(self):
        self.save_by_rename(variant('title = "Bad", on_lock = function() error("boom") end'))
        self.view.wait("Bad")
        self.view.type(" ")
        self.view.wait("boom")
        self.save_by_rename(variant())
        self.view.wait_gone("boom")
        self.assert_has(self.call("state"), status="playing", board=self.board)

    def test_another_board_restarts_with_the_same_seed(self):
        seed = self.call("state")["seed"]
        self.save_by_rename(variant('title = "Narrow", board = { width = 6 }'))
        self.view.wait("Narrow")
        self.assert_has(self.call("state"), game=2, width=6, seed=seed, board=[])
