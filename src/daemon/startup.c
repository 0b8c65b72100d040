#include "daemon/startup.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/rulepath.h"

/* To the process that waits: one NUL for success, or the message. */
static int report_fd = -1;

static _Noreturn void
exit_with_outcome(int fd)
{
	struct error error = { .code = ERROR_REFUSED };
	ssize_t got;

	while ((got = read(fd, error.message, sizeof error.message - 1)) < 0 && errno == EINTR)
		continue;
	if (got <= 0)
		error_set(&error, ERROR_REFUSED, "the daemon died while starting");
	_exit(error.message[0] == '\0' ? EXIT_DONE : error_report(&error));
}

/* A shell that reads a client's output waits for everyone who holds the pipe, the daemon too. */
static void
close_inherited(void)
{
	DIR *open_files = opendir("/proc/self/fd");
	const struct dirent *entry;

	while (open_files != NULL && (entry = readdir(open_files)) != NULL) {
		int fd = (int)strtol(entry->d_name, NULL, 10);

		if (fd > STDERR_FILENO && fd != report_fd && fd != dirfd(open_files))
			close(fd);
	}
	if (open_files != NULL)
		closedir(open_files);
	int null = open("/dev/null", O_RDWR);
	for (int fd = 0; fd <= STDERR_FILENO && null >= 0; fd++)
		dup2(null, fd);
	if (null > STDERR_FILENO)
		close(null);
}

void
startup_detach(void)
{
	struct error error;
	int ends[2];
	pid_t child = pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;

	if (child < 0) {
		error_set(
		    &error, ERROR_REFUSED, "cannot go into the background: %s", strerror(errno));
		exit(error_report(&error));
	}
	if (child > 0) {
		close(ends[1]);
		exit_with_outcome(ends[0]);
	}
	report_fd = fcntl(ends[1], F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
	setsid();
	close_inherited();
}

void
startup_ready(void)
{
	if (report_fd < 0)
		return;
	rulepath_pin(); /* then the daemon need not keep the folder that it was started in busy */
	if (chdir("/") == 0)
		file_write_all(report_fd, "", 1);
	close(report_fd);
}

int
startup_failed(const struct error *error)
{
	if (report_fd >= 0)
		file_write_all(report_fd, error->message, strlen(error->message));
	error_report(error);
	return EXIT_FAILED;
}
