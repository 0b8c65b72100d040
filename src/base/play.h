/* The few words that every kind of game shares with the host. */
#ifndef BASE_PLAY_H
#define BASE_PLAY_H

#include <stdint.h>

enum { MAX_SEATS = 8 };

/* As a number of frames: nothing will happen by itself. */
#define NEVER INT64_MAX

enum ending {
	ENDING_NONE,
	ENDING_TOP_OUT,
	ENDING_GOAL,
	ENDING_TIME,
	ENDING_WON,
	ENDING_LOST,
	ENDING_DRAW,
	ENDING_CLOSED,
};

/* What a step did to a seat. Bit n is the event news_names[n]. */
enum news {
	NEWS_STATE = 1 << 0,
	NEWS_LOCK = 1 << 1,
	NEWS_LEVEL = 1 << 2,
	NEWS_SPAWN = 1 << 3,
	NEWS_OVER = 1 << 4,
	NEWS_ALL = (1 << 5) - 1,
};

/* The protocol's names; both lists end with NULL. */
extern const char *const ending_names[];
extern const char *const news_names[];

#endif
