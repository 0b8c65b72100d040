#include "host/catalog.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { REMEMBERED = 32 };

static struct ruleset *recent[REMEMBERED]; /* the last one used comes first */

static bool
in_mode(const struct ruleset *ruleset, const char *mode)
{
	if (mode == NULL)
		return ruleset->mode == NULL || ruleset->mode == ruleset->modes;
	return ruleset->mode != NULL && strcasecmp(ruleset->mode->name, mode) == 0;
}

static struct ruleset *
use(int index)
{
	struct ruleset *ruleset = recent[index];

	for (; index > 0; index--)
		recent[index] = recent[index - 1];
	recent[0] = ruleset;
	return ruleset_hold(ruleset);
}

static struct ruleset *
remember(struct ruleset *ruleset)
{
	if (ruleset == NULL)
		return NULL;
	ruleset_release(recent[REMEMBERED - 1]);
	recent[REMEMBERED - 1] = ruleset;
	return use(REMEMBERED - 1);
}

static int
find_by_path(const char *path, const char *mode)
{
	for (int i = 0; i < REMEMBERED && recent[i] != NULL; i++) {
		if (in_mode(recent[i], mode) && strcmp(recent[i]->sources.items[0].path, path) == 0)
			return i;
	}
	return -1;
}

struct ruleset *
catalog_load(const char *rules, const char *mode, struct error *error)
{
	char *path = ruleset_locate(rules, error);

	if (path == NULL)
		return NULL;
	int index = find_by_path(path, mode);
	bool current = index >= 0 && sources_are_current(&recent[index]->sources);
	struct ruleset *ruleset = current ? use(index) : remember(ruleset_load(path, mode, error));
	free(path);
	return ruleset;
}

struct ruleset *
catalog_restore(const struct sources *sources, const char *mode, struct error *error)
{
	for (int i = 0; i < REMEMBERED && recent[i] != NULL; i++) {
		if (in_mode(recent[i], mode) && sources_equal(&recent[i]->sources, sources))
			return use(i);
	}
	return remember(ruleset_restore(sources, mode, error));
}

void
catalog_clear(void)
{
	for (int i = 0; i < REMEMBERED; i++) {
		ruleset_release(recent[i]);
		recent[i] = NULL;
	}
}
