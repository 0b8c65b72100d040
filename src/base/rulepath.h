/* The search for a rule file by name. Strings returned are the caller's to free. */
#ifndef BASE_RULEPATH_H
#define BASE_RULEPATH_H

#include "base/error.h"

struct strings {
	char **items;
	int count;
};

void strings_free(struct strings *strings);

/* Whether RULES names a file (it has a slash or ends in .lua) and not a rule set. */
bool rulepath_is_path(const char *rules);

/* The file of that name, in any letter case, that comes first in the search order, or NULL. */
char *rulepath_find(const char *name);

/* The same for the parent of `child`: from the child's own folder onward, skipping the child. */
char *rulepath_find_parent(const char *name, const char *child);

/* The error for a name that the search did not find. */
void rulepath_explain_missing(const char *name, struct error *error);

/* The name of every rule set, once, in alphabetical order. */
struct strings rulepath_names(void);

/* Makes the folders in $TETRISD_RULES_PATH absolute, before a change of directory. */
void rulepath_pin(void);

/*
 * The daemon may have another working folder and environment than its client. So the client sends
 * RULES as the first gives it, and as `rules_path` the second's list, unless that is NULL.
 */
char *rulepath_for_daemon(const char *rules);
bool rulepath_own_folders(char **list, struct error *error);

/* Has such a list searched first, until the next call. It is borrowed, and may be NULL. */
bool rulepath_prefer(const char *folders, struct error *error);

#endif
