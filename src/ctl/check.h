/* tetrisctl check: finding the faults of a rule set before a game does. */
#ifndef CTL_CHECK_H
#define CTL_CHECK_H

#include "base/error.h"

/* `rules` is a name or a path. With `show`, its tables are printed first. */
bool check_rules(const char *rules, bool show, struct error *error);

/* Prints every rule key, event field and hook answer, one a line. */
void check_print_keys(void);

#endif
