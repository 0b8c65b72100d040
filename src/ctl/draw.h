/* A state as lines of text: the well or the board, with its figures beside it. */
#ifndef CTL_DRAW_H
#define CTL_DRAW_H

#include <jansson.h>

void draw_state(const json_t *state);
void draw_stones(const json_t *state);

#endif
