#include "view/ui/actions.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "view/ui/settings.h"
#include "view/ui/theme.h"

const char *const key_words[] = { "up", "down", "right", "left", "space", "enter", "tab",
	"backspace", "esc", "shift", NULL };
static const int word_codes[] = { CODE_UP, CODE_DOWN, CODE_RIGHT, CODE_LEFT, ' ', CODE_ENTER,
	CODE_TAB, CODE_BACKSPACE, CODE_ESCAPE, CODE_SHIFT };

static const struct binding bindings[ACTION_NONE] = {
	[ACTION_LEFT] = { "left", "left", true, { CODE_LEFT } },
	[ACTION_RIGHT] = { "right", "right", true, { CODE_RIGHT } },
	[ACTION_DOWN] = { "down", "soft drop", true, { CODE_DOWN } },
	[ACTION_DROP] = { "drop", "drop", false, { ' ' } },
	[ACTION_CW] = { "cw", "turn", false, { CODE_UP, 'x' } },
	[ACTION_CCW] = { "ccw", "turn back", false, { 'z' } },
	[ACTION_FLIP] = { "flip", "half turn", false, { 'a' } },
	[ACTION_HOLD] = { "hold", "hold", false, { 'c' } },
	[ACTION_WALL_LEFT] = { "wall_left", "far left", false, { ',' } },
	[ACTION_WALL_RIGHT] = { "wall_right", "far right", false, { '.' } },
	[ACTION_FLOOR] = { "floor", "to floor", false, { 'v' } },
	[ACTION_UNDO] = { "undo", "undo", true, { 'u' } },
	[ACTION_HINT] = { "hint", "hint", false, { 'h' } },
	[ACTION_HELP] = { "help", "help", false, { '?' } },
	[ACTION_PAUSE] = { "pause", "pause", false, { 'p', CODE_ESCAPE } },
	[ACTION_RETRY] = { "retry", "retry", false, { 'r' } },
	[ACTION_QUIT] = { "quit", "quit", false, { 'q' } },
};

const struct binding *
action_binding(enum action action)
{
	return &bindings[action];
}

bool
action_stands_in(enum action action)
{
	return action == ACTION_WALL_LEFT || action == ACTION_WALL_RIGHT || action == ACTION_FLOOR;
}

static enum action
action_for_code(int code)
{
	for (enum action action = 0; action < ACTION_NONE && code != 0; action++)
		for (int i = 0; i < KEYS_PER_ACTION; i++)
			if (settings_get()->keys[action][i] == code)
				return action;
	return ACTION_NONE;
}

enum action
action_for_key(const struct key *key)
{
	enum action action = action_for_code(key->code);

	if (key->modifiers != 0)
		return ACTION_NONE;
	return action != ACTION_NONE ? action : action_for_code(key->unshifted);
}

/* In UTF-8 whatever the locale, since it is for files too. */
void
key_spell(int code, char name[KEY_NAME_SIZE])
{
	int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);

	for (size_t i = 0; i < COUNT(word_codes); i++)
		if (word_codes[i] == code) {
			text_copy(name, KEY_NAME_SIZE, key_words[i]);
			return;
		}
	name[more + 1] = '\0';
	for (int i = more; i > 0; i--, code >>= 6)
		name[i] = (char)(0x80 | (code & 0x3f));
	name[0] = (char)(more > 0 ? 0xff80 >> more | code : code);
}

int
key_parse(const char *name)
{
	int word = text_index(key_words, name);
	struct input input = { 0 };
	struct key key = { 0 };

	if (word >= 0)
		return word_codes[word];
	if (text_printable(name) != strlen(name))
		return 0;
	while (*name != '\0')
		input_feed(&input, (unsigned char)*name++, &key);
	return key.code;
}

static const char *
name_to_show(int code, char name[KEY_NAME_SIZE])
{
	if (code >= CODE_UP && code <= CODE_LEFT)
		return theme_glyphs()->arrows[code - CODE_UP];
	key_spell(code, name);
	if (name[0] >= 'a' && name[0] <= 'z')
		name[0] = (char)(name[0] - 'a' + 'A');
	return name;
}

void
action_key_names(enum action action, int limit, char *text, size_t size)
{
	const int *keys = settings_get()->keys[action];
	size_t length = 0;
	char name[KEY_NAME_SIZE];

	text[0] = '\0';
	for (int i = 0; i < limit && keys[i] != 0 && length < size; i++)
		length += (size_t)snprintf(text + length, size - length, "%s%s", i > 0 ? " " : "",
		    name_to_show(keys[i], name));
}
