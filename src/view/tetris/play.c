#include "view/tetris/play.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "client/member.h"
#include "view/session/advice.h"
#include "view/session/bots.h"
#include "view/session/dialog.h"
#include "view/session/live.h"
#include "view/tetris/controls.h"
#include "view/tetris/hint.h"
#include "view/tetris/stage.h"
#include "view/ui/help.h"
#include "view/ui/notice.h"
#include "view/ui/pace.h"
#include "view/ui/settings.h"
#include "view/ui/terminal.h"

#define SLOW_DOUBLINGS (-2)
#define FRAMES_IN_STRIDE 10

struct play {
	struct screen screen;
	struct session *session;
	struct stage stage;
	struct controls controls;
	struct bots bots;
	struct advice advice;
	struct pace pace;     /* under --slow */
	struct error fault;   /* of the last save, under --live */
	struct error problem; /* why the player's last command was refused */
};

static struct play *
play_of(struct screen *screen)
{
	return (struct play *)screen;
}

static enum study
study_of(const struct play *play)
{
	const struct session *session = play->session;

	return member_is(session->state, "clock", "manual") ? session->study : STUDY_NONE;
}

/* Only where no record is at stake. */
static bool
may_undo(const struct play *play)
{
	return match_players(play->session->info) == 1 &&
	    (member_is(play->session->info, "rank", "none") || study_of(play) != STUDY_NONE);
}

static bool
is_offered(const struct play *play, enum action action)
{
	switch (action) {
	case ACTION_DROP:
		return member_bool(play->session->info, "hard_drop", false);
	case ACTION_FLIP:
		return member_bool(play->session->info, "flip", false);
	case ACTION_HOLD:
		return member_bool(play->session->info, "hold", false);
	case ACTION_UNDO:
		return may_undo(play);
	case ACTION_RETRY:
		return !match_is_shared(play->session);
	default:
		return !controls_bar(&play->controls, action);
	}
}

enum detail { EVERY_KEY, USUAL_KEYS, FEW_KEYS };

static bool
is_worth_listing(enum action action, enum detail detail)
{
	if (detail == FEW_KEYS)
		return action <= ACTION_CW || action == ACTION_HOLD || action == ACTION_HELP ||
		    action == ACTION_QUIT;
	return detail == EVERY_KEY || !action_stands_in(action) || !terminal_reports_releases();
}

static void
list_keys(const struct play *play, struct legend *legend, enum detail detail)
{
	legend->count = 0;
	for (enum action action = 0; action < ACTION_NONE; action++) {
		if (action == FIRST_COMMAND)
			legend_add_gap(legend);
		if (action == FIRST_COMMAND && study_of(play) == STUDY_SLOW)
			legend_add_pair(legend, '-', '+', "speed");
		if (action == FIRST_COMMAND && study_of(play) == STUDY_STEP) {
			legend_add(legend, "Enter", "1 frame");
			legend_add(legend, "Tab", "10 frames");
		}
		if (is_offered(play, action) && is_worth_listing(action, detail))
			legend_add_action(
			    legend, action, detail == FEW_KEYS ? 1 : KEYS_PER_ACTION, NULL);
	}
}

/* For players to come, or for the countdown to end. */
static bool
is_waiting(const struct play *play)
{
	return json_object_get(play->session->state, "waiting") != NULL && !play->session->lost;
}

/* For when the player cannot see the game. If it has just ended, the refusal does not matter. */
static void
hide(struct screen *screen)
{
	struct play *play = play_of(screen);
	struct error ignored;

	controls_release_all(&play->controls);
	if (play->session->status == STATUS_PLAYING || is_waiting(play))
		session_command(play->session, "pause", &ignored);
}

static void
toggle_pause(struct play *play)
{
	struct session *session = play->session;

	if (session->lost)
		session_revive(session, &play->problem);
	else if (play->bots.fault != NULL)
		bots_revive(&play->bots);
	else if (session->status == STATUS_PLAYING ||
	    json_object_get(session->state, "countdown") != NULL)
		hide(&play->screen);
	else if (session->status == STATUS_PAUSED)
		session_resume(session, &play->problem);
}

