/* What the tables pay for a lock. */
#ifndef TETRIS_SCORE_H
#define TETRIS_SCORE_H

#include "tetris/game.h"

/* Moves the seat's lines, runs and level on by its last lock, and prices that lock. */
void score_lock(const struct rules *rules, struct seat *seat);

#endif
