#include "view/session/live.h"

#include <errno.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/paths.h"
#include "base/text.h"

/* Editors save in several steps, and the file may be missing or empty between them. */
#define SETTLING_TIME (40 * MILLISECOND)

static bool
matters(const struct live *live, const struct inotify_event *event)
{
	return event->len > 0 &&
	    (json_object_get(live->names, event->name) != NULL ||
		(live->broken && text_ends_with(event->name, ".lua")));
}

static void
read_events(void *context)
{
	struct live *live = context;
	alignas(struct inotify_event) char bytes[4096];
	ssize_t count = read(live->watch.fd, bytes, sizeof bytes);

	for (ssize_t at = 0; at < count;) {
		const struct inotify_event *event = (const void *)(bytes + at);

		if (matters(live, event))
			live->due = clock_now() + SETTLING_TIME;
		at += (ssize_t)(sizeof *event + event->len);
	}
}

bool
live_open(struct live *live, struct error *error)
{
	*live = (struct live){ .watch = { inotify_init1(IN_NONBLOCK | IN_CLOEXEC), read_events,
				   live, NULL } };
	if (live->watch.fd < 0)
		return fail(
		    error, ERROR_REFUSED, "cannot watch for saved files: %s", strerror(errno));
	live->names = json_object();
	loop_watch(&live->watch);
	return true;
}

void
live_close(struct live *live)
{
	loop_unwatch(&live->watch);
	close(live->watch.fd);
	json_decref(live->names);
}

/* The folder and not the file, which many editors replace with a new one. */
static void
follow_path(struct live *live, const char *path)
{
	char *folder = path_folder(path);

	inotify_add_watch(live->watch.fd, folder, IN_CLOSE_WRITE | IN_MOVED_TO | IN_CREATE);
	json_object_set_new_nocheck(live->names, path_base(path), json_true());
	free(folder);
}

void
live_follow(struct live *live, const json_t *info)
{
	const json_t *files = json_object_get(info, "files");

	for (size_t i = 0; i < json_array_size(files); i++) {
		const char *path = json_string_value(json_array_get(files, i));
		char *target = path != NULL ? realpath(path, NULL) : NULL;

		if (target != NULL) {
			follow_path(live, path);
			follow_path(live, target);
		}
		free(target);
	}
}

bool
live_take_save(struct live *live)
{
	if (live->due == 0 || live->due > clock_now())
		return false;
	live->due = 0;
	return true;
}
