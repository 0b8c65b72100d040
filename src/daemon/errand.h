/* Work that can neither be sliced nor touches any game, done by a thread while the games go on. */
#ifndef DAEMON_ERRAND_H
#define DAEMON_ERRAND_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

/* All zeros is one that was never started. */
struct errand {
	void (*run)(void *job);
	void *job;
	pthread_t thread;
	bool threaded;
	atomic_bool finished;
};

/* If no thread can be had, the work is done before this returns. */
void errand_start(struct errand *errand, void (*run)(void *job), void *job);
bool errand_finished(struct errand *errand);

/* Call it before the job is freed. */
void errand_wait(struct errand *errand);

#endif
