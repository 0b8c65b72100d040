#include "view/play.h"

#include <stdlib.h>

#include "base/clock.h"
#include "client/member.h"
#include "view/controls.h"
#include "view/live.h"
#include "view/panels.h"

struct play {
	struct screen screen;
	struct session *session;
	struct controls controls;
	struct setup setup;
	json_t *info;       /* that the setup was read from */
	struct error fault; /* of the last save, under --live */
	json_t *shown;      /* the state on the screen, and the time */
	int64_t shown_second;
	struct error problem; /* why the player's last command was refused */
};

static struct play *
play_of(struct screen *screen)
{
	return (struct play *)screen;
}

/* For when the player cannot see the game. If it has just ended, the refusal does not matter. */
static void
hide(struct screen *screen)
{
	struct session *session = play_of(screen)->session;
	struct error ignored;

	controls_release_all(&play_of(screen)->controls);
	if (session->status == STATUS_PLAYING)
		session_command(session, "pause", &ignored);
}

static void
toggle_pause(struct play *play)
{
	struct session *session = play->session;

	if (session->lost)
		session_revive(session, &play->problem);
	else if (session->status == STATUS_PLAYING)
		hide(&play->screen);
	else if (session->status == STATUS_PAUSED)
		session_command(session, "resume", &play->problem);
}

static void
retry(struct play *play)
{
	if (!session_revive(play->session, &play->problem) ||
	    !session_retry(play->session, &play->problem))
		hide(&play->screen);
}

static void
run_command(struct play *play, enum action action)
{
	play->problem.message[0] = '\0';
	play->screen.stale = true;
	if (action == ACTION_PAUSE)
		toggle_pause(play);
	else if (action == ACTION_RETRY)
		retry(play);
	else
		play->screen.finished = true;
}

static void
take_key(struct screen *screen, const struct key *key)
{
	struct play *play = play_of(screen);
	enum action action = controls_key(&play->controls, key);

	if (action >= ACTION_PAUSE && action != ACTION_NONE)
		run_command(play, action);
}

static void
take_save(struct play *play, struct live *live)
{
	if (live_take_save(live)) {
		live->broken = !session_reload(play->session, &play->fault);
		play->screen.stale = true;
		play->screen.intact = false;
	}
	if (live->due != 0)
		play->screen.deadline = live->due;
}

static void
take_rules(struct play *play)
{
	json_decref(play->info);
	play->info = json_incref(play->session->info);
	setup_read(&play->setup, play->info);
	play->screen.intact = false;
	if (play->session->live != NULL)
		live_follow(play->session->live, play->info);
}

static void
update(struct screen *screen)
{
	struct play *play = play_of(screen);

	if (play->session->live != NULL)
		take_save(play, play->session->live);
	session_update(play->session, screen);
	controls_update(&play->controls);
	if (play->info != play->session->info)
		take_rules(play);
	if (play->session->status == STATUS_PLAYING)
		play->problem.message[0] = '\0';
}

/*
 * The daemon sends nothing just because time passes, so the frames since the last state are counted
 * here: whole ones only, or the next state could set the clock back. Asks to be drawn again when
 * the next second begins.
 */
static double
run_clock(struct play *play)
{
	const struct session *session = play->session;
	double rate = play->setup.frame_rate;
	int64_t frame = member_int(session->state, "frame", 0), passed, next_second;

	if (session->status != STATUS_PLAYING || !member_is(session->state, "clock", "realtime"))
		return (double)frame / rate;
	passed = (int64_t)((double)(clock_now() - session->state_time) * rate / SECOND);
	next_second = (int64_t)((double)(frame + passed) / rate) + 1;
	/* Two frames late, so that a fall on the very second does for both. */
	play->screen.deadline = session->state_time +
	    (int64_t)(((double)next_second - (double)(frame - 2) / rate) * SECOND);
	return (double)(frame + passed) / rate;
}

static const char *
remark(const struct play *play)
{
	if (play->problem.message[0] != '\0' || play->session->status == STATUS_OVER)
		return play->problem.message;
	if (play->session->lost)
		return "The daemon has stopped. Resume starts it again.";
	return play->session->rejoined ? "Reconnected. The game is as you left it." : "";
}

/* Most frames only move the piece, and the player is waiting for those. */
static void
draw_game(struct play *play, const struct layout *layout)
{
	const struct session *session = play->session;
	struct scene scene = { &play->setup, layout, session->state };
	bool finished = session->status == STATUS_OVER;
	double seconds = run_clock(play);

	if (play->screen.intact && session->status == STATUS_PLAYING &&
	    play->shown_second == (int64_t)seconds &&
	    field_only_piece_differs(play->shown, session->state)) {
		field_move_piece(&scene, layout->wells[0], play->shown);
		return;
	}
	play->shown_second = (int64_t)seconds;
	erase();
	field_draw_well(&scene, layout->wells[0]);
	field_draw_hold(&scene);
	field_draw_previews(&scene);
	panels_draw_stats(&scene, seconds, finished);
	panels_draw_help(&scene, session->info);
	if (session->status != STATUS_PLAYING)
		panels_draw_dialog(&scene, finished, remark(play));
}

static void
draw(struct screen *screen)
{
	struct play *play = play_of(screen);
	struct layout layout;

	screen->deadline = 0;
	if (layout_compute(&layout, &play->setup, 1, (struct size){ COLS, LINES })) {
		draw_game(play, &layout);
	} else {
		erase();
		panels_draw_too_small(layout.needed);
		hide(screen);
	}
	if (play->session->live != NULL && play->session->live->broken)
		panels_draw_fault(play->fault.message);
	json_decref(play->shown);
	play->shown = json_incref(play->session->state);
}

static bool
has_no_piece_locked(const json_t *state)
{
	return member_int(state, "pieces", 0) == 0;
}

static void
destroy(struct screen *screen)
{
	struct play *play = play_of(screen);

	session_leave(play->session, has_no_piece_locked);
	json_decref(play->shown);
	json_decref(play->info);
	free(play);
}

struct screen *
play_screen(struct session *session)
{
	static const struct screen_type type = { take_key, update, draw, hide, destroy };
	struct play *play = xcalloc(1, sizeof *play);

	play->screen.type = &type;
	play->screen.holds_keys = true;
	play->session = play->controls.session = session;
	take_rules(play);
	return &play->screen;
}
