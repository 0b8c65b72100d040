#include "ctl/request.h"

#include <stdlib.h>
#include <string.h>

#include "base/buf.h"
#include "base/options.h"
#include "base/paths.h"
#include "base/rulepath.h"
#include "client/member.h"

#define KEY_LETTERS "abcdefghijklmnopqrstuvwxyz_"
#define PLAIN_LETTERS KEY_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-+:,./"

static void
add_quoted(struct buf *line, const char *word)
{
	bool is_json = word[0] == '{' || word[0] == '[';

	if (word[0] != '\0' && word[strspn(word, PLAIN_LETTERS)] == '\0') {
		buf_text(line, word);
		return;
	}
	buf_char(line, '\'');
	for (const char *next = word; *next != '\0'; next++) {
		if (*next == '\'')
			buf_text(line, "'\"'\"'");
		else if (*next != '\n')
			buf_char(line, *next);
		else if (is_json)
			buf_char(line, ' ');
		else
			options_misuse("an argument cannot hold a line break: \"%s\"", word);
	}
	buf_char(line, '\'');
}

/* The daemon has a working folder and an environment of its own. */
static char *
value_for_daemon(const char *key, const char *value)
{
	if (value[0] != '\0' && strcmp(key, "rules") == 0)
		return rulepath_for_daemon(value);
	if (value[0] != '\0' && strcmp(key, "path") == 0)
		return path_absolute(value);
	return xstrdup(value);
}

/* Returns whether the argument names the game. */
static bool
add_argument(struct buf *line, const char *word, const char *bare_key)
{
	size_t length = strspn(word, KEY_LETTERS);
	bool named = length > 0 && word[length] == '=';
	char *key = named ? xformat("%.*s", (int)length, word) : xstrdup(bare_key);
	char *value = value_for_daemon(key, named ? word + length + 1 : word);
	bool names_game = strcmp(key, "game") == 0;

	buf_char(line, ' ');
	if (named)
		buf_format(line, "%s=", key);
	add_quoted(line, value);
	free(value);
	free(key);
	return names_game;
}

char *
request_from_words(char *const *words, const json_t *help)
{
	const char *bare_key = "", *game = getenv("TETRISD_GAME");
	bool wants_game = false;
	struct buf line = { 0 };
	const json_t *param;
	size_t i;

	json_array_foreach (json_object_get(help, "params"), i, param) {
		if (member_bool(param, "bare", false))
			bare_key = member_string(param, "name", "");
		wants_game |= member_is(param, "name", "game");
	}
	add_quoted(&line, words[0]);
	for (i = 1; words[i] != NULL; i++) {
		if (add_argument(&line, words[i], bare_key))
			wants_game = false;
	}
	if (wants_game && game != NULL && game[0] != '\0') {
		buf_text(&line, " game=");
		add_quoted(&line, game);
	}
	return line.data;
}
