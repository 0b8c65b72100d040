/* Naming and writing a saved game of stones. `saved` is the game's last file, or NULL. */
#ifndef VIEW_FILES_H
#define VIEW_FILES_H

#include "view/session/session.h"

/* The path for a typed name, which no shell has seen, and for none. The caller frees them. */
char *files_expand(const char *name);
char *files_usual(const struct session *session, const char *saved);

/* Replaces no file but `saved`. */
bool files_write(struct session *session, const char *path, const char *saved, struct error *error);

#endif
