/* A rule set as the engine understood it, for its author to read. */
#ifndef CTL_SHOW_H
#define CTL_SHOW_H

#include "rules/ruleset.h"

void show_rules(const struct ruleset *ruleset);
void show_gomoku_rules(const struct ruleset *ruleset);

#endif
