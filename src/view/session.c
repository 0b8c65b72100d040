#include "view/session.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/paths.h"
#include "client/member.h"
#include "view/match.h"

#define REDIALS_THAT_START 2
#define REDIAL_STEP (100 * MILLISECOND)

static void
replace(json_t **slot, json_t *value)
{
	json_decref(*slot);
	*slot = value;
}

static enum status
status_of(const json_t *state)
{
	if (member_is(state, "status", "playing"))
		return STATUS_PLAYING;
	return member_is(state, "status", "paused") ? STATUS_PAUSED : STATUS_OVER;
}

static void
take_state(struct session *session, json_t *state)
{
	replace(&session->state, state);
	session->status = status_of(state);
	session->state_time = clock_now();
	session->changed = true;
	session->rejoined &= session->status == STATUS_PAUSED;
}

static void
hang_up(struct session *session)
{
	loop_unwatch(&session->watch);
	client_close(&session->client);
	replace(&session->moves, NULL);
	session->lost = true;
	session->changed = true;
	if (session->status == STATUS_PLAYING)
		session->status = STATUS_PAUSED;
}

static void
read_daemon(void *context)
{
	struct session *session = context;
	struct error ignored;

	if (!client_fill(&session->client, &ignored))
		hang_up(session);
}

static bool
dial(struct session *session, enum client_start start, struct error *error)
{
	struct error attempt; /* may be written to on the way to success */

	if (!client_open(&session->client, session->socket, start, &attempt)) {
		*error = attempt;
		return false;
	}
	session->lost = false;
	session->watch = (struct watch){ session->client.fd, read_daemon, session, NULL };
	loop_watch(&session->watch);
	return true;
}

static void
take_lock(struct session *session, json_t *lock)
{
	if (member_int(lock, "seat", 0) != session->seat)
		return;
	if (member_int(lock, "lines", 0) == 0 && member_is(lock, "spin", "none"))
		return;
	replace(&session->clear, json_incref(lock));
	session->clear_time = clock_now();
}

static bool
take_notification(struct session *session)
{
	json_t *message = client_next(&session->client);
	json_t *params = json_object_get(message, "params");

	if (message == NULL)
		return false;
	if (member_int(params, "game", 0) == session->game) {
		if (member_is(message, "method", "state"))
			take_state(session, json_incref(params));
		else if (member_is(message, "method", "lock"))
			take_lock(session, params);
	}
	json_decref(message);
	return true;
}

static void
send_moves(struct session *session)
{
	json_t *moves = session->moves;
	struct error ignored;

	session->moves = NULL;
	if (moves != NULL &&
	    !client_send(&session->client, "move",
		json_pack("{sIsisosb}", "game", session->game, "seat", session->seat, "moves",
		    moves, "quiet", true),
		&ignored))
		hang_up(session);
}

/* Notifications that came before the reply are older than it, so they are taken in first. */
json_t *
session_call(struct session *session, const char *method, json_t *params, struct error *error)
{
	json_t *result;

	send_moves(session);
	if (session->lost) {
		error_set(error, ERROR_UNREACHABLE, "the daemon has stopped");
		json_decref(params);
		return NULL;
	}
	result = client_call(&session->client, method, params, error);
	for (size_t left = json_array_size(session->client.waiting); left > 0; left--)
		take_notification(session);
	if (result == NULL && error->code == ERROR_UNREACHABLE)
		hang_up(session);
	return result;
}

static json_t *
call_on(struct session *session, const char *method, json_int_t game, struct error *error)
{
	return session_call(session, method, json_pack("{sI}", "game", game), error);
}

/* For parting words: somebody else may have closed the game already, which is as good. */
static void
tell(struct session *session, const char *method, json_int_t game)
{
	struct error ignored;

	json_decref(call_on(session, method, game, &ignored));
}

static bool
subscribe(struct session *session, json_int_t game, int seat, struct error *error)
{
	json_t *params =
	    json_pack("{sIsis[ss]}", "game", game, "seat", seat, "events", "state", "lock");
	json_t *result = session_call(session, "subscribe", params, error);

	json_decref(result);
	return result != NULL;
}