static void
retry(struct play *play)
{
	if (!session_revive(play->session, &play->problem) ||
	    !match_again(play->session, &play->problem))
		hide(&play->screen);
}

static void
show_help(struct play *play)
{
	struct legend legend = { .count = 0 };

	list_keys(play, &legend, EVERY_KEY);
	loop_push(help_screen(play->session->info, &legend, controls_mode_text(&play->controls)));
}

/* The bot must see the moves that were typed before the key. */
static void
ask_advice(struct play *play)
{
	if (session_command(play->session, "state", &play->problem))
		advice_ask(&play->advice, play->session, play->session->seat);
}

static void
run_command(struct play *play, enum action action)
{
	play->problem.message[0] = '\0';
	play->screen.stale = true;
	if (action == ACTION_PAUSE)
		toggle_pause(play);
	else if (action == ACTION_RETRY && is_offered(play, action))
		retry(play);
	else if (action == ACTION_UNDO && may_undo(play))
		session_command(play->session, "undo", &play->problem);
	else if (action == ACTION_HINT)
		ask_advice(play);
	else if (action == ACTION_HELP)
		show_help(play);
	else if (action == ACTION_QUIT)
		play->screen.finished = true;
}

/* The frame's number is in the caption, so no tick leaves the picture as it was. */
static void
tick(struct play *play, int64_t frames)
{
	session_command_with(play->session, "tick", "frames", frames, &play->problem);
	play->screen.intact = false;
}

static void
take_study_key(struct play *play, int code)
{
	if (study_of(play) == STUDY_STEP && (code == CODE_ENTER || code == CODE_TAB))
		tick(play, code == CODE_TAB ? FRAMES_IN_STRIDE : 1);
	else if (study_of(play) == STUDY_SLOW && (code == '-' || code == '+' || code == '='))
		pace_change(&play->pace, code == '-' ? -1 : 1);
}

/* These keys are not in the settings, and give way to any there that could act just now. */
static bool
is_spare(const struct play *play, const struct key *key)
{
	enum action action = action_for_key(key);

	return action == ACTION_NONE ||
	    (key->code == 's' && action < FIRST_COMMAND && play->session->status == STATUS_PAUSED &&
		!is_waiting(play));
}

static void
take_spare_key(struct play *play, const struct key *key)
{
	enum status status = play->session->status;

	if (key->stroke == STROKE_RELEASE || key->modifiers != 0 || !is_spare(play, key))
		return;
	if (status == STATUS_PLAYING)
		take_study_key(play, key->code);
	else if (key->code == 's' && key->stroke == STROKE_PRESS)
		loop_push(settings_screen());
	else if (key->code == CODE_ENTER && key->stroke == STROKE_PRESS &&
	    study_of(play) != STUDY_STEP)
		run_command(play, status == STATUS_OVER ? ACTION_RETRY : ACTION_PAUSE);
}

static void
take_key(struct screen *screen, const struct key *key)
{
	struct play *play = play_of(screen);
	int direction = controls_foresee(&play->controls, key);

	if (direction != 0)
		stage_foresee(&play->stage, direction);
	enum action action = controls_key(&play->controls, key);

	if (action != ACTION_NONE)
		run_command(play, action);
	else
		take_spare_key(play, key);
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
		loop_wake_by(&play->screen, live->due);
}

static void
run_slowly(struct play *play)
{
	int64_t frames = 0;

	if (play->session->status == STATUS_PLAYING)
		frames = pace_run(
		    &play->pace, member_real(play->session->info, "frame_rate", 60), &play->screen);
	else
		pace_stop(&play->pace);
	if (frames > 0)
		tick(play, frames);
}

