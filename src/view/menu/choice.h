/* The rule set, mode and level that the menu stands at, and their memory in the state folder. */
#ifndef VIEW_CHOICE_H
#define VIEW_CHOICE_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

struct choice {
	json_t *catalog; /* the daemon's `rules` */
	size_t rules;    /* a position in it */
	json_t *wishes;  /* `mode`, `level`, `size` and `white`, for any rules that have them */
	json_t *stored;  /* what the file has */
};

/* Takes over `catalog`. What is `given` on the command line comes before what is remembered. */
void choice_load(struct choice *choice, json_t *catalog, const json_t *given);
void choice_free(struct choice *choice);

/* A failure is passed over: the game matters more. */
void choice_remember(struct choice *choice);

/* Entries of the catalog and of its `modes`, or NULL. */
const json_t *choice_rules(const struct choice *choice);
const json_t *choice_mode(const struct choice *choice);
int64_t choice_level(const struct choice *choice);

/* Whether the rules are for stones, which have a size and a colour: 0 for black, 1 for white. */
bool choice_has_stones(const struct choice *choice);
int64_t choice_size(const struct choice *choice);
int choice_color(const struct choice *choice);

/* Each goes round, by -1 or 1. */
void choice_turn_rules(struct choice *choice, int direction);
void choice_turn_mode(struct choice *choice, int direction);
void choice_turn_level(struct choice *choice, int direction);
void choice_turn_size(struct choice *choice, int direction);
void choice_turn_color(struct choice *choice, int direction);

void choice_set_rules(struct choice *choice, const char *name);

/* The parameters of `new`, for the caller to release. */
json_t *choice_request(const struct choice *choice);

#endif
