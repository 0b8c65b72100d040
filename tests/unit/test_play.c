/* What moves and locks do: the queue, hold, spins, pay, garbage and the end of a game. */
#include "fixture.h"

#include <string.h>

#include "tetris/garbage.h"

#define WELL "#########./#########./#########./#########."
#define INTO_WELL "cw wall_right drop"
#define TSD_SLOT "####....../###...####/####.#####"

static void
expect_deal(const char *keys, uint64_t seed, const char *expected)
{
	struct tetris *game = START(.keys = keys, .seed = seed);
	char dealt[32] = "";

	for (size_t i = 0; i < strlen(expected); i++) {
		dealt[i] = piece_name(game);
		set_board(game, "");
		play(game, "drop");
	}
	assert_string_equal(dealt, expected);
}

/* Replays and shared seeds rest on these: never change them. */
static void
seeds_deal_the_same_pieces_for_ever(void **state UNUSED)
{
	expect_deal("", 0, "JZOLTISSTOIJLZOTJIZLS");
	expect_deal("", 7, "SLTJOIZJTSIOZLOTJILZS");
	expect_deal("", UINT64_MAX, "IZSLJTOTSIOJZLLJIZTOS");
	expect_deal("previews = 0", 7, "SLTJOIZJTSIOZLOTJILZS");
	expect_deal("randomizer = 'uniform'", 7, "LZSSTTZLISTOSTJZZJJLT");
}

static void
previews_are_the_pieces_that_come_and_bags_are_whole(void **state UNUSED)
{
	struct tetris *game = START(.seed = 3);
	int order[70 + MAX_PREVIEWS];
	unsigned bag = 0;

	for (int i = 0; i < 70; i++) {
		int piece = game->seats->falling.pose.piece;

		assert_true(i == 0 || order[i] == piece);
		for (int ahead = 0; ahead < 5; ahead++) {
			assert_true(i == 0 || ahead == 4 ||
			    order[i + 1 + ahead] == game->seats->queue[ahead]);
			order[i + 1 + ahead] = game->seats->queue[ahead];
		}
		bag = (i % 7 == 0 ? 0 : bag) | 1U << piece;
		assert_int_equal(__builtin_popcount(bag), i % 7 + 1);
		set_board(game, "");
		play(game, "drop");
	}
}

static void
hold_swaps_once_a_piece_and_spawns_afresh(void **state UNUSED)
{
	struct tetris *game = START(.queue = "TIOS");

	assert_true(play(game, "cw left down hold"));
	assert_int_equal(piece_name(game), 'I');
	assert_false(play(game, "hold"));
	assert_true(play(game, "drop hold"));
	play(game, "drop");
	expect_board(game, "....T...../...TTT..../...IIII...");
	assert_int_equal(piece_name(game), 'S');
	assert_int_equal(game->seats->hold, rules_piece(game->rules, 'O'));
}

static void
a_hard_drop_goes_all_the_way_and_locks(void **state UNUSED)
{
	struct tetris *game = START(.queue = "L");

	play(game, "down down drop");
	expect_board(game, ".....L..../...LLL....");
	assert_int_equal(game->seats->score, 2 + 2 * 17);
}

static void
full_rows_clear_together_even_with_a_gap(void **state UNUSED)
{
	struct tetris *game =
	    START(.queue = "I", .board = "##......../#########./.########./#########./#########.");

	play(game, INTO_WELL);
	assert_int_equal(game->seats->last.lines, 3);
	expect_board(game, "##......../.########I");
}

static void
four_turns_come_back_and_walls_kick(void **state UNUSED)
{
	static const char *const parents[] = { "guideline", "simple", "classic" };

	for (size_t i = 0; i < COUNT(parents); i++) {
		for (const char *name = "IJLOSTZ"; *name != '\0'; name++) {
			struct tetris *game = START(.parent = parents[i], .queue = name);

			play(game, "down down down");
			struct pose before = game->seats->falling.pose;
			assert_true(play(game, "cw cw cw cw"));
			assert_memory_equal(&game->seats->falling.pose, &before, sizeof before);
			if (strcmp(parents[i], "classic") != 0)
				assert_true(play(game, "cw wall_left cw") &&
				    play(game, "cw wall_right cw"));
		}
	}
}

static void
misdrawn_pieces_are_refused(void **state UNUSED)
{
	assert_non_null(strstr(
	    fixture_refusal("pieces = { S = { shapes = { '.##/##./...', '.#./.##/...' } } }"),
	    "has 3 cells"));
	assert_non_null(strstr(
	    fixture_refusal("pieces = { L = { shapes = { '..#/###/...', '.#./.##/..#' } } }"),
	    "not a true turn"));
	assert_non_null(strstr(
	    fixture_refusal("pieces = { T = { shapes = { '.#./###/...', '.#./.#./.##' } } }"),
	    "not a true turn"));
}

static void
expect_lock(const struct tetris *game, enum spin spin, int lines, int points, int attack)
{
	assert_int_equal(game->seats->last.spin, spin);
	assert_int_equal(game->seats->last.lines, lines);
	assert_int_equal(game->seats->last.points, points);
	assert_int_equal(game->seats->last.attack, attack);
}

static void
t_spins_are_classed_and_paid(void **state UNUSED)
{
	struct tetris *game = START(.queue = "T", .board = TSD_SLOT, .level = 2);

	play(game, "cw floor cw drop");
	expect_lock(game, SPIN_FULL, 2, 2400, 4);
	game = START(.queue = "T", .board = ".#########");
	play(game, "wall_left floor cw drop");
	expect_lock(game, SPIN_MINI, 1, 200, 0);
	game = START(.queue = "T", .board = ".########.");
	play(game, "wall_left floor cw drop");
	expect_lock(game, SPIN_MINI, 0, 100, 0);
	game =
	    START(.queue = "T", .board = "##......../#........./#.########/#..#######/#.########");
	play(game, "floor wall_left cw drop");
	expect_lock(game, SPIN_FULL, 3, 1600, 6);
}