static void
update(struct screen *screen)
{
	struct play *play = play_of(screen);
	struct session *session = play->session;

	if (session->live != NULL)
		take_save(play, session->live);
	if (study_of(play) == STUDY_SLOW) {
		session_sync(session); /* a script may have resumed the game */
		run_slowly(play);
	}
	if (stage_update(&play->stage) && session->live != NULL)
		live_follow(session->live, session->info);
	controls_update(&play->controls);
	bots_update(&play->bots, screen);
	advice_update(&play->advice, session, screen);
	if (session->status == STATUS_PLAYING)
		play->problem.message[0] = '\0';
}

static void
draw_legend(const struct play *play)
{
	struct legend legend = { .count = 0 };
	char caption[2 * TEXT_SIZE] = "", speed[TEXT_SIZE];

	if (study_of(play) != STUDY_NONE)
		snprintf(caption, sizeof caption, "frame %" PRId64 "%s%s",
		    member_int(play->session->state, "frame", 0), theme_glyphs()->separator,
		    study_of(play) == STUDY_SLOW ? pace_name(&play->pace, speed) : "stepping");
	list_keys(play, &legend, USUAL_KEYS);
	if (legend.count > play->stage.layout.keys.height)
		list_keys(play, &legend, FEW_KEYS);
	stage_draw_legend(&play->stage, &legend, caption);
}

static void
draw_offers(const struct play *play)
{
	struct legend offers = { .count = 0 };
	bool paused = play->session->status == STATUS_PAUSED && !is_waiting(play);

	if (play->bots.fault != NULL)
		legend_add_action(&offers, ACTION_PAUSE, 1, "restart bot");
	else if (paused)
		legend_add_action(&offers, ACTION_PAUSE, 1, "resume");
	else if (may_undo(play))
		legend_add_action(&offers, ACTION_UNDO, 1, NULL);
	if (is_offered(play, ACTION_RETRY) && !is_waiting(play))
		legend_add_action(&offers, ACTION_RETRY, 1,
		    match_players(play->session->info) > 1 ? "rematch" : NULL);
	if (paused) {
		legend_add_action(&offers, ACTION_HELP, 1, NULL);
		if (is_spare(play, &(struct key){ .code = 's' }))
			legend_add(&offers, "S", "settings");
	}
	legend_add_action(&offers, ACTION_QUIT, 1, NULL);
	dialog_draw(play->session, play->stage.layout.wells[0], &offers, play->problem.message);
}

static bool
has_no_piece_locked(const json_t *state)
{
	return member_int(state, "pieces", 0) == 0;
}

static void
draw(struct screen *screen)
{
	struct play *play = play_of(screen);
	enum drawn drawn = stage_draw(&play->stage);

	if (drawn == DRAWN_NOTICE)
		hide(screen);
	if (drawn == DRAWN_AFRESH) {
		draw_legend(play);
		hint_draw(&play->advice, &play->stage);
		draw_offers(play);
		notice_fault(play->bots.fault);
	}
	if (play->session->live != NULL && play->session->live->broken)
		notice_fault(play->fault.message);
	else if (drawn != DRAWN_NOTICE && has_no_piece_locked(play->session->state))
		notice_fault(settings_problem());
}

static void
destroy(struct screen *screen)
{
	struct play *play = play_of(screen);

	controls_release_all(&play->controls);
	advice_drop(&play->advice);
	bots_stop(&play->bots);
	session_leave(play->session, has_no_piece_locked);
	stage_free(&play->stage);
	free(play);
}

struct screen *
play_screen(struct session *session)
{
	static const struct screen_type type = { take_key, update, draw, hide, destroy };
	struct play *play = xcalloc(1, sizeof *play);

	play->screen = (struct screen){ .type = &type, .holds_keys = true };
	play->session = session;
	play->stage = (struct stage){ .screen = &play->screen, .session = session };
	play->controls.session = session;
	play->bots.session = session;
	play->pace.doublings = SLOW_DOUBLINGS;
	return &play->screen;
}
