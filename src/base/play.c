#include "base/play.h"

#include <stddef.h>

const char *const ending_names[] = { "", "top_out", "goal", "time", "won", "lost", "draw", "closed",
	NULL };
const char *const news_names[] = { "state", "lock", "level", "spawn", "over", NULL };