/* In a match, the seat that this view had before or else the first empty one. -1 if it is full. */
static int
choose_seat(struct session *session, json_int_t game, const json_t *info, struct error *error)
{
	if (session->role != ROLE_PLAYER || match_players(info) == 1)
		return 0;
	if (game == session->game)
		return session->seat;
	json_t *state = call_on(session, "join", game, error);
	int seat = (int)member_int(state, "seat", -1);

	if (state == NULL && error->code == ERROR_REFUSED)
		error_set(error, ERROR_REFUSED,
		    "every seat of game %" JSON_INTEGER_FORMAT " is taken; --watch shows it", game);
	json_decref(state);
	return seat;
}

static bool
sit_down(struct session *session, json_int_t game, struct error *error)
{
	json_t *info = call_on(session, "info", game, error);
	json_t *state = NULL;
	int seat = info != NULL ? choose_seat(session, game, info, error) : -1;

	if (seat >= 0 && subscribe(session, game, seat, error))
		state = session_call(session, session->role == ROLE_PLAYER ? "join" : "state",
		    json_pack("{sIsi}", "game", game, "seat", seat), error);
	if (state == NULL) {
		json_decref(info);
		return false;
	}
	session->game = game;
	session->seat = seat;
	session->seatings++;
	if (session->kept == game && session->role == ROLE_PLAYER)
		session->kept = 0;
	replace(&session->clear, NULL);
	session->reloads = member_int(state, "reloads", 0);
	replace(&session->info, info);
	take_state(session, state);
	return true;
}

static bool
open_game(struct session *session, const char *method, json_t *params, struct error *error)
{
	json_t *state = session_call(session, method, params, error);
	json_int_t game = member_int(state, "game", 0);

	if (state == NULL)
		return false;
	json_decref(state);
	if (sit_down(session, game, error))
		return true;
	tell(session, "close", game);
	return false;
}

bool
session_connect(struct session *session, const char *socket, struct error *error)
{
	*session = (struct session){ .socket = socket };
	return dial(session, CLIENT_START_DAEMON, error);
}

/* A game without a journal, or one that was over, has gone with the daemon that had it. */
static void
give_up_game(struct session *session)
{
	json_t *state = json_copy(session->state);

	json_object_set_new(state, "status", json_string("over"));
	if (session->status != STATUS_OVER)
		json_object_set_new(state, "reason", json_string("closed"));
	take_state(session, state);
}

static bool
reconnect(struct session *session, enum client_start start, struct error *error)
{
	if (!dial(session, start, error))
		return false;
	if (session->game == 0 || session->role == ROLE_REPLAY)
		session->game = 0; /* no daemon keeps a replay open for the next */
	else if (sit_down(session, session->game, error))
		session->rejoined = session->status == STATUS_PAUSED;
	else if (session->lost)
		return false;
	else
		give_up_game(session);
	session->redials = 0;
	return true;
}

/* A daemon that was told to stop takes its socket away, and is not started against that wish. */
static bool
daemon_crashed(const struct session *session)
{
	char *path = path_socket(session->socket);
	bool left_behind = access(path, F_OK) == 0;

	free(path);
	return left_behind;
}

static void
redial(struct session *session)
{
	bool start = session->redials < REDIALS_THAT_START && daemon_crashed(session);
	struct error ignored;

	if (reconnect(session, start ? CLIENT_START_DAEMON : CLIENT_CONNECT_ONLY, &ignored))
		return;
	session->redials += session->redials * REDIAL_STEP < SECOND;
	session->redial_due = clock_now() + session->redials * REDIAL_STEP;
}

bool
session_revive(struct session *session, struct error *error)
{
	return !session->lost || reconnect(session, CLIENT_START_DAEMON, error);
}

void
session_free(struct session *session)
{
	hang_up(session);
	json_decref(session->request);
	json_decref(session->info);
	json_decref(session->state);
	json_decref(session->clear);
	free(session->replay);
}

bool
session_start(struct session *session, json_t *request, struct error *error)
{
	if (session->study != STUDY_NONE)
		json_object_set_new(request, "clock", json_string("manual"));
	replace(&session->request, request);
	session->role = ROLE_PLAYER;
	return open_game(session, "new", json_incref(request), error);
}

