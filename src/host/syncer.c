#include "host/syncer.h"

#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/paths.h"

enum { MAX_WAITING = 1024 };

static struct {
	pthread_mutex_t mutex;
	pthread_cond_t changed;
	pthread_t thread;
	bool running;
	int64_t stop_by; /* 0 until it is told to stop */
	char *paths[MAX_WAITING];
	size_t first, count;
} syncer = { .mutex = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER };

/* Returns NULL when there will be no more. */
static char *
take_path(bool *in_time)
{
	char *path = NULL;

	pthread_mutex_lock(&syncer.mutex);
	while (syncer.count == 0 && syncer.stop_by == 0)
		pthread_cond_wait(&syncer.changed, &syncer.mutex);
	if (syncer.count > 0) {
		path = syncer.paths[syncer.first++ % MAX_WAITING];
		syncer.count--;
	}
	*in_time = syncer.stop_by == 0 || clock_now() < syncer.stop_by;
	pthread_mutex_unlock(&syncer.mutex);
	return path;
}

static void
sync_path(const char *path)
{
	int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);

	if (fd >= 0) {
		fsync(fd);
		close(fd);
	}
}

/* The folder too, or after a power cut the file could be whole and have no name. */
static void *
sync_files(void *unused)
{
	bool in_time;

	for (char *path; (path = take_path(&in_time)) != NULL; free(path)) {
		char *folder = path_folder(path);

		if (in_time) {
			sync_path(path);
			sync_path(folder);
		}
		free(folder);
	}
	return unused;
}

bool
syncer_start_thread(pthread_t *thread, void *(*run)(void *), void *argument)
{
	sigset_t all, before;

	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &before);
	bool started = pthread_create(thread, NULL, run, argument) == 0;
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	return started;
}

void
syncer_ask(const char *path)
{
	if (!syncer.running)
		syncer.running = syncer_start_thread(&syncer.thread, sync_files, NULL);
	pthread_mutex_lock(&syncer.mutex);
	if (syncer.running && syncer.count < MAX_WAITING)
		syncer.paths[(syncer.first + syncer.count++) % MAX_WAITING] = xstrdup(path);
	pthread_cond_signal(&syncer.changed);
	pthread_mutex_unlock(&syncer.mutex);
}

void
syncer_stop(void)
{
	if (!syncer.running)
		return;
	pthread_mutex_lock(&syncer.mutex);
	syncer.stop_by = clock_now() + SECOND / 2;
	pthread_cond_signal(&syncer.changed);
	pthread_mutex_unlock(&syncer.mutex);
	pthread_join(syncer.thread, NULL);
	syncer.running = false;
	syncer.stop_by = 0;
}
