/* Garbage rows: sending, cancelling and rising. */
#ifndef TETRIS_GARBAGE_H
#define TETRIS_GARBAGE_H

#include "tetris/game.h"

/* Raises rows at once, each with its holes elsewhere than the row above. */
void garbage_add(const struct rules *rules, struct seat *seat, int rows);

/* Takes up to so many rows off those waiting, oldest first, and returns how many are left over. */
int garbage_cancel(struct seat *seat, int rows);

/* One attack: it cancels what it can, and the rest goes to the next opponent in turn. */
void garbage_attack(struct tetris *game, struct seat *seat, int rows);

void garbage_rise(const struct tetris *game, struct seat *seat);
int garbage_incoming(const struct seat *seat);

#endif
