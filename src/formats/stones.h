/* Records of a game of stones: pos notation, Piskvork's .psq, and SGF. */
#ifndef FORMATS_STONES_H
#define FORMATS_STONES_H

#include "base/buf.h"
#include "gomoku/game.h"

enum notation { NOTATION_NONE = -1, NOTATION_POS, NOTATION_PSQ, NOTATION_SGF };
extern const char *const notation_names[];

struct stone {
	int x, y; /* from 0, and below MAX_SIZE */
};

/* What a file says. Whether its moves are legal is for the game to judge. */
struct stone_record {
	int size;          /* 0 if it does not say */
	const char *rules; /* the name of a shipped rule set */
	bool from_top;     /* how y counts; stones_settle() leaves it counting from the bottom */
	int count;
	struct stone moves[MAX_SIZE * MAX_SIZE];
};

/* Returns a copy without a byte-order mark or NULs, and in UTF-16 narrowed, for the next two. */
char *stones_plain_text(const char *bytes, size_t length);

enum notation stones_recognize(const char *text);
bool stones_read(
    const char *text, enum notation notation, struct stone_record *record, struct error *error);

/* Lays the moves on a board of that size, unless the record names its own. */
bool stones_settle(struct stone_record *record, int size, struct error *error);

/* `rules` is the rule set's name. */
void stones_write(
    const struct gomoku *game, const char *rules, enum notation notation, struct buf *out);

/* For the notations themselves. */
bool stones_put(struct stone_record *record, int index, struct stone stone, struct error *error);
bool stones_set_size(struct stone_record *record, long width, long height, struct error *error);
bool sgf_read(const char *text, struct stone_record *record, struct error *error);
void sgf_write(const struct gomoku *game, const char *rules, struct buf *out);

#endif
