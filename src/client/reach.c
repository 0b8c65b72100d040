#include "client/reach.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/paths.h"

enum { FIRST_REST_MS = 10, LAST_REST_MS = 1280 };

/* Returns the socket, or -1 with errno set. */
static int
dial(const struct sockaddr_un *address)
{
	int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);

	if (fd < 0)
		return -1;
	if (TEMP_FAILURE_RETRY(connect(fd, (const struct sockaddr *)address, sizeof *address)) == 0)
		return fd;
	int cause = errno;
	close(fd);
	errno = cause;
	return -1;
}

static bool
nobody_listens(int cause)
{
	return cause == ENOENT || cause == ECONNREFUSED;
}

/* The daemon outlives us, so it must keep neither our terminal nor a pipe that someone reads. */
static int
spawn_detached(char *const *arguments, int complaints, pid_t *pid)
{
	posix_spawn_file_actions_t files;
	posix_spawnattr_t attributes;
	sigset_t none;

	posix_spawn_file_actions_init(&files);
	posix_spawn_file_actions_adddup2(&files, complaints, STDERR_FILENO);
	posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
	posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
	sigemptyset(&none);
	posix_spawnattr_init(&attributes);
	posix_spawnattr_setsigmask(&attributes, &none);
	posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
	int cause = posix_spawn(pid, arguments[0], &files, &attributes, arguments, environ);
	posix_spawnattr_destroy(&attributes);
	posix_spawn_file_actions_destroy(&files);
	return cause;
}

static void
read_complaint(int fd, struct error *error)
{
	char text[sizeof error->message] = "";

	if (read(fd, text, sizeof text - 1) <= 0)
		strcpy(text, "it gave no reason; run tetrisd by hand to see why");
	text[strcspn(text, "\n")] = '\0';
	error_set(error, ERROR_UNREACHABLE, "cannot start the daemon: %s", text);
}

/* False if it could not be run. Otherwise `error` is what to say should nobody listen after all. */
static bool
run_daemon(const char *path, struct error *error)
{
	int ends[2];
	pid_t pid;

	if (pipe2(ends, O_CLOEXEC | O_NONBLOCK) != 0)
		return fail(
		    error, ERROR_UNREACHABLE, "cannot start the daemon: %s", strerror(errno));
	char *program = path_program("tetrisd");
	char *arguments[] = { program, "--daemon", "--idle-exit", "600", "--socket", (char *)path,
		NULL };
	int cause = spawn_detached(arguments, ends[1], &pid);
	close(ends[1]);
	if (cause == 0) {
		TEMP_FAILURE_RETRY(waitpid(pid, NULL, 0));
		read_complaint(ends[0], error);
	} else {
		error_set(error, ERROR_UNREACHABLE, "cannot run %s: %s", program, strerror(cause));
	}
	close(ends[0]);
	free(program);
	return cause == 0;
}

/*
 * Our daemon gives way to one that holds the lock, which may not listen yet or may be on its way
 * out. Neither lasts long, so a failure counts only once it has been repeated.
 */
static int
start_and_dial(const struct sockaddr_un *address, struct error *error)
{
	for (int rest = FIRST_REST_MS; rest <= LAST_REST_MS; rest *= 2) {
		if (!run_daemon(address->sun_path, error))
			break;
		int fd = dial(address);
		if (fd < 0) {
			poll(NULL, 0, rest);
			fd = dial(address);
		}
		if (fd >= 0)
			return fd;
	}
	return -1;
}

int
reach_daemon(const char *path, bool may_start, struct error *error)
{
	struct sockaddr_un address;

	if (!path_socket_address(path, &address, error))
		return -1;
	int fd = dial(&address);
	if (fd >= 0)
		return fd;
	if (!nobody_listens(errno))
		error_set(
		    error, ERROR_UNREACHABLE, "cannot connect to %s: %s", path, strerror(errno));
	else if (may_start)
		return start_and_dial(&address, error);
	else
		error_set(error, ERROR_UNREACHABLE, "no daemon listens on %s", path);
	return -1;
}