bool
session_demo(struct session *session, json_t *request, int difficulty, struct error *error)
{
	json_object_set_new(request, "record", json_false());
	if (match_players(request) > 1)
		json_object_set_new(request, "wait", json_true());
	replace(&session->request, request);
	session->role = ROLE_DEMO;
	if (!open_game(session, "new", json_incref(request), error))
		return false;
	session->bots = difficulty;
	return true;
}

/*
 * For a player, a game with nobody in it comes first, and then one that is no script's. For a
 * watcher, any that is under way does.
 */
static int
appeal(const json_t *game, enum role role)
{
	if (status_of(game) == STATUS_OVER || json_object_get(game, "playback") != NULL)
		return 0;
	if (role == ROLE_WATCHER)
		return 1 + (status_of(game) == STATUS_PLAYING || member_int(game, "joined", 0) > 0);
	return 1 + (member_is(game, "clock", "realtime")) +
	    2 * (member_int(game, "joined", 0) == 0);
}

static bool
find_unfinished(struct session *session, const char *kind, json_int_t *found, struct error *error)
{
	json_t *result = session_call(session, "games", json_pack("{ss*}", "kind", kind), error);
	json_t *games = json_object_get(result, "games");
	int best = 1;

	if (result == NULL)
		return false;
	for (size_t i = 0; i < json_array_size(games); i++) {
		const json_t *game = json_array_get(games, i);

		if (appeal(game, session->role) >= best) {
			best = appeal(game, session->role);
			*found = member_int(game, "game", 0);
		}
	}
	json_decref(result);
	return *found != 0 ||
	    fail(error, ERROR_NO_GAME, "there is no unfinished game; \"tetris\" starts one");
}

static bool
enter(struct session *session, enum role role, json_int_t game, struct error *error)
{
	session->role = role;
	return (game != 0 || find_unfinished(session, NULL, &game, error)) &&
	    sit_down(session, game, error);
}

/* For a game that this view did not start. */
static void
plan_retry(struct session *session)
{
	replace(&session->request,
	    json_pack("{ssssss}", "rules", member_string(session->info, "path", ""), "mode",
		member_string(session->info, "mode", ""), "clock",
		session->study != STUDY_NONE ? "manual" : "realtime"));
	if (match_players(session->info) > 1)
		json_object_update_new(session->request,
		    json_pack("{sisb}", "players", match_players(session->info), "wait", true));
}

bool
session_attach(struct session *session, json_int_t game, struct error *error)
{
	if (!enter(session, ROLE_PLAYER, game, error))
		return false;
	plan_retry(session);
	return true;
}

bool
session_watch(struct session *session, json_int_t game, struct error *error)
{
	session->roams = game == 0;
	return enter(session, ROLE_WATCHER, game, error);
}

void
session_watch_next(struct session *session)
{
	struct error ignored; /* there is none yet */
	json_int_t game = 0;

	if (find_unfinished(session, member_string(session->info, "kind", NULL), &game, &ignored) &&
	    game > session->game)
		sit_down(session, game, &ignored);
}

bool
session_replay(struct session *session, const char *path, struct error *error)
{
	if (path != NULL) {
		free(session->replay);
		session->replay = xstrdup(path);
	}
	json_t *params = json_pack("{sssb}", "path", session->replay, "playback", true);
	if (params == NULL)
		return fail(
		    error, ERROR_PARAMS, "%s: the path is not valid UTF-8", session->replay);
	session->role = ROLE_REPLAY;
	return open_game(session, "load", params, error);
}

bool
session_take_over(struct session *session, struct error *error)
{
	json_int_t replay = session->game;
	json_t *params = json_pack("{sIsssb}", "game", replay, "clock", "realtime", "record", true);

	session->role = ROLE_PLAYER;
	if (!open_game(session, "fork", params, error)) {
		session->role = ROLE_REPLAY;
		return false;
	}
	tell(session, "close", replay);
	plan_retry(session);
	return true;
}

bool
session_load(struct session *session, const char *path, void (*leave)(struct session *session),
    struct error *error)
{
	json_t *params = json_pack("{ss}", "path", path);

	if (params == NULL)
		return fail(error, ERROR_PARAMS, "%s: the path is not valid UTF-8", path);
	json_t *state = session_call(session, "load", params, error);
	json_int_t game = member_int(state, "game", 0);
	bool alike = member_is(state, "kind", member_string(session->info, "kind", ""));