static void
a_fall_after_the_turn_is_no_spin(void **state UNUSED)
{
	struct tetris *game = START(.queue = "T", .board = ".#########");

	play(game, "cw wall_left drop");
	expect_lock(game, SPIN_NONE, 1, 100, 0);
}

static void
play_on(struct tetris *game, const char *board, const char *moves)
{
	set_board(game, board);
	play(game, moves);
}

static void
only_a_plain_clear_ends_back_to_back(void **state UNUSED)
{
	struct tetris *game = START(.keys = "levels = { lines = 0 }", .queue = "IOTOIOI");

	play_on(game, "#........./" WELL, INTO_WELL " drop");
	play_on(game, TSD_SLOT, "cw floor cw drop");
	expect_lock(game, SPIN_FULL, 2, 1800, 5);
	play(game, "drop");
	play_on(game, "#########.", INTO_WELL);
	assert_int_equal(game->seats->b2b, 0);
	play(game, "drop");
	play_on(game, "#........./" WELL, INTO_WELL);
	expect_lock(game, SPIN_NONE, 4, 800, 4);
}

static void
combos_add_50_each_until_a_piece_clears_nothing(void **state UNUSED)
{
	static const int attacks[] = { 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5 };
	struct tetris *game = START(.keys = "levels = { lines = 0 }", .queue = "IIIIIIIIIIIIII");

	for (int combo = 0; combo < (int)COUNT(attacks); combo++) {
		play_on(game, "#########.", INTO_WELL);
		expect_lock(game, SPIN_NONE, 1, 100 + 50 * combo, attacks[combo]);
	}
	play(game, "drop");
	assert_int_equal(game->seats->combo, 0);
}

static void
perfect_clears_add_their_bonus(void **state UNUSED)
{
	struct tetris *game = START(.queue = "IOIOI", .board = "###....###");

	play(game, "drop");
	expect_lock(game, SPIN_NONE, 1, 100 + 800, 10);
	play(game, "drop");
	play_on(game, WELL, INTO_WELL);
	expect_lock(game, SPIN_NONE, 4, 800 + 2000, 14);
	play(game, "drop");
	play_on(game, WELL, INTO_WELL);
	expect_lock(game, SPIN_NONE, 4, 1200 + 3200, 15);
}

static void
from_level_n_the_first_rise_takes_10n_lines(void **state UNUSED)
{
	struct tetris *game = START(.queue = "IIIIIIIIII", .level = 3);

	while (game->seats->lines < 40) {
		assert_int_equal(game->seats->level, game->seats->lines < 30 ? 3 : 4);
		play_on(game, WELL, INTO_WELL);
	}
	assert_int_equal(game->seats->level, 5);
}

static void
a_piece_locked_out_of_sight_ends_the_game(void **state UNUSED)
{
	struct tetris *game = START(.keys = "board = { height = 4 }", .queue = "OO",
	    .board = "..#######./#########./#########./#########.");

	play(game, "wall_left drop");
	assert_false(game->over);
	play(game, "right right right drop");
	assert_int_equal(game->seats->ending, ENDING_TOP_OUT);
	assert_false(play(game, "left"));
}

static void
a_new_piece_without_room_ends_the_game(void **state UNUSED)
{
	struct tetris *game = START(.parent = "simple", .queue = "OOOOOOOOOOO");

	while (!game->over)
		play(game, "drop");
	assert_int_equal(game->seats->pieces, 10);
	assert_int_equal(game->seats->ending, ENDING_TOP_OUT);
}

static void
garbage_waits_rises_and_can_push_a_player_out(void **state UNUSED)
{
	struct tetris *game = START(.keys = "board = { height = 8, hidden = 2 }", .players = 2,
	    .queue = "II", .board = WELL);

	play(game, INTO_WELL);
	assert_int_equal(garbage_incoming(&game->seats[1]), 14);
	assert_false(game->over);
	tetris_tap(game, 1, ACTION_DROP);
	assert_int_equal(game->seats[0].ending, ENDING_WON);
	assert_int_equal(game->seats[1].ending, ENDING_LOST);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(seeds_deal_the_same_pieces_for_ever),
		cmocka_unit_test(previews_are_the_pieces_that_come_and_bags_are_whole),
		cmocka_unit_test(hold_swaps_once_a_piece_and_spawns_afresh),
		cmocka_unit_test(a_hard_drop_goes_all_the_way_and_locks),
		cmocka_unit_test(full_rows_clear_together_even_with_a_gap),
		cmocka_unit_test(four_turns_come_back_and_walls_kick),
		cmocka_unit_test(misdrawn_pieces_are_refused),
		cmocka_unit_test(t_spins_are_classed_and_paid),
		cmocka_unit_test(a_fall_after_the_turn_is_no_spin),
		cmocka_unit_test(only_a_plain_clear_ends_back_to_back),
		cmocka_unit_test(combos_add_50_each_until_a_piece_clears_nothing),
		cmocka_unit_test(perfect_clears_add_their_bonus),
		cmocka_unit_test(from_level_n_the_first_rise_takes_10n_lines),
		cmocka_unit_test(a_piece_locked_out_of_sight_ends_the_game),
		cmocka_unit_test(a_new_piece_without_room_ends_the_game),
		cmocka_unit_test(garbage_waits_rises_and_can_push_a_player_out),
	};

	return cmocka_run_group_tests(tests, fixture_setup, fixture_teardown);
}
