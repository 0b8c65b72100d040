/* The hint key: where the bot would put the piece or the stone. */
#ifndef VIEW_ADVICE_H
#define VIEW_ADVICE_H

#include "view/session/child.h"

/* All zeros is none. */
struct advice {
	struct child child;
	json_t *asked;  /* the state that it is for */
	json_t *answer; /* the bot's, once it has come */
	bool settled;   /* the bot's end has been noticed */
};

void advice_ask(struct advice *advice, const struct session *session, int seat);

/* Takes the answer in, and drops it once the game has moved on. */
void advice_update(struct advice *advice, const struct session *session, struct screen *screen);

/* Whether the answer begins with a hold that has yet to be made. */
bool advice_needs_hold(const struct advice *advice, const json_t *state);

void advice_drop(struct advice *advice);

#endif
