#include "view/session/advice.h"

#include "client/member.h"

void
advice_drop(struct advice *advice)
{
	child_stop(&advice->child);
	json_decref(advice->asked);
	json_decref(advice->answer);
	*advice = (struct advice){ 0 };
}

void
advice_ask(struct advice *advice, const struct session *session, int seat)
{
	if (session->status != STATUS_PLAYING || advice->child.pid != 0)
		return;
	advice_drop(advice);
	advice->asked = json_incref(session->state);
	child_start(&advice->child, session, seat, (const char *[]){ "--hint", NULL });
}

static bool
has_changed(const struct advice *advice, const json_t *state, const char *key)
{
	const json_t *before = json_object_get(advice->asked, key);

	return before != NULL && !json_equal(before, json_object_get(state, key));
}

static bool
is_outdated(const struct advice *advice, const struct session *session)
{
	const json_t *state = session->state;

	return session->status == STATUS_OVER || has_changed(advice, state, "game") ||
	    has_changed(advice, state, "pieces") || has_changed(advice, state, "moves") ||
	    has_changed(advice, state, "reloads") ||
	    (has_changed(advice, state, "hold") && !member_bool(advice->answer, "hold", false));
}

/* The marks are painted over the board, so while they show, no frame can build on the last. */
void
advice_update(struct advice *advice, const struct session *session, struct screen *screen)
{
	if (advice->asked == NULL)
		return;
	screen->intact = false;
	if (is_outdated(advice, session)) {
		advice_drop(advice);
		loop_expose(screen);
	} else if (advice->child.ended && !advice->settled) {
		advice->settled = true;
		if (advice->child.succeeded)
			advice->answer = json_loads(advice->child.line, 0, NULL);
		loop_expose(screen);
	}
}

bool
advice_needs_hold(const struct advice *advice, const json_t *state)
{
	return member_bool(advice->answer, "hold", false) && !has_changed(advice, state, "hold");
}
