/* Drawing blocks: a seat's well, the held piece and the previews. */
#ifndef VIEW_FIELD_H
#define VIEW_FIELD_H

#include "view/layout.h"

/* One seat's state, and all that it takes to draw it. */
struct scene {
	const struct setup *setup;
	const struct layout *layout;
	const json_t *state;
};

void field_draw_well(const struct scene *scene, struct rect well);

/* Whether two states look the same but for the piece and its ghost. */
bool field_only_piece_differs(const json_t *before, const json_t *after);

/* Turns a well that shows `before` into one that shows the scene, if only the piece differs. */
void field_move_piece(const struct scene *scene, struct rect well, const json_t *before);

void field_draw_hold(const struct scene *scene);
void field_draw_previews(const struct scene *scene);

#endif
