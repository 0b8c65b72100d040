/* --watch and --demo: the screen on which somebody else's game is shown. */
#ifndef VIEW_WATCH_H
#define VIEW_WATCH_H

#include "view/session/session.h"

/* The session watches a game already. */
struct screen *watch_screen(struct session *session);
struct screen *watch_stones_screen(struct session *session);

#endif
