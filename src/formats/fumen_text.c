#include "formats/fumen_text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/buf.h"

enum {
	HIGH_SURROGATE = 0xd800,
	LOW_SURROGATE = 0xdc00,
	AFTER_SURROGATES = 0xe000,
	REPLACEMENT = 0xfffd,
	FIRST_PAIRED = 0x10000,
};

int
fumen_read_hex(const char *text, int digits)
{
	int value = 0;

	for (int i = 0; i < digits; i++) {
		int digit = tolower((unsigned char)text[i]);

		if (!isxdigit(digit))
			return -1;
		value = value * 16 + (isdigit(digit) ? digit - '0' : digit - 'a' + 10);
	}
	return value;
}

/* One UTF-16 unit. A % that begins no escape stands for itself. */
static int
take_unit(const char **escaped)
{
	const char *at = *escaped;
	int wide = at[0] == '%' && at[1] == 'u' ? fumen_read_hex(at + 2, 4) : -1;
	int narrow = at[0] == '%' ? fumen_read_hex(at + 1, 2) : -1;

	*escaped += wide >= 0 ? 6 : narrow >= 0 ? 3 : 1;
	return wide >= 0 ? wide : narrow >= 0 ? narrow : (unsigned char)at[0];
}

static int
take_escaped(const char **escaped)
{
	int unit = take_unit(escaped);
	const char *after = *escaped;

	if (unit < HIGH_SURROGATE || unit >= AFTER_SURROGATES)
		return unit != 0 ? unit : REPLACEMENT;
	int low = take_unit(&after);
	if (unit >= LOW_SURROGATE || low < LOW_SURROGATE || low >= AFTER_SURROGATES)
		return REPLACEMENT;
	*escaped = after;
	return FIRST_PAIRED + ((unit - HIGH_SURROGATE) << 10) + (low - LOW_SURROGATE);
}

static char *
put_utf8(char *text, int code)
{
	static const int leads[] = { 0x00, 0xc0, 0xe0, 0xf0 };
	int more = (code >= 0x80) + (code >= 0x800) + (code >= FIRST_PAIRED);

	*text++ = (char)(leads[more] | code >> 6 * more);
	while (more-- > 0)
		*text++ = (char)(0x80 | (code >> 6 * more & 0x3f));
	return text;
}

/* No character is longer in UTF-8 than its escape. */
void
fumen_unescape(const char *escaped, char *text)
{
	while (*escaped != '\0')
		text = put_utf8(text, take_escaped(&escaped));
	*text = '\0';
}

static int
take_utf8(const char **text)
{
	int code = (unsigned char)*(*text)++;
	int more = (code >= 0xc0) + (code >= 0xe0) + (code >= 0xf0);

	if (more > 0)
		code &= 0x3f >> more;
	for (; more > 0 && (**text & 0xc0) == 0x80; more--)
		code = code << 6 | (*(*text)++ & 0x3f);
	return code;
}

static int
escape_character(int code, char *to, size_t room)
{
	if (code < 0x80 && (isalnum(code) || strchr("@*_+-./", code) != NULL))
		return snprintf(to, room, "%c", code);
	if (code < FIRST_PAIRED)
		return snprintf(to, room, code < 0x100 ? "%%%02X" : "%%u%04X", code);
	code -= FIRST_PAIRED;
	return snprintf(to, room, "%%u%04X%%u%04X", HIGH_SURROGATE + (code >> 10),
	    LOW_SURROGATE + (code & 0x3ff));
}

void
fumen_escape(const char *text, char *escaped)
{
	size_t room = FUMEN_COMMENT_SIZE;

	while (*text != '\0') {
		size_t length = (size_t)escape_character(take_utf8(&text), escaped, room);

		if (length >= room)
			break;
		escaped += length;
		room -= length;
	}
	*escaped = '\0';
}

static bool
take_mark(const char **text, char mark)
{
	while (isspace((unsigned char)**text))
		(*text)++;
	if (toupper((unsigned char)**text) != mark)
		return false;
	(*text)++;
	return true;
}

/* Returns '\0' if no piece's name comes next. */
static char
take_piece(const char **text)
{
	const char *name = "IJLOSTZ";

	while (*name != '\0' && !take_mark(text, *name))
		name++;
	return *name;
}

bool
fumen_read_quiz(const char *comment, struct fumen_quiz *quiz)
{
	if (strncmp(comment, FUMEN_QUIZ_START, strlen(FUMEN_QUIZ_START)) != 0)
		return false;
	comment += strlen(FUMEN_QUIZ_START);
	if (!take_mark(&comment, '['))
		return false;
	quiz->hold[0] = take_piece(&comment);
	quiz->hold[1] = '\0';
	if (!take_mark(&comment, ']') || !take_mark(&comment, '('))
		return false;
	quiz->pieces[0] = take_piece(&comment);
	if (!take_mark(&comment, ')'))
		return false;
	char *next = quiz->pieces + (quiz->pieces[0] != '\0');
	while ((*next = take_piece(&comment)) != '\0')
		next++;
	return true;
}

/* Returns the pieces that are left. */
static const char *
use_piece(struct fumen_quiz *quiz, char piece)
{
	const char *pieces = quiz->pieces;
	bool swaps = piece == quiz->hold[0];
	bool stocks = quiz->hold[0] == '\0' && pieces[0] != '\0' && piece == pieces[1];

	if (piece == pieces[0])
		return pieces + 1;
	if (!swaps && !stocks)
		return pieces;
	quiz->hold[0] = pieces[0];
	return pieces + (pieces[0] != '\0') + stocks;
}

void
fumen_advance_quiz(char *comment, char piece)
{
	struct fumen_quiz quiz = { 0 };
	struct buf shown = { 0 };

	if (!fumen_read_quiz(comment, &quiz))
		return;
	const char *left = use_piece(&quiz, piece), *rest = comment + strcspn(comment, ";");
	if (left[0] != '\0')
		buf_format(
		    &shown, FUMEN_QUIZ_START "[%s](%c)%s%s", quiz.hold, left[0], left + 1, rest);
	else if (quiz.hold[0] != '\0')
		buf_format(&shown, FUMEN_QUIZ_START "[](%s)%s", quiz.hold, rest);
	else
		buf_text(&shown, rest + (rest[0] == ';'));
	snprintf(comment, FUMEN_COMMENT_SIZE, "%s", shown.data);
	buf_free(&shown);
}
