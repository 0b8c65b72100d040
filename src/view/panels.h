/* Drawing the words around the well: figures, key help, and the pause and game-over dialogs. */
#ifndef VIEW_PANELS_H
#define VIEW_PANELS_H

#include "view/field.h"

/* `seconds` is the time played; a finished game shows it to a hundredth. */
void panels_draw_stats(const struct scene *scene, double seconds, bool finished);

/* The keys beside the well and the title under it, or the keys under it if room is short. */
void panels_draw_help(const struct scene *scene, const json_t *info);

/* `problem` is shown in place of the state's own error, unless it is empty. */
void panels_draw_dialog(const struct scene *scene, bool finished, const char *problem);

/* What is wrong with a rule file, along the bottom of the screen. */
void panels_draw_fault(const char *message);

void panels_draw_too_small(struct size needed);

#endif
