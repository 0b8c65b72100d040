#include "view/bots.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/buf.h"
#include "base/paths.h"
#include "client/member.h"
#include "view/format.h"

#define REMEMBERED_MATCHES 64
#define DEMO_PACE "3" /* pieces a second, which the eye can follow */

/* To the daemon a bot is a player like any other, so it is the view that notes who had them. */
static int
recall_or_remember(const struct session *session)
{
	char *folder = path_state(NULL), key[TEXT_SIZE];
	struct buf path = { 0 };

	buf_format(&path, "%s/bots", folder);
	snprintf(key, sizeof key, "%" JSON_INTEGER_FORMAT ":%s", session->game,
	    member_string(session->state, "seed", ""));
	json_t *matches = json_load_file(path.data, 0, NULL);
	int64_t level = session->bots != 0 ? session->bots : member_int(matches, key, 0);

	if (level != member_int(matches, key, 0)) {
		if (!json_is_object(matches)) {
			json_decref(matches);
			matches = json_object();
		}
		json_object_set_new(matches, key, json_integer(level));
		if (json_object_size(matches) > REMEMBERED_MATCHES)
			json_object_del(matches, json_object_iter_key(json_object_iter(matches)));
		json_dump_file(matches, path.data, 0); /* if it fails, the game matters more */
	}
	json_decref(matches);
	buf_free(&path);
	free(folder);
	return level >= 1 && level <= MAX_DIFFICULTY ? (int)level : 0;
}

static bool
is_needed(const struct session *session, int seat)
{
	return session->bots != 0 && !session->lost && seat < match_players(session->state) &&
	    (session->role == ROLE_DEMO || seat != session->seat) &&
	    !match_is_out(session->state, seat);
}

void
bots_revive(struct bots *bots)
{
	const struct session *session = bots->session;
	bool paced = session->role == ROLE_DEMO && session->bots == MAX_DIFFICULTY;
	char level[TEXT_SIZE];
	const char *const options[] = { "--level", level, paced ? "--pps" : NULL, DEMO_PACE, NULL };

	snprintf(level, sizeof level, "%d", session->bots);
	for (int seat = 0; seat < MAX_SEATS; seat++)
		if (bots->seats[seat].pid == 0 && is_needed(session, seat))
			child_start(&bots->seats[seat], session, seat, options);
}

/* A bot whose game is over may be gone before the news is here; one that is missed pauses it. */
static const char *
find_fault(const struct bots *bots)
{
	for (int seat = 0; seat < MAX_SEATS; seat++) {
		const struct child *child = &bots->seats[seat];

		if (child->ended && is_needed(bots->session, seat) &&
		    (!child->succeeded || bots->session->status == STATUS_PAUSED))
			return child->fate.message;
	}
	return NULL;
}

void
bots_update(struct bots *bots, struct screen *screen)
{
	struct session *session = bots->session;

	if (bots->seatings != session->seatings) {
		bots->seatings = session->seatings;
		bots_stop(bots);
		if (session->role == ROLE_PLAYER && session->seat == 0 &&
		    match_players(session->state) > 1)
			session->bots = recall_or_remember(session);
		bots_revive(bots);
	}
	const char *fault = find_fault(bots);
	if (fault != bots->fault)
		loop_expose(screen);
	bots->fault = fault;
}

void
bots_stop(struct bots *bots)
{
	for (int seat = 0; seat < MAX_SEATS; seat++)
		child_stop(&bots->seats[seat]);
}
