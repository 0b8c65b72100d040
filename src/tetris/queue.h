/* The pieces to come: first those set in advance, then the randomizer's. */
#ifndef TETRIS_QUEUE_H
#define TETRIS_QUEUE_H

#include "tetris/game.h"

/* The pieces set in advance, which lie behind the game's last seat. */
uint8_t *queue_preset(struct tetris *game);

/* Deals until the previews are full. */
void queue_fill(struct tetris *game, struct seat *seat);

int queue_take(struct tetris *game, struct seat *seat);

#endif
