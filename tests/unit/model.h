/* The guideline game once more, slowly: a grid of cells, and no table or function of the core. */
#ifndef UNIT_MODEL_H
#define UNIT_MODEL_H

#include <stdbool.h>
#include <stdint.h>

enum { MODEL_ROWS = 40, MODEL_WIDEST = 32, MODEL_CELLS = 4 };

struct cell {
	int x, y;
};

struct model_piece {
	char name;
	int rotation;
	struct cell cells[MODEL_CELLS]; /* the first is the pivot */
};

struct model {
	int width;
	char grid[MODEL_ROWS][MODEL_WIDEST]; /* '\0' where empty */
	struct model_piece piece;
	int kick; /* of the last movement; -1 if that was no turn */
	int64_t score;
	int lines, combo;
	bool difficult, over;
};

void model_spawn(struct model *model, char name);
bool model_shift(struct model *model, int right);
bool model_fall(struct model *model, int points);
bool model_turn(struct model *model, int quarters);
void model_lock(struct model *model);

#endif
