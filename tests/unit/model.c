/*
 * The core turns a picture in its box and reads kicks from a list. Here cells turn about a pivot,
 * and a kick is the difference of two offsets, which is the other way to state SRS.
 */
#include "model.h"

#include <string.h>

enum { VISIBLE_ROWS = 20, KICKS = 5, NONE = 0, MINI, FULL };

/* clang-format off */
static const char names[] = "IJLOSTZ";
static const struct cell arms[][MODEL_CELLS] = {
	{ {0,0}, {-1,0}, {1,0}, {2,0} }, { {0,0}, {-1,0}, {1,0}, {-1,1} },
	{ {0,0}, {-1,0}, {1,0}, {1,1} }, { {0,0}, {1,0}, {0,1}, {1,1} },
	{ {0,0}, {-1,0}, {0,1}, {1,1} }, { {0,0}, {-1,0}, {1,0}, {0,1} },
	{ {0,0}, {1,0}, {0,1}, {-1,1} },
};
static const struct cell usual_offsets[4][KICKS] = {
	{ {0,0} }, { {0,0}, {1,0}, {1,-1}, {0,2}, {1,2} },
	{ {0,0} }, { {0,0}, {-1,0}, {-1,-1}, {0,2}, {-1,2} },
};
static const struct cell i_offsets[4][KICKS] = {
	{ {0,0}, {-1,0}, {2,0}, {-1,0}, {2,0} }, { {-1,0}, {0,0}, {0,0}, {0,1}, {0,-2} },
	{ {-1,1}, {1,1}, {-2,1}, {1,0}, {-2,0} }, { {0,1}, {0,1}, {0,1}, {0,-1}, {0,2} },
};
static const struct cell o_offsets[4] = { {0,0}, {0,-1}, {-1,-1}, {-1,0} };

/* Clockwise, so that corners r and r + 1 lie beside the stem of a T in rotation r. */
static const struct cell corners[4] = { {-1,1}, {1,1}, {1,-1}, {-1,-1} };
static const int clear_points[3][5] = {
	{ 0, 100, 300, 500, 800 }, { 100, 200, 400, 400 }, { 400, 800, 1200, 1600 },
};
static const int perfect_points[] = { 0, 800, 1200, 1800, 2000 };
/* clang-format on */

static bool
filled(const struct model *model, int x, int y)
{
	return x < 0 || x >= model->width || y < 0 || y >= MODEL_ROWS || model->grid[y][x] != '\0';
}

static bool
put(struct model *model, struct model_piece piece, int right, int up)
{
	for (struct cell *cell = piece.cells; cell < piece.cells + MODEL_CELLS; cell++) {
		*cell = (struct cell){ cell->x + right, cell->y + up };
		if (filled(model, cell->x, cell->y))
			return false;
	}
	model->piece = piece;
	model->kick = -1;
	return true;
}

void
model_spawn(struct model *model, char name)
{
	struct model_piece piece = { .name = name };
	int pivot = name == 'I' || name == 'O' ? model->width / 2 - 1 : (model->width - 1) / 2;

	memcpy(piece.cells, arms[strchr(names, name) - names], sizeof piece.cells);
	model->over = !put(model, piece, pivot, VISIBLE_ROWS);
	model_fall(model, 0);
}

bool
model_shift(struct model *model, int right)
{
	return put(model, model->piece, right, 0);
}

bool
model_fall(struct model *model, int points)
{
	if (model->over || !put(model, model->piece, 0, -1))
		return false;
	model->score += points;
	return true;
}

static struct cell
offset(const struct model_piece *piece, int kick)
{
	if (piece->name == 'O')
		return o_offsets[piece->rotation];
	return (piece->name == 'I' ? i_offsets : usual_offsets)[piece->rotation][kick];
}

static void
turn_clockwise(struct model_piece *piece)
{
	struct cell pivot = piece->cells[0];

	for (struct cell *cell = piece->cells; cell < piece->cells + MODEL_CELLS; cell++)
		*cell = (struct cell){ pivot.x + cell->y - pivot.y, pivot.y - cell->x + pivot.x };
	piece->rotation = (piece->rotation + 1) % 4;
}

bool
model_turn(struct model *model, int quarters)
{
	struct model_piece turned = model->piece;

	while (quarters-- > 0)
		turn_clockwise(&turned);
	for (int kick = 0; kick < KICKS; kick++) {
		struct cell from = offset(&model->piece, kick), to = offset(&turned, kick);

		if (put(model, turned, from.x - to.x, from.y - to.y)) {
			model->kick = kick;
			return true;
		}
	}
	return false;
}

static int
spin_class(const struct model *model)
{
	const struct model_piece *piece = &model->piece;
	int all = 0, front = 0;

	for (int i = 0; i < 4; i++) {
		struct cell corner = corners[(piece->rotation + i) % 4];
		bool taken =
		    filled(model, piece->cells[0].x + corner.x, piece->cells[0].y + corner.y);

		all += taken;
		front += taken && i < 2;
	}
	if (piece->name != 'T' || model->kick < 0 || all < 3)
		return NONE;
	return front == 2 || model->kick == KICKS - 1 ? FULL : MINI;
}

static int
cells_in_row(const struct model *model, int y)
{
	int count = 0;

	for (int x = 0; x < model->width; x++)
		count += filled(model, x, y);
	return count;
}

static int
clear_lines(struct model *model)
{
	int lines = 0;

	for (int y = MODEL_ROWS - 1; y >= 0; y--) {
		if (cells_in_row(model, y) < model->width)
			continue;
		for (int above = y + 1; above < MODEL_ROWS; above++)
			memcpy(model->grid[above - 1], model->grid[above], MODEL_WIDEST);
		memset(model->grid[MODEL_ROWS - 1], 0, MODEL_WIDEST);
		lines++;
	}
	return lines;
}

static int
points_for_clear(struct model *model, int spin, int lines)
{
	bool difficult = lines == 4 || spin != NONE, chained = difficult && model->difficult;
	int points = clear_points[spin][lines] * (chained ? 3 : 2) / 2 + 50 * model->combo,
	    left = 0;

	for (int y = 0; y < MODEL_ROWS; y++)
		left += cells_in_row(model, y);
	if (left == 0)
		points += chained && lines == 4 ? 3200 : perfect_points[lines];
	model->difficult = difficult;
	return points;
}

void
model_lock(struct model *model)
{
	int spin = spin_class(model);
	int64_t level = model->lines / 10 + 1;

	model->over = true;
	for (int i = 0; i < MODEL_CELLS; i++) {
		struct cell cell = model->piece.cells[i];

		model->grid[cell.y][cell.x] = model->piece.name;
		model->over = model->over && cell.y >= VISIBLE_ROWS;
	}
	if (model->over)
		return;
	int lines = clear_lines(model);
	model->score +=
	    level * (lines > 0 ? points_for_clear(model, spin, lines) : clear_points[spin][0]);
	model->combo = lines > 0 ? model->combo + 1 : 0;
	model->lines += lines;
}
