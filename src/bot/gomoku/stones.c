/* The same file has our own Gomoku player, which is little more than these and the search. */
#include "bot/gomoku/stones.h"

#include <poll.h>
#include <stdlib.h>

#include "base/rng.h"
#include "bot/gomoku/sage.h"
#include "client/member.h"

/* Stone by stone and unjudged, since a reload may have made an earlier one a foul. */
bool
stones_read(
    const struct gomoku_rules *rules, const json_t *state, struct gomoku *game, struct error *error)
{
	const json_t *moves = json_object_get(state, "moves");
	int size = (int)member_int(state, "size", 0), point;

	if (!gomoku_start(game, rules, size, error))
		return false;
	for (size_t i = 0; i < json_array_size(moves) && i < COUNT(game->moves); i++) {
		const char *name = json_string_value(json_array_get(moves, i));

		if (!point_parse(name != NULL ? name : "", size, &point, error))
			return false;
		game->grid.cells[point] = (uint8_t)gomoku_turn(game);
		game->moves[game->count++] = (uint16_t)point;
	}
	return true;
}

bool
stones_our_turn(const struct player_spec *spec, const json_t *state, struct request *request)
{
	*request = (struct request){ 0 };
	return spec->every_seat ||
	    member_is(state, "turn", stone_color_names[member_int(state, "seat", 0) != 0]);
}

struct request
stones_move(int point)
{
	char name[POINT_NAME_SIZE];

	return (
	    struct request){ "move", json_pack("{s[s]}", "moves", point_name(point, name)), true };
}

struct own {
	const struct player_spec *spec;
	const struct gomoku_rules *rules;
	struct sage *sage;
};

static void *
open_own(const struct player_spec *spec, const struct ruleset *ruleset, struct error *error)
{
	struct own own = { spec, ruleset->tables, sage_new(ruleset->tables, rng_fresh_seed()) };

	(void)error;
	return xmemdup(&own, sizeof own);
}

bool
stones_have_changed(void *spec)
{
	const struct client *client = ((const struct player_spec *)spec)->client;
	struct pollfd news = { client != NULL ? client->fd : -1, POLLIN, 0 };

	return poll(&news, 1, 0) > 0;
}

static bool
choose(void *self, const json_t *state, int refusals, struct request *request, struct error *error)
{
	const struct own *own = self;
	struct gomoku game;

	(void)refusals;
	if (!stones_our_turn(own->spec, state, request))
		return true;
	if (!stones_read(own->rules, state, &game, error))
		return false;
	struct sage_request asked = { &game.grid, gomoku_turn(&game), own->spec->level,
		own->spec->nanoseconds, stones_have_changed, (void *)own->spec };
	int point = sage_choose(own->sage, &asked);
	if (point == NO_POINT)
		return fail(error, ERROR_REFUSED, "there is no legal point left");
	if (!stones_have_changed(asked.context))
		*request = stones_move(point);
	return true;
}

static void
close_own(void *self)
{
	sage_free(((struct own *)self)->sage);
	free(self);
}

const struct player_type gomoku_player = { .kind = "gomoku",
	.open = open_own,
	.choose = choose,
	.close = close_own,
	.milliseconds = STONE_MILLISECONDS };
