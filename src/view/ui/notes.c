#include "view/ui/notes.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/paths.h"

#define GAMES_FILE "bots"
#define MOST_NOTES 512
#define FILE_LIMIT 65536

json_t *
notes_read(const char *name)
{
	char *folder = path_state(NULL), *path = xformat("%s/%s", folder, name);
	struct buf text = { 0 };
	struct error ignored;
	json_t *notes = NULL;

	if (file_read(path, FILE_LIMIT, &text, &ignored))
		notes = json_loadb(text.data, text.length, 0, NULL);
	buf_free(&text);
	free(path);
	free(folder);
	if (json_is_object(notes))
		return notes;
	json_decref(notes);
	return json_object();
}

void
notes_write(const char *name, const json_t *notes)
{
	char *folder = path_state(NULL), *path = xformat("%s/%s", folder, name);
	char *text = json_dumps(notes, JSON_COMPACT);
	struct error ignored;

	if (text != NULL && file_make_folders(folder, &ignored))
		file_replace(path, text, strlen(text), &ignored);
	free(text);
	free(path);
	free(folder);
}

json_t *
notes_get(const char *key)
{
	json_t *notes = notes_read(GAMES_FILE), *note = json_incref(json_object_get(notes, key));

	json_decref(notes);
	return note;
}

void
notes_put(const char *key, json_t *note)
{
	json_t *notes = notes_read(GAMES_FILE);

	json_object_set_new(notes, key, note);
	if (json_object_size(notes) > MOST_NOTES)
		json_object_del(notes, json_object_iter_key(json_object_iter(notes)));
	notes_write(GAMES_FILE, notes);
	json_decref(notes);
}
