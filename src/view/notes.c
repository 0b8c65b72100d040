#include "view/notes.h"

#include <stdlib.h>

#include "base/paths.h"

#define MOST_NOTES 128

static char *
notes_path(void)
{
	char *folder = path_state(NULL), *path = xformat("%s/bots", folder);

	free(folder);
	return path;
}

static json_t *
read_all(void)
{
	char *path = notes_path();
	json_t *notes = json_load_file(path, 0, NULL);

	free(path);
	if (json_is_object(notes))
		return notes;
	json_decref(notes);
	return json_object();
}

json_t *
notes_get(const char *key)
{
	json_t *notes = read_all(), *note = json_incref(json_object_get(notes, key));

	json_decref(notes);
	return note;
}

void
notes_put(const char *key, json_t *note)
{
	json_t *notes = read_all();
	char *path = notes_path();

	json_object_set_new(notes, key, note);
	if (json_object_size(notes) > MOST_NOTES)
		json_object_del(notes, json_object_iter_key(json_object_iter(notes)));
	json_dump_file(notes, path, 0);
	json_decref(notes);
	free(path);
}
