/* From a rule file with kind = "gomoku" to `struct gomoku_rules`. */
#ifndef RULES_GOMOKU_H
#define RULES_GOMOKU_H

#include "gomoku/rules.h"
#include "rules/ruleset.h"

extern const struct dialect gomoku_dialect;
extern const char *const overline_names[];

#endif
