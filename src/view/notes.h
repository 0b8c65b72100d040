/* What the daemon does not know of recent games, such as who played them, kept in a file. */
#ifndef VIEW_NOTES_H
#define VIEW_NOTES_H

#include <jansson.h>

/* NULL if there is none. The caller releases it. */
json_t *notes_get(const char *key);

/* Takes over `note`. The oldest give way, and a failure is passed over: the game matters more. */
void notes_put(const char *key, json_t *note);

#endif
