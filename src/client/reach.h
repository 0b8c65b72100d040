/* Finding the daemon, and starting one where there is none. */
#ifndef CLIENT_REACH_H
#define CLIENT_REACH_H

#include "base/error.h"

/* Returns a connected socket, or -1 with ERROR_UNREACHABLE. */
int reach_daemon(const char *path, bool may_start, struct error *error);

#endif
