/*
 * What the view remembers for itself, as JSON files in the state folder. A failure to read or write
 * one is passed over: the game matters more.
 */
#ifndef VIEW_NOTES_H
#define VIEW_NOTES_H

#include <jansson.h>

/* An object, empty if there is no such file. The caller releases it. */
json_t *notes_read(const char *name);
void notes_write(const char *name, const json_t *notes);

/* Of one recent game: who played it, which the daemon does not know. NULL if there is none. */
json_t *notes_get(const char *key);

/* Takes over `note`. The oldest give way. */
void notes_put(const char *key, json_t *note);

#endif
