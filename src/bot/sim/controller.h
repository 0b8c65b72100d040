/* Plays a game of one seat by a policy, a piece at a time, without hold or previews. */
#ifndef BOT_CONTROLLER_H
#define BOT_CONTROLLER_H

#include "bot/sim/policy.h"
#include "tetris/game.h"

/* The caller frees it. It serves one thread. */
struct controller *controller_create(const struct rules *rules, const struct policy *policy);

/* Seeds the dice of the random policy. */
void controller_begin(struct controller *controller, const struct tetris *game);

/* Places the piece in play, or waits for one. Ask tetris_hook_failed() afterwards. */
void controller_step(struct controller *controller, struct tetris *game);

#endif
