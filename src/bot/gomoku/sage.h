/* Our Gomoku player: alpha-beta over patterns, and a search for wins by one four after another. */
#ifndef BOT_SAGE_H
#define BOT_SAGE_H

#include "gomoku/grid.h"

enum { SAGE_LEVELS = 10 };

struct sage_request {
	const struct grid *grid;
	enum color color;
	int level; /* 1 to SAGE_LEVELS */
	int64_t nanoseconds;

	/* If set, it is asked every millisecond or so, and true brings the best move so far. */
	bool (*interrupted)(void *context);
	void *context;
};

struct sage;

/* The rules must outlive it. The seed varies its play among moves that are about as good. */
struct sage *sage_new(const struct gomoku_rules *rules, uint64_t seed);
void sage_free(struct sage *sage);

/* Forgets what it has searched, and so plays as a new one with this seed would. */
void sage_reset(struct sage *sage, uint64_t seed);

/* A point that is empty and no foul, or NO_POINT if there is none. */
int sage_choose(struct sage *sage, const struct sage_request *request);

#endif
