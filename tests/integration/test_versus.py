"""Matches: seats, garbage, endings, waiting for players, and surviving a crash."""

from harness import BAD_PARAMS, REFUSED, Daemon, DaemonTest, wait_for

CLEAR = "cw wall_right drop"  # four rows of WELL
PASS = "drop"
WELL = ["O........."] + ["OOOOOOOOO."] * 8
TOP_OUT = "drop " * 30


def garbage_of(state):
    return [row for row in state["board"] if "#" in row]


class MatchTest(DaemonTest):
    def match(self, garbage="", players=2, rows=4, **params):
        self.write_rules("duel", f"""return {{ extends = "guideline", levels = {{ gravity = 600 }},
            attack = replace {{ lines = {{ 0, 0, 0, {rows} }} }},
            garbage = replace {{ {garbage} }} }}""")
        return self.new(**{"rules": "duel", "players": players, "board": WELL, "queue": "I" * 30,
                           **params})

    def play(self, seat, moves):
        return self.call("move", seat=seat, moves=moves.split())

    def states(self):
        return [self.call("state", seat=seat) for seat in range(self.call("info")["players"])]

    def column(self, key):
        return [state[key] for state in self.states()]


class Seats(MatchTest):
    def test_two_to_eight_are_dealt_the_same_pieces(self):
        for players in range(2, 9):
            self.new(rules="versus", players=players)
            dealt = [[self.play(seat, f"{side} drop")["queue"]
                      for side in ["wall_left", "wall_right"] * 6] for seat in range(players)]
            self.assertEqual(dealt, dealt[:1] * players)
            self.assertEqual(self.column("seat"), list(range(players)))

    def test_there_is_no_ninth_seat_and_none_beyond_the_last(self):
        with self.refused(BAD_PARAMS, "players"):
            self.new(players=9)
        self.match()
        with self.refused(BAD_PARAMS, "seat"):
            self.play(2, PASS)

    def test_opponents_are_the_other_seats_as_they_see_themselves(self):
        self.match(players=3)
        self.play(0, CLEAR)
        self.play(2, "left")
        states = self.states()
        for own in states:
            self.assertEqual([other["seat"] for other in own["opponents"]],
                             [seat for seat in range(3) if seat != own["seat"]])
            for other in own["opponents"]:
                self.assert_has({"reason": None, **states[other["seat"]]}, **other)

    def test_a_subscriber_hears_of_an_opponents_move(self):
        self.match()
        self.call("subscribe", game=1, seat=1, events=["state"])
        self.connect().call("move", game=1, seat=0, moves=["drop"])
        state = wait_for(lambda: (new := self.client.event("state"))["opponents"][0]["pieces"]
                         and new)
        self.assert_has(state, seat=1, pieces=0)


class Garbage(MatchTest):
    def test_an_attack_waits_and_rises_after_a_piece_that_clears_nothing(self):
        self.match()
        self.assert_has(self.play(0, CLEAR), attack=4, incoming=0)
        self.assertEqual(self.column("incoming"), [0, 4])
        self.assertEqual(garbage_of(self.states()[1]), [])
        state = self.play(1, PASS)
        rows = garbage_of(state)
        self.assertEqual((state["incoming"], state["board"][-4:]), (0, rows[:1] * 4))
        self.assertEqual(rows[0].count("."), 1)

    def test_an_attack_cancels_first_and_sends_the_rest(self):
        self.match("cap = 3")
        self.play(0, CLEAR)
        self.play(1, CLEAR)
        self.assertEqual(self.column("incoming"), [0, 0])
        self.play(0, CLEAR)
        self.assertEqual(self.play(1, PASS)["incoming"], 1)
        self.play(1, CLEAR)
        self.assertEqual(self.column("incoming"), [3, 0])

    def test_without_cancelling_attacks_cross(self):
        self.match("cancel = false")
        self.play(0, CLEAR)
        self.assertEqual(garbage_of(self.play(1, CLEAR)), [])
        self.assertEqual(self.column("incoming"), [4, 4])

    def test_the_delay_is_exact(self):
        self.match("delay = 20")
        self.play(0, CLEAR)
        self.call("tick", frames=19)
        self.assertEqual(self.play(1, PASS)["incoming"], 4)
        self.call("tick", frames=1)
        self.assertEqual(self.play(1, PASS)["incoming"], 0)

    def test_the_cap_spreads_an_attack_that_keeps_its_hole(self):
        self.match("cap = 2", rows=5)
        self.play(0, CLEAR)
        self.assertEqual([self.play(1, PASS)["incoming"] for _ in range(3)], [3, 1, 0])
        rows = garbage_of(self.states()[1])
        self.assertEqual(rows, rows[:1] * 5)

    def test_holes_and_messiness(self):
        self.match("holes = 3, messiness = 100", rows=6)
        self.play(0, CLEAR)
        rows = garbage_of(self.play(1, PASS))
        self.assertEqual([row.count(".") for row in rows], [3] * 6)
        self.assertTrue(all(one != other for one, other in zip(rows, rows[1:])), rows)

    def test_each_opponent_is_attacked_in_turn(self):
        self.match(players=3, board=WELL + WELL[1:5])
        seen = [self.play(1, CLEAR) and self.column("incoming") for _ in range(3)]
        self.assertEqual(seen, [[0, 0, 4], [4, 0, 4], [4, 0, 8]])

    def test_a_seat_that_is_out_is_passed_over(self):
        self.match(players=3)
        self.play(1, TOP_OUT)
        self.play(0, f"{CLEAR} {CLEAR}")
        self.assertEqual(self.column("incoming"), [0, 0, 8])


