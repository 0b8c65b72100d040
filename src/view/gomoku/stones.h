/* The screen on which a game of stones is played. */
#ifndef VIEW_STONES_H
#define VIEW_STONES_H

#include "view/session/session.h"

/* The session has a seat already, and outlives the screen, which leaves the game as it goes. */
struct screen *stones_screen(struct session *session);

#endif
