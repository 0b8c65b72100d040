/* A clock that the view runs for itself, at a speed of the player's choosing. */
#ifndef VIEW_PACE_H
#define VIEW_PACE_H

#include "view/ui/format.h"
#include "view/ui/loop.h"

/* All zeros is a stopped one at full speed. */
struct pace {
	int doublings; /* of the speed; halvings if negative */
	int64_t since; /* by clock_now(), how far steps have been counted; 0 while it is stopped */
};

void pace_change(struct pace *pace, int doublings);
void pace_stop(struct pace *pace);

/*
 * The steps due since the last call, of `rate` a second at full speed. Wakes the screen for more.
 */
int64_t pace_run(struct pace *pace, double rate, struct screen *screen);

/* As in "2x" or "1/4x". Returns `text`. */
const char *pace_name(const struct pace *pace, char text[TEXT_SIZE]);

#endif
