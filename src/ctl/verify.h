/* tetrisctl verify: playing a replay again, to confirm or deny what it claims. */
#ifndef CTL_VERIFY_H
#define CTL_VERIFY_H

#include "base/error.h"

/* Prints the result, as a line for people or as JSON. */
bool verify_replay(const char *path, bool as_json, struct error *error);

#endif
