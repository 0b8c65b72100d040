/* Methods for bots: playing by whole placements, not by keys. */
#include <inttypes.h>

#include "daemon/command.h"
#include "host/change.h"

static bool
check_has_pieces(struct call *call)
{
	const struct game *game = call->room->game;

	return game->kind->list_placements != NULL ||
	    fail(&call->error, ERROR_REFUSED, "game %" PRId64 " has no pieces to place; use `move`",
		game->number);
}

static bool
run_placements(struct call *call)
{
	const struct game *game = call->room->game;

	return check_has_pieces(call) &&
	    game->kind->list_placements(
		game->value, call->seat, call_flag(call, "paths", false), call->out, &call->error);
}

static const struct param placements_params[] = {
	GAME_PARAM(PARAM_BARE),
	FLAG_PARAM("paths", "give each a shortest list of moves"),
	SEAT_PARAM,
	NO_MORE_PARAMS,
};

const struct command placements_command = { "placements",
	"list every place where the piece can lock", placements_params, READS_GAME,
	run_placements };

static bool
check_one_way(struct call *call)
{
	bool by_index = call_integer(call, "index", -1) >= 0,
	     by_cells = json_object_get(call->params, "cells") != NULL;

	if (by_index == by_cells)
		return fail(&call->error, ERROR_PARAMS,
		    "give either an `index` into the list of placements, or `cells`");
	return by_cells ||
	    (json_object_get(call->params, "spin") == NULL &&
		json_object_get(call->params, "hold") == NULL) ||
	    fail(&call->error, ERROR_PARAMS,
		"`spin` and `hold` go with `cells`; an `index` says all that already");
}

static bool
run_place(struct call *call)
{
	static const char *moves[MAX_MOVES];
	struct path path = { moves, 0 };
	struct game *game = call->room->game;

	return check_one_way(call) && check_has_pieces(call) &&
	    game_check_playing(game, call->seat, &call->error) &&
	    game->kind->find_path(game->value, call->seat, call->params, &path, &call->error) &&
	    game_place(game, call->seat, &path, &call->error) && call_reply_state(call);
}

static const char *const spins[] = { "none", "mini", "full", NULL };

static const struct param place_params[] = {
	{ "index", PARAM_INTEGER, PARAM_BARE, "an entry of `placements`, from 0", 0, INT64_MAX,
	    NULL },
	{ "cells", PARAM_JSON, 0, "or the cells to lock on, as in [[3,0],[4,0],[5,0],[4,1]]", 0, 0,
	    NULL },
	{ "spin", PARAM_STRING, 0, "with cells: none, mini or full (the best there is)", 0, 0,
	    spins },
	FLAG_PARAM("hold", "with cells: whether to hold first (only if need be)"),
	{ "pieces", PARAM_INTEGER, 0, "refuse unless exactly so many have locked", 0, INT64_MAX,
	    NULL },
	GAME_PARAM(0),
	SEAT_PARAM,
	NO_MORE_PARAMS,
};

const struct command place_command = { "place", "lock the piece at one of its placements",
	place_params, NEEDS_LIVE_GAME, run_place };
