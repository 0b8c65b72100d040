#include "daemon/errand.h"

#include "host/syncer.h"

static void *
work(void *argument)
{
	struct errand *errand = argument;

	errand->run(errand->job);
	atomic_store(&errand->finished, true);
	return NULL;
}

void
errand_start(struct errand *errand, void (*run)(void *job), void *job)
{
	errand->run = run;
	errand->job = job;
	errand->threaded = syncer_start_thread(&errand->thread, work, errand);
	if (!errand->threaded)
		work(errand);
}

bool
errand_finished(struct errand *errand)
{
	return atomic_load(&errand->finished);
}

void
errand_wait(struct errand *errand)
{
	if (errand->threaded)
		pthread_join(errand->thread, NULL);
	errand->threaded = false;
}
