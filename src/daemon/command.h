/* The protocol's methods. Dispatch, checking, the words form and `help` all read one table. */
#ifndef DAEMON_COMMAND_H
#define DAEMON_COMMAND_H

#include "base/clock.h"
#include "daemon/room.h"

enum { MAX_FRAMES = 1000000 };

/* How long sliced work may run before others get a turn. */
#define CALL_SLICE (MILLISECOND / 2)

enum param_type {
	PARAM_INTEGER,
	PARAM_BOOLEAN,
	PARAM_STRING,
	PARAM_WORDS, /* a list of strings; one string is cut at spaces and commas */
	PARAM_ROWS,  /* a list of strings; one string is cut at slashes */
	PARAM_SEED,  /* arrives in the handler as a string */
	PARAM_JSON,
};

enum {
	PARAM_BARE = 1 << 0, /* takes the arguments that have no name */
	PARAM_REQUIRED = 1 << 1,
	PARAM_LIMITED = 1 << 2, /* `max` is one of the daemon's limits */
};

struct param {
	const char *name;
	enum param_type type;
	unsigned flags;
	const char *summary;
	int64_t min, max;           /* of a number, or of the length of a list */
	const char *const *choices; /* of a string, or of each word */
};

/* What the daemon remembers of one client between requests. */
struct session {
	int64_t game; /* the last that it made or named, or 0 */
	int seats;    /* how many it has joined */
	struct follower *follower;
};

/* One request on its way through a handler. */
struct call {
	const struct command *command;
	struct session *session;
	json_t *params;    /* checked against the table */
	struct room *room; /* of a command about a game: up to date, and scheduled afterwards */
	int seat;
	struct buf *out; /* inside the result object */
	struct error error;

	/*
	 * Long work is sliced: a handler that sets `resume` is called there after others had a
	 * turn.
	 */
	bool (*resume)(struct call *call);
	bool idle; /* and if it only waits for a thread, a millisecond later */
	void *job;
	void (*free_job)(void *job);
};

enum game_use { NO_GAME, READS_GAME, NEEDS_LIVE_GAME /* and not a replay being shown */ };

struct command {
	const char *name;
	const char *summary;
	const struct param *params; /* ends with an entry of zeros */
	enum game_use game_use;
	bool (*run)(struct call *call);
};

/* clang-format off */
#define GAME_PARAM(flags) { "game", PARAM_INTEGER, flags, \
	"the game's number; else the one this connection last made or named, else the newest", \
	0, INT64_MAX, NULL }
#define SEAT_PARAM { "seat", PARAM_INTEGER, 0, "the player, from 0", 0, MAX_SEATS - 1, NULL }
#define FLAG_PARAM(name, summary) { name, PARAM_BOOLEAN, 0, summary, 0, 0, NULL }
#define TEXT_PARAM(name, flags, summary) { name, PARAM_STRING, flags, summary, 0, 0, NULL }
#define RULES_PATH_PARAM TEXT_PARAM("rules_path", 0, "folders to search first, with colons between")
#define NO_MORE_PARAMS { NULL, PARAM_JSON, 0, NULL, 0, 0, NULL }
/* clang-format on */

extern const struct command *const commands[]; /* ends with NULL */

extern const struct command hello_command, help_command, shutdown_command;
extern const struct command rules_command, games_command, info_command;
extern const struct command new_command, fork_command, close_command;
extern const struct command save_command, load_command, seek_command, scores_command,
    replays_command, prune_command;
extern const struct command state_command, move_command, tick_command, pause_command,
    resume_command, reload_command, undo_command;
extern const struct command placements_command, place_command;
extern const struct command subscribe_command, unsubscribe_command, join_command, leave_command;

const struct command *command_find(const char *name, struct error *error);

/* Runs the handler, or goes on with it. */
bool command_run(struct call *call);

/* For handlers. */
int64_t call_integer(const struct call *call, const char *name, int64_t fallback);
bool call_flag(const struct call *call, const char *name, bool fallback);
const char *call_string(const struct call *call, const char *name, const char *fallback);

/* Whether a value passes the filter of that name, if one was given. */
bool call_admits(const struct call *call, const char *filter, const char *value);

/* Takes over a copy of a game, and opens it as a new one. `record` is that parameter's default. */
bool call_open_branch(struct call *call, struct game *game, enum game_clock clock, bool record);

bool call_find_room(struct call *call);
bool call_reply_state(struct call *call);

#endif
