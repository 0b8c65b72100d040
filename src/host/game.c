#include "host/game.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/emit.h"
#include "base/text.h"

/* No request may hold other games up for much more than a frame. */
#define CHANGE_BUDGET (25 * MILLISECOND)

const char *const game_clock_names[] = { "realtime", "manual", NULL };

/* A change in progress. */
struct change {
	struct game *game;
	int64_t started, cpu_deadline;
};

static struct buf backup; /* the value before the change; there is one change at a time */

static void
refresh(struct game *game)
{
	game->kind->progress(game->value, &game->progress);
}

static void
announce(struct game *game, int seat, unsigned news)
{
	if (game->observer != NULL && news != 0)
		game->observer(game, seat, news);
}

static struct change
begin(struct game *game)
{
	buf_truncate(&backup, 0);
	buf_add(&backup, game->value, game->progress.size);
	return (struct change){ .game = game, .started = clock_now() };
}

static void
set_paused(struct game *game, bool paused, const char *fault)
{
	game->paused = paused;
	free(game->fault);
	game->fault = fault != NULL ? xstrdup(fault) : NULL;
	if (game->kind->release_keys != NULL)
		game->kind->release_keys(game->value);
}

static void
restore(struct game *game)
{
	memcpy(game->value, backup.data, backup.length);
	refresh(game);
}

static bool
roll_back(struct change *change, const struct error *error)
{
	restore(change->game);
	if (error->code == ERROR_RULES)
		set_paused(change->game, true, error->message);
	return false;
}

/* The processor's clock is slow to read, so it is asked only once a change has taken a while. */
static bool
within_budget(struct change *change, struct error *error)
{
	if (clock_now() - change->started < MILLISECOND)
		return true;
	if (change->cpu_deadline == 0)
		change->cpu_deadline = clock_cpu() + CHANGE_BUDGET;
	return clock_cpu() < change->cpu_deadline ||
	    fail(error, ERROR_LIMIT,
		"this request takes too long under these rules; send fewer moves or frames at once");
}

static void
after_step(struct change *change)
{
	struct game *game = change->game;

	refresh(game);
	for (int seat = 0; seat < game->progress.players; seat++)
		announce(game, seat, game->progress.news[seat]);
}

bool
game_move(struct game *game, int seat, const char *const *moves, int count, bool *applied,
    struct error *error)
{
	if (!game_check_playing(game, seat, error))
		return false;
	struct change change = begin(game);
	for (int i = 0; i < count; i++) {
		if (i > 0 && !within_budget(&change, error))
			return roll_back(&change, error);
		enum outcome outcome = game->kind->apply(game->value, seat, moves[i], error);
		if (outcome == OUTCOME_FAILED)
			return roll_back(&change, error);
		if (applied != NULL)
			applied[i] = outcome == OUTCOME_APPLIED;
		after_step(&change);
	}
	return true;
}

bool
game_advance(struct game *game, int64_t frames, struct error *error)
{
	if (game->kind->advance == NULL)
		return fail(error, ERROR_REFUSED,
		    "game %" PRId64 " has no frames: time plays no part in it", game->number);
	struct change change = begin(game);
	while (frames > 0 && !game->progress.over) {
		int64_t passed = game->kind->advance(game->value, frames, error);

		if (passed < 0 || (passed < frames && !within_budget(&change, error)))
			return roll_back(&change, error);
		frames -= passed;
		after_step(&change);
	}
	return true;
}

static bool
check_not_over(const struct game *game, int seat, struct error *error)
{
	if (game->progress.over || (seat >= 0 && game->progress.endings[seat] != ENDING_NONE))
		return fail(error, ERROR_REFUSED,
		    "game %" PRId64 " is over (%s); start another with `new`", game->number,
		    ending_names[game->progress.endings[GREATER(seat, 0)]]);
	return true;
}

bool
game_check_playing(const struct game *game, int seat, struct error *error)
{
	if (!check_not_over(game, seat, error))
		return false;
	if (game->paused)
		return fail(error, ERROR_REFUSED,
		    "game %" PRId64 " is paused; go on with `resume`%s%s", game->number,
		    game->fault != NULL ? ". It stopped because of: " : "",
		    game->fault != NULL ? game->fault : "");
	return true;
}

