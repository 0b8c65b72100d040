/* How a piece comes into play. */
#ifndef TETRIS_SPAWN_H
#define TETRIS_SPAWN_H

#include "tetris/game.h"

void spawn_next(struct tetris *game, struct seat *seat);
bool spawn_from_hold(struct tetris *game, struct seat *seat);

/* Puts a piece in play exactly there, as a set position asks. */
void spawn_at(const struct rules *rules, struct seat *seat, struct pose pose);

#endif
