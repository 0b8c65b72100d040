/* Drawing the other seats of a falling-block match. */
#ifndef VIEW_RIVALS_H
#define VIEW_RIVALS_H

#include "view/tetris/field.h"

/* `bots` is their difficulty, or 0 if they are people. Those still playing have first claim. */
void rivals_draw(const struct scene *scene, int bots);

#endif
