/* Drawing the figures beside the well. */
#ifndef VIEW_STATS_H
#define VIEW_STATS_H

#include "view/tetris/field.h"

/* `seconds` is the time played; a finished game shows it to a hundredth. */
void stats_draw(const struct scene *scene, const json_t *info, double seconds, bool finished);

#endif
