/* Leaving when nobody has needed the daemon for a while, if that loses nothing. */
#ifndef DAEMON_IDLE_H
#define DAEMON_IDLE_H

#include <stdint.h>

/* Without this call the daemon stays for ever. */
void idle_start(int64_t seconds);
void idle_stop(void);

/* Call when a connection comes or goes. */
void idle_reconsider(void);

#endif
