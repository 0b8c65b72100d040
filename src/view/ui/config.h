/* Which settings there are, and how they are read from Lua and written as Lua. */
#ifndef VIEW_CONFIG_H
#define VIEW_CONFIG_H

#include "base/buf.h"
#include "view/ui/settings.h"

enum option_type { OPTION_NUMBER, OPTION_CHOICE, OPTION_SWITCH };

/* Any setting but a key. Each is an int in struct settings. */
struct option {
	const char *name, *label, *help;
	enum option_type type;
	size_t offset;
	int initial, min, max, step;
	const char *unit;
	const char *const *choices;
};

enum { OPTION_COUNT = 10 };
extern const struct option config_options[OPTION_COUNT];

int option_get(const struct option *option, const struct settings *settings);
void option_set(const struct option *option, struct settings *settings, int value);

void config_defaults(struct settings *settings);

/* Lays a file over the settings. One that is missing, or that has a mistake, changes nothing. */
bool config_read(const char *path, struct settings *settings, struct error *error);

/* Appends a file that turns `base` into `settings`. */
void config_write(struct buf *out, const struct settings *settings, const struct settings *base);

#endif
