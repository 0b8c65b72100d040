#include "view/session/child.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/paths.h"
#include "base/process.h"
#include "view/ui/format.h"

#define MAX_ARGUMENTS 16

static int
reap(struct child *child)
{
	int status = 0;

	loop_unwatch(&child->watch);
	kill(child->pid, SIGKILL);
	while (waitpid(child->pid, &status, 0) < 0 && errno == EINTR)
		continue;
	close(child->watch.fd);
	child->pid = 0;
	return status;
}

static void
note_end(struct child *child, int status)
{
	child->ended = true;
	child->succeeded = WIFEXITED(status) && WEXITSTATUS(status) == 0;
	if (WIFSIGNALED(status))
		error_set(&child->fate, ERROR_REFUSED, "The bot has stopped: %s",
		    strsignal(WTERMSIG(status)));
	else if (child->line[0] != '\0')
		error_set(&child->fate, ERROR_REFUSED, "The bot has stopped: %s", child->line);
	else
		error_set(&child->fate, ERROR_REFUSED, "The bot has stopped with status %d",
		    WEXITSTATUS(status));
}

static void
read_output(void *context)
{
	struct child *child = context;
	char bytes[4096];
	ssize_t count = read(child->watch.fd, bytes, sizeof bytes);

	if (count == 0)
		note_end(child, reap(child));
	for (ssize_t i = 0; i < count; i++) {
		if (bytes[i] == '\n') {
			child->length = 0;
		} else if (child->length < sizeof child->line - 1) {
			child->line[child->length++] = bytes[i];
			child->line[child->length] = '\0';
		}
	}
}

static bool
spawn(struct child *child, const char *const *command)
{
	int ends[2];

	if (pipe2(ends, O_CLOEXEC) != 0)
		return false;
	pid_t pid = process_start(command, (int[]){ NULL_STREAM, ends[1], ends[1] }, DIES_WITH_US);
	close(ends[1]);
	if (pid < 0) {
		close(ends[0]);
		return false;
	}
	fcntl(ends[0], F_SETFL, O_NONBLOCK);
	child->pid = pid;
	child->watch = (struct watch){ ends[0], read_output, child, NULL };
	loop_watch(&child->watch);
	return true;
}

void
child_start(
    struct child *child, const struct session *session, int seat, const char *const *options)
{
	char *program = path_program("tetrisbot"), *socket = path_socket(session->socket);
	char game[TEXT_SIZE], place[TEXT_SIZE];
	const char *command[MAX_ARGUMENTS] = { program, "play", "--game", game, "--seat", place,
		"--socket", socket };

	snprintf(game, sizeof game, "%" JSON_INTEGER_FORMAT, session->game);
	snprintf(place, sizeof place, "%d", seat);
	for (size_t i = 0; i < MAX_ARGUMENTS - 1; i++)
		if (command[i] == NULL && *options != NULL)
			command[i] = *options++;
	child_stop(child);
	if (!spawn(child, command)) {
		child->ended = true;
		error_set(&child->fate, ERROR_LIMIT, "The bot cannot start: cannot run %s: %s",
		    program, strerror(errno));
	}
	free(program);
	free(socket);
}

void
child_stop(struct child *child)
{
	if (child->pid != 0)
		reap(child);
	*child = (struct child){ 0 };
}
