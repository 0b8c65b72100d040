/* Methods that open and close games. */
#include <inttypes.h>
#include <string.h>

#include "base/rng.h"
#include "base/text.h"
#include "daemon/command.h"
#include "host/catalog.h"

static int64_t last_number;

static bool
open_room(struct call *call, struct game *game)
{
	if (game == NULL)
		return false;
	game->number = ++last_number;
	call->room = rooms_add(game);
	call->session->game = game->number;
	return call_reply_state(call);
}

static bool
check_setup_keys(struct call *call, const struct ruleset *ruleset)
{
	static const char *const common[] = { "rules", "mode", "seed", "clock", NULL };
	const char *key;
	const json_t *value;

	json_object_foreach (call->params, key, value) {
		if (text_index(common, key) < 0 &&
		    text_index(kind_of(ruleset)->setup_keys, key) < 0)
			return fail(&call->error, ERROR_PARAMS,
			    "%s: a %s game has no such parameter", key, ruleset->dialect->kind);
	}
	return true;
}

static bool
run_new(struct call *call)
{
	struct ruleset *ruleset = catalog_load(
	    call_string(call, "rules", "guideline"), call_string(call, "mode", NULL), &call->error);

	if (ruleset == NULL)
		return false;
	if (json_object_get(call->params, "seed") == NULL)
		json_object_set_new(
		    call->params, "seed", json_sprintf("%" PRIu64, rng_fresh_seed()));
	bool done = check_setup_keys(call, ruleset) && rooms_make_room(&call->error) &&
	    open_room(call, game_new(ruleset, call->params, &call->error));
	ruleset_release(ruleset);
	return done;
}

static const struct param new_params[] = {
	TEXT_PARAM("rules", PARAM_BARE, "a rule set's name or a rule file's path (guideline)"),
	TEXT_PARAM("mode", 0, "one of the rule set's modes"),
	{ "seed", PARAM_SEED, 0, "decides the pieces; any unsigned 64-bit number", 0, 0, NULL },
	{ "level", PARAM_INTEGER, 0, "the level to start at", 0, INT64_MAX, NULL },
	{ "clock", PARAM_STRING, 0, "realtime, or manual: frames pass only by `tick`", 0, 0,
	    game_clock_names },
	{ "players", PARAM_INTEGER, 0, "how many seats there are (1)", 1, MAX_SEATS, NULL },
	{ "board", PARAM_ROWS, 0, "the locked cells, top row first, as in ..T......./.TTT..####", 0,
	    64, NULL },
	TEXT_PARAM("queue", 0, "pieces to deal first, as in TSZ"),
	TEXT_PARAM("hold", 0, "the piece in the hold"),
	{ "piece", PARAM_JSON, 0, "the piece in play: name, rotation and cells", 0, 0, NULL },
	NO_MORE_PARAMS,
};

const struct command new_command = { "new", "start a game", new_params, false, run_new };

static bool
run_close(struct call *call)
{
	struct room *room = call->room;

	room->game->closed = true;
	call_reply_state(call);
	if (call->session->game == room->game->number)
		call->session->game = 0;
	call->room = NULL;
	room_close(room);
	return true;
}

static const struct param close_params[] = { GAME_PARAM(PARAM_BARE), SEAT_PARAM, NO_MORE_PARAMS };

const struct command close_command = { "close", "end a game and free its place", close_params, true,
	run_close };