static bool
pause_or_resume(struct game *game, bool paused, struct error *error)
{
	if (!check_not_over(game, -1, error))
		return false;
	if (game->paused != paused) {
		set_paused(game, paused, NULL);
		announce(game, 0, NEWS_STATE);
	}
	return true;
}

bool
game_pause(struct game *game, struct error *error)
{
	return pause_or_resume(game, true, error);
}

bool
game_resume(struct game *game, struct error *error)
{
	return pause_or_resume(game, false, error);
}

bool
game_reload(struct game *game, struct ruleset *ruleset, struct error *error)
{
	if (!check_not_over(game, -1, error))
		return false;
	if (kind_of(ruleset) != game->kind)
		return fail(error, ERROR_REFUSED,
		    "the file now describes another kind of game; start a new game");
	begin(game);
	if (!game->kind->change_rules(game->value, ruleset, error)) {
		restore(game);
		return false;
	}
	ruleset_hold(ruleset);
	ruleset_release(game->ruleset);
	game->ruleset = ruleset;
	game->reloads++;
	refresh(game);
	announce(game, 0, NEWS_STATE);
	return true;
}

bool
game_running(const struct game *game)
{
	return !game->paused && !game->closed && !game->progress.over;
}

int64_t
game_deadline(const struct game *game)
{
	return game_running(game) && game->kind->deadline != NULL ?
	    game->kind->deadline(game->value) :
	    NEVER;
}

static bool
read_common_setup(struct game *game, const json_t *setup, struct error *error)
{
	const char *seed = json_string_value(json_object_get(setup, "seed"));
	const char *clock = json_string_value(json_object_get(setup, "clock"));
	int index = clock != NULL ? text_index(game_clock_names, clock) : GAME_REALTIME;

	if (seed == NULL || !text_to_uint(seed, &game->seed) || index < 0)
		return fail(error, ERROR_PARAMS, "the seed or the clock is not valid");
	game->clock = (enum game_clock)index;
	return true;
}

struct game *
game_new(struct ruleset *ruleset, const json_t *setup, struct error *error)
{
	struct game *game = xcalloc(1, sizeof *game);

	game->ruleset = ruleset_hold(ruleset);
	game->kind = kind_of(ruleset);
	if (read_common_setup(game, setup, error))
		game->value = game->kind->create(ruleset, game->seed, setup, error);
	if (game->value == NULL) {
		game_free(game);
		return NULL;
	}
	refresh(game);
	return game;
}

void
game_free(struct game *game)
{
	if (game == NULL)
		return;
	ruleset_release(game->ruleset);
	free(game->value);
	free(game->fault);
	free(game);
}

static void
describe_heading(const struct game *game, int seat, struct buf *out)
{
	const struct ruleset *ruleset = game->ruleset;
	enum ending ending = game->progress.endings[seat];
	char seed[24];

	if (ending == ENDING_NONE && game->closed)
		ending = ENDING_CLOSED;
	snprintf(seed, sizeof seed, "%" PRIu64, game->seed);
	emit_string(out, "kind", ruleset->dialect->kind);
	emit_string(out, "rules", ruleset->name);
	emit_string(out, "mode", ruleset->mode != NULL ? ruleset->mode->name : NULL);
	emit_string(out, "seed", seed);
	emit_string(out, "clock", game_clock_names[game->clock]);
	emit_string(out, "status",
	    ending != ENDING_NONE ? "over" :
		game->paused      ? "paused" :
				    "playing");
	if (ending != ENDING_NONE)
		emit_string(out, "reason", ending_names[ending]);
	if (game->reloads > 0)
		emit_int(out, "reloads", game->reloads);
	if (game->fault != NULL)
		emit_string(out, "error", game->fault);
}

void
game_describe(const struct game *game, int seat, enum subject subject, struct buf *out)
{
	emit_int(out, "game", game->number);
	if (subject != SUBJECT_STATE)
		emit_int(out, "seat", seat);
	if (subject == SUBJECT_STATE || subject == SUBJECT_RESULT)
		describe_heading(game, seat, out);
	game->kind->describe(game->value, seat, subject, out);
}
