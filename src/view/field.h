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
void field_draw_hold(const struct scene *scene);
void field_draw_previews(const struct scene *scene);

#endif
