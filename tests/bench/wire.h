/* Lines to and from a server, and samples of time. Any failure ends the program. */
#ifndef BENCH_WIRE_H
#define BENCH_WIRE_H

#include "base/buf.h"

struct wire {
	int fd;
	struct buf input;
	size_t taken;
};

struct wire wire_open(const char *path);
void wire_close(struct wire *wire);
void wire_send(const struct wire *wire, const char *bytes, size_t count);

/* Reads once, and waits if nothing is there. An error reply is a failure. */
void wire_fill(struct wire *wire);

/* The next line that has been read, or NULL; it lasts until more is read. */
char *wire_next(struct wire *wire);

/* Sends a line, newline included, and waits for one. */
char *wire_ask(struct wire *wire, const char *line);

void samples_add(struct buf *samples, int64_t nanoseconds);

/* The sample that this percentage of them does not exceed. */
int64_t samples_percentile(struct buf *samples, size_t percent);

#endif
