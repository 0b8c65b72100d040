#include "tetris/hook.h"

#include "base/text.h"
#include "tetris/garbage.h"

struct hook_call
hook_query(const struct tetris *game, const struct seat *seat, enum hook hook)
{
	return (struct hook_call){
		.hook = hook,
		.game = game,
		.seat = seat,
		.stack = &seat->board.stack,
		.level_before = seat->level,
		.answer = { .level = seat->level, .b2b = seat->b2b, .ghost = seat->ghost },
	};
}

struct hook_call
hook_event(const struct tetris *game, struct seat *seat, enum hook hook)
{
	struct hook_call call = hook_query(game, seat, hook);

	call.state = seat->state;
	call.rng = hook == HOOK_RANDOMIZER ? &seat->piece_rng : &seat->hook_rng;
	return call;
}

void
hook_run(struct hook_call *call)
{
	struct hooks *hooks = call->game->rules->hooks;

	if (!hooks->failed)
		hooks->call(hooks, call);
}

void
hook_run_and_apply(struct seat *seat, struct hook_call *call)
{
	const struct rules *rules = call->game->rules;
	struct answer *answer = &call->answer;
	struct board board;

	answer->board = &board;
	hook_run(call);
	answer->board = NULL;
	tetris_add_score(rules, seat, answer->points);
	tetris_set_level(rules, seat, answer->level);
	seat->ghost = answer->ghost;
	if (answer->has_board)
		seat->board = board;
	garbage_add(rules, seat, answer->garbage);
	if (answer->over != ENDING_NONE)
		seat->ending = answer->over;
}

void
hook_update_grade(const struct tetris *game, struct seat *seat)
{
	if (!hook_exists(game->rules, HOOK_GRADE))
		return;
	struct hook_call call = hook_event(game, seat, HOOK_GRADE);
	text_copy(call.answer.text, sizeof call.answer.text, seat->grade);
	hook_run(&call);
	text_copy(seat->grade, sizeof seat->grade, call.answer.text);
}

bool
tetris_hook_failed(const struct rules *rules, struct error *error)
{
	if (rules->hooks == NULL || !rules->hooks->failed)
		return false;
	rules->hooks->failed = false;
	*error = rules->hooks->error;
	return true;
}
