/*
 * Reads the JSON that nearly every request is made of: ASCII strings without escapes, and small
 * whole numbers. jansson's own parser takes as long as all the rest of a move.
 */
#ifndef DAEMON_PLAIN_H
#define DAEMON_PLAIN_H

#include <jansson.h>

/*
 * The value that jansson would give, or NULL for any text that is not plain, valid or not.
 * `text` has a NUL after it.
 */
json_t *plain_parse(const char *text, size_t length);

#endif
