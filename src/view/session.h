/* One game on the daemon, of any kind, with this view in a seat: its latest `info` and state. */
#ifndef VIEW_SESSION_H
#define VIEW_SESSION_H

#include "client/client.h"

enum status { STATUS_PLAYING, STATUS_PAUSED, STATUS_OVER };

struct session {
	struct client client;
	json_t *request; /* the parameters of `new` that a retry repeats */
	json_int_t game;
	json_t *info;
	json_t *state;
	enum status status;
	int64_t state_time; /* by clock_now(), when the state came */
	bool changed;       /* set by each new state, for the screen to clear */
	json_int_t reloads; /* of the game, when `info` was fetched */
	json_t *moves;      /* not sent yet */
	struct live *live;  /* under --live, else NULL */
	json_int_t kept;    /* the game that session_leave() left paused, or 0 */
};

bool session_connect(struct session *session, const char *socket, struct error *error);
void session_free(struct session *session);

/* Starts a game from the parameters of `new`, which it takes over. */
bool session_start(struct session *session, json_t *request, struct error *error);

/* Takes a seat in an open game; 0 stands for the newest unfinished one. */
bool session_attach(struct session *session, json_int_t game, struct error *error);

/* Starts a game like this one and closes this one, which stays if the new one is refused. */
bool session_retry(struct session *session, struct error *error);

/* Goes on under the rule file as now saved, or if the game cannot, starts over with its seed. */
bool session_reload(struct session *session, struct error *error);

/* Closes the game if it is over or `worthless`, and otherwise leaves it paused. */
void session_leave(struct session *session, bool (*worthless)(const json_t *state));

/* Calls a method that takes the game and returns its state, after any moves that are waiting. */
bool session_command(struct session *session, const char *method, struct error *error);

/* Moves wait for session_update(), so that a burst of keys is one request and one frame. */
void session_move(struct session *session, const char *move);

/* Sends the waiting moves and takes in the notifications that have been read. */
bool session_update(struct session *session, struct error *error);

#endif
