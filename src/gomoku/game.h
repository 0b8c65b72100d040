/* A game of stones in a row: a plain value, like a falling-block game. */
#ifndef GOMOKU_GAME_H
#define GOMOKU_GAME_H

#include "gomoku/grid.h"

struct gomoku {
	struct grid grid;
	bool over;
	enum color winner;
	int count;
	uint16_t moves[MAX_SIZE * MAX_SIZE]; /* black's first */
};

/* Fails if a line could not fit a board of that size. */
bool gomoku_start(
    struct gomoku *game, const struct gomoku_rules *rules, int size, struct error *error);

static inline enum color
gomoku_turn(const struct gomoku *game)
{
	return game->count % 2 == 0 ? BLACK : WHITE;
}

/* For the side to move. A refusal says why, and changes nothing. */
bool gomoku_play(struct gomoku *game, int point, struct error *error);

/* Ends the game if the side to move has nowhere to play: a draw on a full board, else its loss. */
void gomoku_check_stuck(struct gomoku *game);

#endif
