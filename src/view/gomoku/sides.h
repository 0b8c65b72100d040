/* Who moves for which colour in a game of stones, now and when it is taken up again. */
#ifndef VIEW_SIDES_H
#define VIEW_SIDES_H

#include "view/session/session.h"

/* Call it whenever a seat has been taken: it settles company and colour, and has play go on. */
void sides_settle(struct session *session);

bool sides_resume(struct session *session, struct error *error);

/* Each fails with the reason if it is not this view's to do. */
bool sides_check_turn(const struct session *session, struct error *error);
bool sides_undo(struct session *session, struct error *error);

/* An unfinished game is left paused, or if a friend has the other seat, waiting. */
void sides_leave(struct session *session);

#endif