	if (state == NULL)
		return false;
	json_decref(state);
	if (!alike) {
		tell(session, "close", game);
		return fail(error, ERROR_REFUSED, "%s is another kind of game; use --replay", path);
	}
	leave(session);
	return session_attach(session, game, error);
}

bool
session_retry(struct session *session, struct error *error)
{
	json_int_t old = session->game;

	if (!open_game(session, "new", json_incref(session->request), error))
		return false;
	tell(session, "close", old);
	return true;
}

static bool
restart_with_seed(struct session *session, struct error *error)
{
	json_t *usual = session->request;

	session->request = json_copy(usual);
	json_object_set(session->request, "seed", json_object_get(session->state, "seed"));
	bool done = session_retry(session, error);
	replace(&session->request, usual);
	return done;
}

bool
session_reload(struct session *session, struct error *error)
{
	if (!session_command(session, "reload", error))
		return error->code == ERROR_REFUSED && restart_with_seed(session, error);
	/* A game that a faulty hook stopped was waiting for just this. */
	return json_object_get(session->state, "error") == NULL ||
	    session_command(session, "resume", error);
}

static void
give_up_seat(struct session *session, bool (*worthless)(const json_t *state))
{
	struct error ignored;

	/* The last keys may have locked a piece or ended the game: only a fresh state can tell. */
	if (!session_command(session, "leave", &ignored) && !session->lost)
		return;
	if (!match_is_shared(session) &&
	    (session->status == STATUS_OVER || (worthless != NULL && worthless(session->state))))
		tell(session, "close", session->game);
	else if (session->status != STATUS_OVER)
		session->kept = session->game;
}

void
session_leave(struct session *session, bool (*worthless)(const json_t *state))
{
	if (session->game == 0)
		return;
	tell(session, "unsubscribe", session->game);
	if (session->role == ROLE_PLAYER)
		give_up_seat(session, worthless);
	else if (session->role != ROLE_WATCHER)
		tell(session, "close", session->game);
	session->game = 0;
	session->bots = session->wished_seat = 0;
	session->company = COMPANY_UNKNOWN;
}

static bool
command(struct session *session, const char *method, json_t *params, struct error *error)
{
	if (session->seat > 0)
		json_object_set_new(params, "seat", json_integer(session->seat));
	json_t *state = session_call(session, method, params, error);

	if (state != NULL)
		take_state(session, state);
	return state != NULL;
}

bool
session_command(struct session *session, const char *method, struct error *error)
{
	return command(session, method, json_pack("{sI}", "game", session->game), error);
}

bool
session_command_with(struct session *session, const char *method, const char *key, json_int_t value,
    struct error *error)
{
	return command(
	    session, method, json_pack("{sIsI}", "game", session->game, key, value), error);
}

bool
session_resume(struct session *session, struct error *error)
{
	bool wait =
	    match_players(session->state) > 1 && member_is(session->state, "clock", "realtime");

	return command(
	    session, "resume", json_pack("{sIsb}", "game", session->game, "wait", wait), error);
}

void
session_move(struct session *session, const char *move)
{
	if (session->moves == NULL)
		session->moves = json_array();
	json_array_append_new(session->moves, json_string(move));
}

static void
follow_reload(struct session *session)
{
	json_int_t reloads = member_int(session->state, "reloads", 0);
	struct error ignored; /* the game may be closed by now, and then the old rules will do */

	if (reloads == session->reloads)
		return;
	session->reloads = reloads;
	json_t *info = call_on(session, "info", session->game, &ignored);
	if (info != NULL)
		replace(&session->info, info);
}

void
session_sync(struct session *session)
{
	send_moves(session);
	while (take_notification(session))
		continue;
}

void
session_update(struct session *session, struct screen *screen)
{
	session_sync(session);
	if (session->lost && session->redial_due <= clock_now())
		redial(session);
	follow_reload(session);
	session_sync(session); /* a reply may have had notifications behind it */
	if (session->lost)
		loop_wake_by(screen, session->redial_due);
	screen->stale |= session->changed;
	session->changed = false;
}
