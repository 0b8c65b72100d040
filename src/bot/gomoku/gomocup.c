#include "bot/gomoku/gomocup.h"

#include <stdlib.h>

struct gomoku_rules
gomocup_rules(int code)
{
	struct side_rules both = { .length = 5,
		.overline = code & GOMOCUP_EXACT ? OVERLINE_NOTHING : OVERLINE_WINS,
		.closed_wins = !(code & GOMOCUP_CARO) };
	struct gomoku_rules rules = { MAX_SIZE, { both, both } };

	if (code & GOMOCUP_RENJU) {
		rules.sides[WHITE].overline = OVERLINE_WINS;
		rules.sides[BLACK].overline = OVERLINE_FOUL;
		rules.sides[BLACK].no_double_four = rules.sides[BLACK].no_double_three = true;
	}
	return rules;
}

static bool
same_side(const struct side_rules *a, const struct side_rules *b)
{
	return a->length == b->length && a->overline == b->overline &&
	    a->closed_wins == b->closed_wins && a->no_double_four == b->no_double_four &&
	    a->no_double_three == b->no_double_three;
}

int
gomocup_code(const struct gomoku_rules *rules)
{
	for (int code = 0; code < GOMOCUP_CODES; code++) {
		struct gomoku_rules known = gomocup_rules(code);

		if (same_side(&known.sides[BLACK], &rules->sides[BLACK]) &&
		    same_side(&known.sides[WHITE], &rules->sides[WHITE]))
			return code;
	}
	return -1;
}

const char *
gomocup_read_point(const char *text, int size, int *point)
{
	char *comma, *end;
	long x = strtol(text, &comma, 10);

	if (comma == text || *comma != ',')
		return NULL;
	long y = strtol(comma + 1, &end, 10);
	if (end == comma + 1 || x < 0 || x >= size || y < 0 || y >= size)
		return NULL;
	*point = point_at((int)x, (int)y);
	return end;
}
