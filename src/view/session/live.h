/* --live: noticing that one of a game's rule files has been saved. */
#ifndef VIEW_LIVE_H
#define VIEW_LIVE_H

#include <jansson.h>

#include "view/ui/loop.h"

struct live {
	struct watch watch;
	json_t *names; /* the set of file names that matter */
	bool broken; /* the last save failed, maybe for want of a file: then any Lua file matters */
	int64_t due; /* by clock_now(), when to reload; 0 if nothing was saved */
};

bool live_open(struct live *live, struct error *error);
void live_close(struct live *live);

/* Watches the `files` of a game's `info`. */
void live_follow(struct live *live, const json_t *info);

/* True once for each save, after the editor has had a moment to finish. */
bool live_take_save(struct live *live);

#endif
