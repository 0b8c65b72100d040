#include "host/tetris.h"

#include "rules/tetris.h"
#include "tetris/frame.h"
#include "tetris/move.h"

static bool
change_rules(void *value, const struct ruleset *ruleset, struct error *error)
{
	return tetris_change_rules(value, ruleset->tables, error);
}

static enum outcome
apply(void *value, int seat, const char *text, struct error *error)
{
	struct tetris *game = value;
	struct move move;

	if (!tetris_parse_move(text, &move, error))
		return OUTCOME_FAILED;
	bool applied = tetris_apply(game, seat, move);
	if (tetris_hook_failed(game->rules, error))
		return OUTCOME_FAILED;
	return applied ? OUTCOME_APPLIED : OUTCOME_IGNORED;
}

static void
report_progress(const void *value, struct progress *progress)
{
	const struct tetris *game = value;

	*progress = (struct progress){
		.size = game->size,
		.players = game->players,
		.over = game->over,
		.frame = game->frame,
		.rate_frames = game->rules->frame_rate.frames,
		.rate_seconds = game->rules->frame_rate.seconds,
	};
	for (int i = 0; i < game->players; i++) {
		progress->turns += game->seats[i].pieces;
		progress->news[i] = game->seats[i].news;
		progress->endings[i] = game->seats[i].ending;
	}
}

static int64_t
advance(void *value, int64_t frames, struct error *error)
{
	struct tetris *game = value;
	int64_t passed = tetris_advance(game, frames);

	return tetris_hook_failed(game->rules, error) ? -1 : passed;
}

static int64_t
deadline(const void *value)
{
	return tetris_deadline(value);
}

static void
release_keys(void *value)
{
	tetris_release_keys(value);
}

static const char *const setup_keys[] = { "level", "players", "board", "queue", "hold", "piece",
	NULL };

const struct kind tetris_kind = {
	.dialect = &tetris_dialect,
	.setup_keys = setup_keys,
	.create = tetris_create_from,
	.change_rules = change_rules,
	.apply = apply,
	.progress = report_progress,
	.describe = tetris_describe,
	.describe_rules = tetris_describe_rules,
	.advance = advance,
	.deadline = deadline,
	.release_keys = release_keys,
};
