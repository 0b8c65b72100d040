#include "view/watch.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "view/screens.h"
#include "view/session/bots.h"
#include "view/session/dialog.h"
#include "view/tetris/stage.h"
#include "view/ui/format.h"
#include "view/ui/notice.h"

#define LOOKOUT_REST SECOND

struct watcher {
	struct screen screen;
	struct stage stage;
	struct bots bots;
	bool (*paint)(struct stage *stage, const struct legend *legend, const char *caption);
	struct error problem; /* why a demo could not start again */
	int64_t next_look;    /* by clock_now() */
};

static void
take_key(struct screen *screen, const struct key *key)
{
	struct watcher *watcher = (struct watcher *)screen;
	struct session *session = watcher->stage.session;

	if (session->role == ROLE_DEMO && action_for_key(key) == ACTION_RETRY) {
		watcher->problem.message[0] = '\0';
		if (session_revive(session, &watcher->problem))
			session_retry(session, &watcher->problem);
		loop_expose(screen);
	}
	screen->finished = action_for_key(key) == ACTION_QUIT || key->code == CODE_ESCAPE;
}

static void
look_for_next_game(struct watcher *watcher)
{
	if (watcher->next_look <= clock_now()) {
		watcher->next_look = clock_now() + LOOKOUT_REST;
		session_watch_next(watcher->stage.session);
	}
	loop_wake_by(&watcher->screen, watcher->next_look);
}

static void
update(struct screen *screen)
{
	struct watcher *watcher = (struct watcher *)screen;

	if (watcher->stage.session->roams && match_is_decided(watcher->stage.session->state))
		look_for_next_game(watcher);
	stage_update(&watcher->stage);
	bots_update(&watcher->bots, screen);
}

static bool
paint_blocks(struct stage *stage, const struct legend *legend, const char *caption)
{
	if (stage_draw(stage) != DRAWN_AFRESH)
		return false;
	stage_draw_legend(stage, legend, caption);
	dialog_draw(stage->session, stage->layout.wells[0], legend, "");
	return true;
}

static void
draw(struct screen *screen)
{
	struct watcher *watcher = (struct watcher *)screen;
	struct stage *stage = &watcher->stage;
	bool demo = stage->session->role == ROLE_DEMO;
	struct legend legend = { .count = 0 };
	char caption[TEXT_SIZE];

	snprintf(
	    caption, sizeof caption, "watching game %" JSON_INTEGER_FORMAT, stage->session->game);
	if (demo)
		legend_add_action(&legend, ACTION_RETRY, 1, "again");
	legend_add_action(&legend, ACTION_QUIT, 1, NULL);
	if (watcher->paint(stage, &legend, demo ? "demo" : caption))
		notice_fault(
		    watcher->bots.fault != NULL ? watcher->bots.fault : watcher->problem.message);
}

static void
destroy(struct screen *screen)
{
	struct watcher *watcher = (struct watcher *)screen;

	bots_stop(&watcher->bots);
	session_leave(watcher->stage.session, NULL);
	stage_free(&watcher->stage);
	free(watcher);
}

struct screen *
watch_screen(struct session *session)
{
	static const struct screen_type type = { take_key, update, draw, NULL, destroy };
	struct watcher *watcher = xcalloc(1, sizeof *watcher);

	watcher->screen.type = &type;
	watcher->stage = (struct stage){ .screen = &watcher->screen, .session = session };
	watcher->bots.session = session;
	watcher->paint = paint_blocks;
	return &watcher->screen;
}

struct screen *
watch_stones_screen(struct session *session)
{
	struct screen *screen = watch_screen(session);

	((struct watcher *)screen)->paint = screens_paint_stones;
	return screen;
}
