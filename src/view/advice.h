/* The hint key: where the bot would put the piece. */
#ifndef VIEW_ADVICE_H
#define VIEW_ADVICE_H

#include "view/child.h"
#include "view/stage.h"

/* All zeros is none. */
struct advice {
	struct child child;
	json_t *asked;  /* the state that it is for */
	json_t *answer; /* the bot's, once it has come */
	bool settled;   /* the bot's end has been noticed */
};

void advice_ask(struct advice *advice, const struct session *session, int seat);

/* Takes the answer in, and drops it once the piece has locked. */
void advice_update(struct advice *advice, const struct stage *stage);

/* Over a stage that is drawn. */
void advice_draw(const struct advice *advice, const struct stage *stage);

void advice_drop(struct advice *advice);

#endif
