/* tetris: the terminal view. It is an ordinary client of the daemon. */
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/options.h"
#include "base/rulepath.h"
#include "base/text.h"
#include "client/member.h"
#include "view/live.h"
#include "view/play.h"
#include "view/settings.h"
#include "view/terminal.h"

/* The screen for each kind of game. */
static const struct {
	const char *kind;
	struct screen *(*open)(struct session *session);
} game_screens[] = {
	{ "tetris", play_screen },
};

static struct {
	const char *mode, *seed, *level, *attach, *live, *socket;
} given;

static const struct option_spec options[] = {
	{ "mode", "MODE", "one of the rule set's modes", &given.mode },
	{ "seed", "N", "deal the same pieces every time", &given.seed },
	{ "level", "N", "the level to start at", &given.level },
	{ "attach", NULL, "go on with GAME, or the newest unfinished game", &given.attach },
	{ "live", NULL, "play on under RULES each time that it is saved", &given.live },
	{ "socket", "PATH", "the daemon's socket", &given.socket },
	{ 0 },
};

static const struct usage usage = {
	.synopsis =
	    "usage: tetris [RULES] [--mode MODE] [--seed N] [--level N]\n"
	    "       tetris --attach [GAME]\n"
	    "       tetris --live RULES\n"
	    "Plays a falling-block game. RULES is a name (default: guideline) or a Lua file.",
	.footer = "Keys: Left and Right move, Down is soft drop, Space drops, Up or X and Z turn,\n"
		  "C holds, P pauses, R retries, Q leaves. See tetris(1).",
	.options = options,
};

static json_t *
text_value(const char *what, const char *text)
{
	json_t *value = json_string(text);

	if (value == NULL)
		options_misuse("%s is not valid UTF-8", what);
	return value;
}

static json_t *
new_game_request(const char *rules)
{
	json_int_t level = options_number("--level", given.level, 0, INT32_MAX, 0);
	json_t *request;
	char *resolved;
	uint64_t seed;

	if (given.seed != NULL && !text_to_uint(given.seed, &seed))
		options_misuse("--seed takes a whole number from 0 to 18446744073709551615");
	request = json_object();
	if (given.mode != NULL)
		json_object_set_new(request, "mode", text_value("--mode", given.mode));
	if (given.seed != NULL)
		json_object_set_new(request, "seed", json_string(given.seed));
	if (given.level != NULL)
		json_object_set_new(request, "level", json_integer(level));
	resolved = rulepath_for_daemon(rules);
	json_object_set_new(request, "rules", text_value("the name of the rules", resolved));
	free(resolved);
	return request;
}

static json_int_t
game_to_attach(const char *number)
{
	if (given.mode != NULL || given.seed != NULL || given.level != NULL)
		options_misuse("--mode, --seed and --level are for a new game, not for --attach");
	return options_number("--attach", number, 1, INT64_MAX, 0);
}

static bool
show(struct session *session, struct error *error)
{
	const char *kind = member_string(session->info, "kind", "");
	size_t i = 0;
	bool done;

	while (i < COUNT(game_screens) && strcmp(game_screens[i].kind, kind) != 0)
		i++;
	if (i == COUNT(game_screens))
		return fail(error, ERROR_REFUSED, "cannot show a %s game; use tetrisctl", kind);
	settings_load();
	if (!terminal_open(error))
		return false;
	loop_push(game_screens[i].open(session));
	done = loop_run(error);
	terminal_close();
	if (settings_problem() != NULL)
		fprintf(stderr, "tetris: %s\n", settings_problem());
	return done;
}

static bool
show_live(struct session *session, struct error *error)
{
	struct live live;

	if (!live_open(&live, error))
		return false;
	session->live = &live;
	bool done = show(session, error);
	session->live = NULL;
	live_close(&live);
	return done;
}

static void
say_how_to_go_on(json_int_t game)
{
	printf("Game %" JSON_INTEGER_FORMAT
	       " is paused. To go on: tetris --attach %" JSON_INTEGER_FORMAT "%s%s\n",
	    game, game, given.socket != NULL ? " --socket " : "",
	    given.socket != NULL ? given.socket : "");
	fflush(stdout);
}

/* Starts the game that `request` asks for, or attaches to `game` if it is NULL. */
static bool
run(json_t *request, json_int_t game, struct error *error)
{
	struct session session;
	bool done;

	if (!terminal_check(error) || !session_connect(&session, given.socket, error))
		return false;
	done = request != NULL ? session_start(&session, json_incref(request), error) :
				 session_attach(&session, game, error);
	done = done && (given.live != NULL ? show_live : show)(&session, error);
	if (session.kept != 0)
		say_how_to_go_on(session.kept);
	session_free(&session);
	return done;
}

int
main(int argc, char **argv)
{
	int count = options_parse(&usage, argc, argv);
	const char *argument = count > 0 ? argv[0] : NULL;
	json_t *request = NULL;
	json_int_t game = 0;
	struct error error;
	bool done;

	setlocale(LC_CTYPE, "");
	if (count > 1)
		options_misuse("too many arguments; a mode is given as --mode MODE");
	if (given.attach != NULL)
		game = game_to_attach(argument);
	else
		request = new_game_request(argument != NULL ? argument : "guideline");
	done = run(request, game, &error);
	json_decref(request);
	terminal_pass_signal_on();
	return done ? EXIT_DONE : error_report(&error);
}
