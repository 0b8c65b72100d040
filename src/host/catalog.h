/* Rule sets lately used, so that a thousand games share one and `new` seldom has to run Lua. */
#ifndef HOST_CATALOG_H
#define HOST_CATALOG_H

#include "rules/ruleset.h"

/* As ruleset_load(). The files are read every time, so an edit that was saved always counts. */
struct ruleset *catalog_load(const char *rules, const char *mode, struct error *error);

/* As ruleset_restore(). */
struct ruleset *catalog_restore(
    const struct sources *sources, const char *mode, struct error *error);

void catalog_clear(void);

#endif
