/* How good a stack looks, and how good a lock was. */
#ifndef BOT_JUDGE_H
#define BOT_JUDGE_H

#include "bot/tetris/pay.h"

/* Name and usual value. tests/bench/tune.c finds the values by self-play. */
/* clang-format off */
#define WEIGHTS(X) \
	X(holes, -1.06) X(hole_rows, -0.89) X(cover, -0.15) X(overhangs, 0.44) X(transitions, -0.36) \
	X(bumps, -0.25) X(steep, -0.10) X(height, -0.26) X(upper_half, -0.97) X(upper_quarter, -3.76) \
	X(well, 0.28) X(edge_well, -0.11) X(slot0, 0.41) X(slot1, 2.00) X(slot2, 2.63) X(slot3, 5.57) \
	X(b2b, 0.21) X(spinner_held, 0.17) X(worth, 0.92) X(line, -0.28) X(burn, -1.27) \
	X(wasted_spinner, -1.27) X(combo, 0.11) X(incoming, 0.93)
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

/*
 * `spinners` is how many T pieces may come soon; `threat`, the garbage rows not yet in the stack.
 */
float judge_stack(const struct judge *judge, const struct stack *stack, int spinners, int threat);

float judge_lock(
    const struct judge *judge, int piece, int spin, int lines, int combo, const struct wage *wage);

#endif
