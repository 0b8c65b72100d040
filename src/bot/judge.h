/* How good a stack looks, and how good a lock was. */
#ifndef BOT_JUDGE_H
#define BOT_JUDGE_H

#include "bot/pay.h"

/* Name and usual value. tests/bench/tune.c finds the values by self-play. */
/* clang-format off */
#define WEIGHTS(X) \
	X(holes, -1.3) X(hole_rows, -0.9) X(cover, -0.2) X(overhangs, 0.3) X(transitions, -0.2) \
	X(bumps, -0.12) X(steep, -0.03) X(height, -0.25) X(upper_half, -1.2) X(upper_quarter, -4.0) \
	X(well, 0.35) X(edge_well, -0.1) X(slot0, 0.3) X(slot1, 1.4) X(slot2, 2.2) X(slot3, 3.6) \
	X(b2b, 1.0) X(spinner_held, 0.4) X(worth, 1.1) X(line, -0.15) X(burn, -1.7) \
	X(wasted_spinner, -1.3) X(combo, 0.15) X(incoming, 0.8)
/* clang-format on */

#define AS_MEMBER(name, value) float name;
struct weights {
	WEIGHTS(AS_MEMBER)
};

extern const struct weights usual_weights;

struct judge {
	const struct rules *rules;
	struct weights weights;
	struct pay pay;
};

/* `spinners` is how many T pieces may come soon; `threat`, the garbage rows not yet in the stack.
 */
float judge_stack(const struct judge *judge, const struct stack *stack, int spinners, int threat);

float judge_lock(
    const struct judge *judge, int piece, int spin, int lines, int combo, const struct wage *wage);

#endif
