/*
 * Someone else's program, spoken to line by line. Deadlines are times of clock_now(). An error
 * says what the program did, as in "crashed (Aborted)", for the caller to put a name before.
 */
#ifndef BOT_CHILD_H
#define BOT_CHILD_H

#include <sys/types.h>

#include "base/buf.h"
#include "base/error.h"

struct child {
	pid_t pid, keeper;
	int input, output, lifeline;
	struct buf unread;
	size_t taken; /* bytes of `unread` that the last line took up */
};

/* Runs a shell command in a process group that ends with this process, however that ends. */
bool child_start(struct child *child, const char *command, struct error *error);

/* Gives it a moment to leave by itself, and then kills the group. */
void child_stop(struct child *child);

/* A frozen child gets no processor time. */
void child_freeze(const struct child *child, bool frozen);

/* Adds the newline. */
bool child_write(struct child *child, const char *line, int64_t deadline, struct error *error);

/* The next line without its ending, valid until the next call; or NULL. */
const char *child_read(struct child *child, int64_t deadline, struct error *error);

#endif
