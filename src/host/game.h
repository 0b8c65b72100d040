/* A running game of any kind. Each change either happens whole or leaves the game as it was. */
#ifndef HOST_GAME_H
#define HOST_GAME_H

#include "host/kind.h"

enum game_clock { GAME_REALTIME, GAME_MANUAL };
extern const char *const game_clock_names[];

struct game {
	int64_t number;
	const struct kind *kind;
	struct ruleset *ruleset;
	void *value;
	struct progress progress; /* of the value, always up to date */
	uint64_t seed;
	enum game_clock clock;
	bool paused, closed;
	int reloads;
	char *fault; /* why it was paused, if nobody asked for that */

	/* Told of each step as it is taken. If the change then fails, what it heard never happened.
	 */
	void (*observer)(struct game *game, int seat, unsigned news);
	void *owner;
};

/* `setup` has the parameters of `new`: `seed` as a string, `clock`, and the kind's own. */
struct game *game_new(struct ruleset *ruleset, const json_t *setup, struct error *error);
void game_free(struct game *game);

bool game_running(const struct game *game);

/* Fails unless that seat may move now. */
bool game_check_playing(const struct game *game, int seat, struct error *error);

/* In these two, a hook that fails also pauses the game. `applied` may be NULL. */
bool game_move(struct game *game, int seat, const char *const *moves, int count, bool *applied,
    struct error *error);
bool game_advance(struct game *game, int64_t frames, struct error *error);

/* Pausing releases every held key. */
bool game_pause(struct game *game, struct error *error);
bool game_resume(struct game *game, struct error *error);

/* Goes on under other rules of the same kind. */
bool game_reload(struct game *game, struct ruleset *ruleset, struct error *error);

/* Frames until the game may change by itself, or NEVER. */
int64_t game_deadline(const struct game *game);

/* Adds members to an open JSON object. */
void game_describe(const struct game *game, int seat, enum subject subject, struct buf *out);

#endif
