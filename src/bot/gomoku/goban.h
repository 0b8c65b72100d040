/* A board for searching: it knows what each colour would make on every empty point. */
#ifndef BOT_GOBAN_H
#define BOT_GOBAN_H

#include "bot/gomoku/lines.h"

/* What the figures on a point's four lines add up to. */
enum threat {
	THREAT_NONE,
	THREAT_THREE,
	THREAT_DOUBLE_THREE,
	THREAT_FOUR,
	THREAT_FOUR_THREE,
	THREAT_OPEN_FOUR,
	THREAT_FIVE,
	THREATS
};

/* The most that a four is worth when it makes nothing on any other line. */
enum { LONE_FOUR_VALUE = 66 };

struct prospect {
	int16_t value;
	uint8_t threat;
	bool may_be_foul;
};

enum { MAX_STONES = MAX_SIZE * MAX_SIZE, TOUCHED = 2 * MAX_LENGTH * DIRECTIONS };

struct tally {
	int value[2];
	int threats[2][THREATS]; /* how many empty points have each */
	uint64_t hash;
};

struct goban {
	struct grid grid;
	struct tally tally;
	uint16_t figures[POINTS][2]; /* four bits for each direction */
	uint64_t masks[2][DIRECTIONS][2 * STRIDE];
	uint8_t line_of[POINTS][DIRECTIONS], place_of[POINTS][DIRECTIONS];

	int count;
	struct step {
		int point, changed;
		struct tally tally;
		uint16_t points[TOUCHED], figures[TOUCHED][2];
	} steps[MAX_STONES];

	uint64_t keys[POINTS][2];
	struct prospect prospects[2][1 << 16];
	struct lines lines;
};

/* The rules must outlive it; the caller frees it. */
struct goban *goban_new(const struct gomoku_rules *rules);

/* Copies a position, whose rules must be the same. Its stones cannot be taken back. */
void goban_set(struct goban *goban, const struct grid *grid);

void goban_put(struct goban *goban, int point, enum color color);
void goban_take_back(struct goban *goban);

static inline const struct prospect *
goban_prospect(const struct goban *goban, int point, enum color color)
{
	return &goban->prospects[color][goban->figures[point][color]];
}

static inline bool
goban_is_foul(struct goban *goban, int point, enum color color)
{
	return goban_prospect(goban, point, color)->may_be_foul &&
	    grid_judge(&goban->grid, point, color) > VERDICT_WIN;
}

#endif
