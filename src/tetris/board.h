/* The locked cells: a bitmask for each row to compute with, and a mark for each cell to show. */
#ifndef TETRIS_BOARD_H
#define TETRIS_BOARD_H

#include "tetris/shape.h"

enum { MIN_WIDTH = 4, MAX_WIDTH = 32, MAX_ROWS = 64, MARK_EMPTY = '.', MARK_GARBAGE = '#' };

/* All that collision needs. Searches copy this, and leave the marks behind. */
struct stack {
	int width;
	int ceiling;             /* rows in all; what lies above is solid */
	int top;                 /* rows up to and including the highest cell */
	uint32_t rows[MAX_ROWS]; /* bit x of rows[y] */
};

struct board {
	struct stack stack;
	char marks[MAX_ROWS][MAX_WIDTH]; /* '\0' where empty */
};

static inline uint32_t
stack_full_row(const struct stack *stack)
{
	return UINT32_MAX >> (MAX_WIDTH - stack->width);
}

/* Walls, floor and ceiling count as filled. */
bool stack_filled(const struct stack *stack, int x, int y);

/* In these, (x, y) is the bottom left corner of the shape's box. */
bool stack_contains(const struct stack *stack, const struct shape *shape, int x, int y);
bool stack_fits(const struct stack *stack, const struct shape *shape, int x, int y);
void stack_stamp(struct stack *stack, const struct shape *shape, int x, int y);
void board_stamp(struct board *board, const struct shape *shape, int x, int y, char mark);

/* Sets of rows have bit y set for row y. */
uint64_t stack_full_rows(const struct stack *stack, int below);
uint64_t board_garbage_rows(const struct board *board, uint64_t among);
void stack_remove_rows(struct stack *stack, uint64_t rows);
void board_remove_rows(struct board *board, uint64_t rows);

/* Pushes a garbage row in from below; false if that pushed a cell through the ceiling. */
bool board_raise(struct board *board, uint32_t holes);

void board_clear(struct board *board, int width, int ceiling);
void board_set(struct board *board, int x, int y, char mark);

/* Row y as people write it. `text` has room for MAX_WIDTH + 1 bytes. */
void board_row_text(const struct board *board, int y, char *text);

#endif
