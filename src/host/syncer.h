/* Getting files onto the disk itself. That takes milliseconds, so a thread does it. */
#ifndef HOST_SYNCER_H
#define HOST_SYNCER_H

#include <pthread.h>
#include <stdbool.h>

/* Returns at once. If too many files are waiting, this one is left to the kernel's own timer. */
void syncer_ask(const char *path);

/* Gives the files that still wait a moment, and ends the thread. */
void syncer_stop(void);

/* Starts a thread that leaves all signals to the main one. */
bool syncer_start_thread(pthread_t *thread, void *(*run)(void *), void *argument);

#endif