class Endings(MatchTest):
    def test_the_last_one_standing_wins(self):
        self.match(players=3)
        self.assert_has(self.play(0, TOP_OUT), status="over", winner=None)
        self.assertEqual(self.column("status"), ["over", "playing", "playing"])
        self.play(2, TOP_OUT)
        self.assertEqual(self.column("winner"), [1, 1, 1])
        self.assert_has(self.states()[1], status="over", reason="won")

    def test_garbage_can_win(self):
        self.match(rows=60)
        self.play(1, CLEAR)
        self.assert_has(self.play(0, PASS), status="over", winner=1)

    def test_topping_out_in_one_frame_is_a_draw(self):
        self.new(players=2, level=15)
        self.assert_has(self.call("tick", frames=6000), status="over", winner=None)
        self.assertEqual(self.column("reason"), ["draw", "draw"])


class Journal(MatchTest):
    def fight(self):
        self.match("messiness = 50, delay = 3", players=3)
        for seat, moves in (0, CLEAR), (1, PASS), (2, CLEAR), (1, PASS), (0, PASS), (2, CLEAR):
            self.play(seat, moves)
            self.call("tick", frames=4)
        self.assertTrue(garbage_of(self.states()[1]))
        return self.essence()

    def essence(self):
        keys = "board", "piece", "queue", "frame", "incoming", "attack", "opponents", "winner"
        return [{key: state[key] for key in keys} for state in self.states()]

    def test_a_match_replays_exactly(self):
        self.fight()
        self.play(0, TOP_OUT)
        self.play(1, TOP_OUT)
        end = self.essence()
        self.call("close")
        self.call("load", path=self.call("replays")["replays"][0]["replay"], playback=True)
        self.call("seek")
        self.assertEqual(self.essence(), end)

    def test_a_match_survives_a_kill(self):
        before = self.fight()
        self.daemon.kill()
        self.client = Daemon(self).connect()
        self.assertEqual(self.essence(), before)

    def test_in_real_time_it_then_waits_for_its_players(self):
        self.match(clock="realtime")
        self.play(0, CLEAR)
        self.daemon.kill()
        self.client = Daemon(self).connect()
        self.assert_has(self.call("state", seat=1), status="paused", waiting=[0, 1], incoming=4)


class Gathering(MatchTest):
    def sit(self, **params):
        player = self.connect()
        return player, player.call("join", game=1, **params)

    def test_play_starts_on_a_countdown_once_all_are_seated(self):
        self.assert_has(self.match(clock="realtime", wait=True), status="paused", waiting=[0, 1])
        self.call("subscribe", game=1, events=["state"])
        self.assert_has(self.sit()[1], seat=0, waiting=[1], countdown="(missing)")
        self.assert_has(self.sit()[1], seat=1, waiting=[], countdown=3, frame=0)
        with self.refused(REFUSED, "taken"):
            self.sit()
        counts = set()
        while (state := self.client.event("state"))["status"] == "paused":
            counts.add(state.get("countdown"))
        self.assertLessEqual({2, 1}, counts)
        self.assert_has(state, status="playing", waiting="(missing)", countdown="(missing)")

    def test_leaving_pauses_and_coming_back_counts_down(self):
        self.match(clock="realtime")
        self.sit()
        self.sit()[0].close()
        wait_for(lambda: self.call("state")["status"] == "paused")
        self.assert_has(self.call("state"), waiting=[1])
        player, state = self.sit()
        self.assert_has(state, seat=1, countdown=3)
        self.assert_has(player.call("leave", game=1), waiting=[1], countdown="(missing)")

    def test_a_player_who_is_out_is_not_missed(self):
        self.match(clock="realtime", players=3)
        player = self.sit()[0]
        self.play(0, TOP_OUT)
        player.call("leave", game=1)
        self.assertEqual(self.column("status"), ["over", "playing", "playing"])

    def test_plain_pause_and_resume_end_the_waiting(self):
        self.match(clock="realtime", wait=True)
        self.assert_has(self.call("pause"), status="paused", waiting="(missing)")
        self.assert_has(self.call("resume", wait=True), status="paused", waiting=[0, 1])
        self.assert_has(self.call("resume"), status="playing", waiting="(missing)")
