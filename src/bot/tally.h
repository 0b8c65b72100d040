/* The results of a series of games between two bots, and how they are shown. */
#ifndef BOT_TALLY_H
#define BOT_TALLY_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

enum { SIDES = 2, NOBODY = -1 };

struct tally {
	struct side {
		const char *name;
		int wins, forfeits;
		int64_t pieces, attack, thought; /* the last in nanoseconds */
	} sides[SIDES];
	int played;
	uint64_t seed;
	json_t *games; /* an object for each, with its `replay` */
};

/* On standard error: one line that changes on a terminal, and elsewhere a line for each game. */
void tally_progress(const struct tally *tally, int games);
void tally_erase_progress(void);

void tally_print(const struct tally *tally);
void tally_print_json(const struct tally *tally);

#endif
