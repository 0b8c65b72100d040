/* A run of tetrisbot. It has no terminal, is never waited for, and dies with the view. */
#ifndef VIEW_CHILD_H
#define VIEW_CHILD_H

#include <sys/types.h>

#include "view/session/session.h"

/* All zeros is one that was never started. */
struct child {
	pid_t pid; /* 0 unless it is running */
	struct watch watch;
	char line[512]; /* the last that it wrote, to either stream */
	size_t length;  /* of a line that is not complete */
	bool ended, succeeded;
	struct error fate; /* once it has ended, how */
};

/* Runs `tetrisbot play` for a seat of the session's game. `options` ends with NULL. */
void child_start(
    struct child *child, const struct session *session, int seat, const char *const *options);

/* Leaves it as one that was never started. */
void child_stop(struct child *child);

#endif
