/* `tetrisctl fumen`: one seat's part in a game as fumen, a page a piece. */
#ifndef CTL_FUMEN_H
#define CTL_FUMEN_H

#include "base/buf.h"
#include "base/error.h"

/* Both append the string to `out`. */
bool fumen_of_replay(const char *path, int seat, struct buf *out, struct error *error);

/* `game` is 0 for the newest; `socket` is the value of --socket, or NULL. */
bool fumen_of_open_game(
    const char *socket, int64_t game, int seat, struct buf *out, struct error *error);

#endif
