#include "daemon/plain.h"

#include <stdbool.h>
#include <string.h>

enum { MOST_DEPTH = 8, MOST_VALUES = 16000, MOST_DIGITS = 18, KEY_SIZE = 32 };

struct reader {
	const char *at;
	int depth, values;
};

static json_t *read_value(struct reader *reader);

static char
peek(struct reader *reader)
{
	while (*reader->at == ' ' || *reader->at == '\t' || *reader->at == '\r')
		reader->at++;
	return *reader->at;
}

static bool
take(struct reader *reader, char mark)
{
	bool found = peek(reader) == mark;

	reader->at += found;
	return found;
}

/* Returns what is between the quotes, or NULL. */
static const char *
take_string(struct reader *reader, size_t *length)
{
	if (!take(reader, '"'))
		return NULL;
	const char *text = reader->at, *end = text;
	while (*end >= ' ' && *end <= '~' && *end != '"' && *end != '\\')
		end++;
	if (*end != '"')
		return NULL;
	*length = (size_t)(end - text);
	reader->at = end + 1;
	return text;
}

static json_t *
read_string(struct reader *reader)
{
	size_t length;
	const char *text = take_string(reader, &length);

	return text != NULL ? json_stringn_nocheck(text, length) : NULL;
}

/* A fraction or an exponent is left over, and so makes the whole text fail. */
static json_t *
read_integer(struct reader *reader)
{
	int sign = take(reader, '-') ? -1 : 1, digits = 0;
	const char *text = reader->at;
	json_int_t number = 0;

	while (digits < MOST_DIGITS && text[digits] >= '0' && text[digits] <= '9')
		number = number * 10 + (text[digits++] - '0');
	reader->at += digits;
	return digits == 1 || (digits > 1 && text[0] != '0') ? json_integer(sign * number) : NULL;
}

static json_t *
read_constant(struct reader *reader, const char *word, json_t *value)
{
	if (strncmp(reader->at, word, strlen(word)) != 0)
		return NULL;
	reader->at += strlen(word);
	return value;
}

static bool
add_member(struct reader *reader, json_t *object)
{
	char key[KEY_SIZE];
	size_t length;
	const char *text = take_string(reader, &length);

	if (text == NULL || length >= sizeof key || !take(reader, ':'))
		return false;
	memcpy(key, text, length);
	key[length] = '\0';
	return json_object_set_new_nocheck(object, key, read_value(reader)) == 0;
}

static bool
add_item(struct reader *reader, json_t *list)
{
	return json_array_append_new(list, read_value(reader)) == 0;
}

static json_t *
read_parts(struct reader *reader, json_t *whole, bool (*add)(struct reader *, json_t *), char end)
{
	bool good = ++reader->depth <= MOST_DEPTH;

	reader->at++;
	if (good && peek(reader) != end) {
		do
			good = add(reader, whole);
		while (good && take(reader, ','));
	}
	reader->depth--;
	if (good && take(reader, end))
		return whole;
	json_decref(whole);
	return NULL;
}

static json_t *
read_value(struct reader *reader)
{
	if (++reader->values > MOST_VALUES)
		return NULL;
	switch (peek(reader)) {
	case '{':
		return read_parts(reader, json_object(), add_member, '}');
	case '[':
		return read_parts(reader, json_array(), add_item, ']');
	case '"':
		return read_string(reader);
	case 't':
		return read_constant(reader, "true", json_true());
	case 'f':
		return read_constant(reader, "false", json_false());
	case 'n':
		return read_constant(reader, "null", json_null());
	default:
		return read_integer(reader);
	}
}

json_t *
plain_parse(const char *text, size_t length)
{
	struct reader reader = { .at = text };
	json_t *value = read_value(&reader);

	if (peek(&reader) == '\0' && reader.at == text + length)
		return value;
	json_decref(value);
	return NULL;
}
