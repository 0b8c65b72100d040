#include "host/kind.h"

static const struct kind *const kinds[] = { &tetris_kind, &gomoku_kind };

const struct kind *
kind_of(const struct ruleset *ruleset)
{
	size_t i = 0;

	while (i + 1 < COUNT(kinds) && kinds[i]->dialect != ruleset->dialect)
		i++;
	return kinds[i];
}
