/* Drawing the figures beside the well, and the notices that any screen may need. */
#ifndef VIEW_PANELS_H
#define VIEW_PANELS_H

#include "view/field.h"

/* `seconds` is the time played; a finished game shows it to a hundredth. */
void panels_draw_stats(
    const struct scene *scene, const json_t *info, double seconds, bool finished);

/* What has gone wrong, along the bottom of the screen. NULL or an empty one draws nothing. */
void panels_draw_fault(const char *message);

/* The same, for any other news. */
void panels_draw_foot(enum style style, const char *message);

void panels_draw_too_small(struct size needed);

#endif
