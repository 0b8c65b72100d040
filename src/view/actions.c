#include "view/actions.h"

#include <ctype.h>
#include <stdio.h>

#include "view/theme.h"

static const struct binding bindings[ACTION_NONE] = {
	[ACTION_LEFT] = { "left", "left", true, { CODE_LEFT } },
	[ACTION_RIGHT] = { "right", "right", true, { CODE_RIGHT } },
	[ACTION_DOWN] = { "down", "soft drop", true, { CODE_DOWN } },
	[ACTION_DROP] = { "drop", "drop", false, { ' ' } },
	[ACTION_CW] = { "cw", "turn", false, { CODE_UP, 'x' } },
	[ACTION_CCW] = { "ccw", "turn back", false, { 'z' } },
	[ACTION_FLIP] = { "flip", "half turn", false, { 'a' } },
	[ACTION_HOLD] = { "hold", "hold", false, { 'c' } },
	[ACTION_PAUSE] = { "pause", "pause", false, { 'p', CODE_ESCAPE } },
	[ACTION_RETRY] = { "retry", "retry", false, { 'r' } },
	[ACTION_QUIT] = { "quit", "quit", false, { 'q' } },
};

const struct binding *
action_binding(enum action action)
{
	return &bindings[action];
}

enum action
action_for_key(const struct key *key)
{
	if (key->modifiers != 0)
		return ACTION_NONE;
	for (enum action action = 0; action < ACTION_NONE; action++)
		for (int i = 0; i < KEYS_PER_ACTION; i++)
			if (bindings[action].keys[i] == key->code)
				return action;
	return ACTION_NONE;
}

static const char *
name_of_key(int code, char letter[2])
{
	if (code >= CODE_UP)
		return theme_glyphs()->arrows[code - CODE_UP];
	if (code == ' ')
		return "Space";
	if (code == CODE_ESCAPE)
		return "Esc";
	letter[0] = (char)toupper(code);
	letter[1] = '\0';
	return letter;
}

void
action_key_names(enum action action, int limit, char *text, size_t size)
{
	const int *keys = bindings[action].keys;
	size_t length = 0;
	char letter[2];

	text[0] = '\0';
	for (int i = 0; i < limit && keys[i] != 0 && length < size; i++)
		length += (size_t)snprintf(text + length, size - length, "%s%s", i > 0 ? " " : "",
		    name_of_key(keys[i], letter));
}
