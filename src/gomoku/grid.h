/* The stones on the board, and what one more would make: a win, a foul or neither. */
#ifndef GOMOKU_GRID_H
#define GOMOKU_GRID_H

#include <stdint.h>

#include "base/error.h"
#include "gomoku/rules.h"

/* A point is an index. A border of EDGE all round lets a walk stop without counting. */
enum {
	STRIDE = MAX_SIZE + 2,
	POINTS = STRIDE * STRIDE,
	DIRECTIONS = 4,
	NO_POINT = 0,
	POINT_NAME_SIZE = 8
};
enum { EMPTY = NOBODY, EDGE };

extern const int direction_steps[DIRECTIONS];

struct grid {
	const struct gomoku_rules *rules;
	int size;
	uint8_t cells[POINTS]; /* BLACK, WHITE, EMPTY or EDGE */
};

enum verdict { VERDICT_LEGAL, VERDICT_WIN, FOUL_OVERLINE, FOUL_DOUBLE_FOUR, FOUL_DOUBLE_THREE };
extern const char *const verdict_names[];

/* x from 0 at the left, y from 0 at the bottom. */
static inline int
point_at(int x, int y)
{
	return (y + 1) * STRIDE + x + 1;
}

static inline int
point_x(int point)
{
	return point % STRIDE - 1;
}

static inline int
point_y(int point)
{
	return point / STRIDE - 1;
}

/* As in h8. Returns `name`, which has room for POINT_NAME_SIZE. */
const char *point_name(int point, char *name);

/* Text that is no point is ERROR_PARAMS, and a point off the board ERROR_REFUSED. */
bool point_parse(const char *text, int size, int *point, struct error *error);

void grid_clear(struct grid *grid, const struct gomoku_rules *rules, int size);

/* What a stone on an empty point would be. The grid is changed meanwhile, and put back. */
enum verdict grid_judge(struct grid *grid, int point, enum color color);

/* The ends of a winning line through a stone; false if there is none. */
bool grid_winning_line(const struct grid *grid, int point, int *first, int *last, int *step);

#endif
