/* `tetrisctl fumen`: one seat's part in a game as fumen, a page a piece. */
#ifndef CTL_FUMEN_H
#define CTL_FUMEN_H

#include "ctl/wanted.h"

/* Appends the string to `out`. */
bool fumen_of_game(struct wanted wanted, int seat, struct buf *out, struct error *error);

#endif
