/* --replay: the screen on which a recorded game is wound forth and back. */
#ifndef VIEW_REPLAY_H
#define VIEW_REPLAY_H

#include "view/session/session.h"

/* The session has the replay open already. */
struct screen *replay_screen(struct session *session);
struct screen *replay_stones_screen(struct session *session);

#endif
