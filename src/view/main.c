/* tetris: the terminal view. It is an ordinary client of the daemon. */
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/paths.h"
#include "client/member.h"
#include "view/menu/menu.h"
#include "view/plan.h"
#include "view/screens.h"
#include "view/session/live.h"
#include "view/session/match.h"
#include "view/ui/settings.h"
#include "view/ui/terminal.h"

static bool
open_game(struct session *session, const struct plan *plan, struct error *error)
{
	if (plan->given.attach != NULL)
		return session_attach(session, plan->game, error);
	if (plan->given.watch != NULL)
		return session_watch(session, plan->game, error);
	if (plan->given.join != NULL)
		return match_join(session, plan->game, error);
	if (plan->given.demo != NULL)
		return session_demo(session, json_incref(plan->request), plan->difficulty, error);
	if (plan->players > 1)
		return match_start(
		    session, json_incref(plan->request), plan->players, plan->difficulty, error);
	if (plan->given.replay == NULL)
		return session_start(session, json_incref(plan->request), error);
	char *path = path_absolute(plan->given.replay);
	bool done = session_replay(session, path, error);
	free(path);
	return done;
}

/* Only the daemon knows which kind of game the rules are for. */
static bool
suit_options(struct session *session, const struct plan *plan, struct error *error)
{
	bool stones = member_is(session->info, "kind", "gomoku");

	if (plan->given.color != NULL)
		session->wished_seat = plan->seat;
	if (stones ? session->study == STUDY_NONE && plan->given.live == NULL :
		     plan->given.color == NULL)
		return true;
	if (plan->given.attach == NULL)
		session_command(session, "close", error);
	return fail(error, ERROR_REFUSED, "%s",
	    stones ? "--slow, --step and --live are for falling-block games" :
		     "--color is for games of stones, such as gomoku");
}

/* Whatever can be refused comes before the terminal is taken, so that the message stands alone. */
static bool
show(struct session *session, const struct plan *plan, struct error *error)
{
	bool menu = plan->request != NULL && plan->given.replay == NULL &&
	    json_object_get(plan->request, "rules") == NULL;
	bool done = menu ? menu_push(session, plan->request, error) :
			   open_game(session, plan, error) && suit_options(session, plan, error) &&
		screens_push(session, error);

	if (!done || !terminal_open(error))
		return false;
	done = loop_run(error);
	terminal_close();
	return done;
}

static bool
show_live(struct session *session, const struct plan *plan, struct error *error)
{
	struct live live;

	if (!live_open(&live, error))
		return false;
	session->live = &live;
	bool done = show(session, plan, error);
	session->live = NULL;
	live_close(&live);
	return done;
}

static void
say_how_to_go_on(const struct plan *plan, json_int_t game)
{
	printf("Game %" JSON_INTEGER_FORMAT
	       " is paused. To go on: tetris --attach %" JSON_INTEGER_FORMAT "%s%s%s%s\n",
	    game, game, plan->given.slow != NULL ? " --slow" : "",
	    plan->given.step != NULL ? " --step" : "",
	    plan->given.socket != NULL ? " --socket " : "",
	    plan->given.socket != NULL ? plan->given.socket : "");
	fflush(stdout);
}

static bool
run(const struct plan *plan, struct error *error)
{
	struct session session;
	bool done;

	if (!terminal_check(error) || !session_connect(&session, plan->given.socket, error))
		return false;
	if (plan->given.slow != NULL || plan->given.step != NULL)
		session.study = plan->given.slow != NULL ? STUDY_SLOW : STUDY_STEP;
	settings_load();
	done = (plan->given.live != NULL ? show_live : show)(&session, plan, error);
	if (settings_problem() != NULL)
		fprintf(stderr, "tetris: %s\n", settings_problem());
	if (session.kept != 0)
		say_how_to_go_on(plan, session.kept);
	session_free(&session);
	return done;
}

int
main(int argc, char **argv)
{
	struct plan plan = plan_read(argc, argv);
	struct error error;

	setlocale(LC_CTYPE, "");
	bool done = run(&plan, &error);
	json_decref(plan.request);
	terminal_pass_signal_on();
	return done ? EXIT_DONE : error_report(&error);
}
