/* What a player can ask for, and which keys ask for it. Help on the screen comes from here too. */
#ifndef VIEW_ACTIONS_H
#define VIEW_ACTIONS_H

#include <stddef.h>

#include "view/ui/input.h"

enum action {
	ACTION_LEFT,
	ACTION_RIGHT,
	ACTION_DOWN,
	ACTION_DROP,
	ACTION_CW,
	ACTION_CCW,
	ACTION_FLIP,
	ACTION_HOLD,
	ACTION_WALL_LEFT,
	ACTION_WALL_RIGHT,
	ACTION_FLOOR,
	ACTION_UNDO,
	ACTION_HINT,
	ACTION_HELP,
	ACTION_PAUSE,
	ACTION_RETRY,
	ACTION_QUIT,
	ACTION_NONE,
};

#define FIRST_COMMAND ACTION_UNDO /* the actions before it are moves */
#define KEYS_PER_ACTION 2

struct binding {
	const char *name; /* in config.lua, and of a move in the protocol */
	const char *label;
	bool repeats;
	int keys[KEYS_PER_ACTION]; /* unless the settings have others */
};

const struct binding *action_binding(enum action action);
enum action action_for_key(const struct key *key);

/* Whether it is there for terminals in which a key cannot be held. */
bool action_stands_in(enum action action);

/* As config.lua spells a key: "left", "space", "x". Parsing gives 0 for no key's name. */
#define KEY_NAME_SIZE 16
void key_spell(int code, char name[KEY_NAME_SIZE]);
int key_parse(const char *name);
extern const char *const key_words[];

/* The names of at most `limit` of the action's keys, as in "Up X". */
void action_key_names(enum action action, int limit, char *text, size_t size);

#endif
