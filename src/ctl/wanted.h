/* The game that a command's argument names, open or in a file, as a replay at its start. */
#ifndef CTL_WANTED_H
#define CTL_WANTED_H

#include "host/replay.h"

struct wanted {
	const char *socket; /* the value of --socket, or NULL */
	const char *name;   /* a game's number or a file, as typed; NULL for the usual game */
};

/* Plays the replay and takes what it wants; `context` is the caller's. */
typedef bool wanted_reader(struct replay *replay, void *context, struct error *error);

/* An error about a file names it. */
bool wanted_read(struct wanted wanted, wanted_reader *reader, void *context, struct error *error);

#endif
