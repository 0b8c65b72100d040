#include "bench/wire.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/file.h"
#include "base/paths.h"

enum { READ_SIZE = 16384 };

struct wire
wire_open(const char *path)
{
	struct wire wire = { .fd = socket(AF_UNIX, SOCK_STREAM, 0) };
	struct sockaddr_un address;
	struct error error;

	if (!path_socket_address(path, &address, &error))
		errx(1, "%s", error.message);
	if (wire.fd < 0 || connect(wire.fd, (struct sockaddr *)&address, sizeof address) != 0)
		err(1, "%s", path);
	buf_text(&wire.input, "");
	return wire;
}

void
wire_close(struct wire *wire)
{
	close(wire->fd);
	buf_free(&wire->input);
}

void
wire_send(const struct wire *wire, const char *bytes, size_t count)
{
	if (!file_write_all(wire->fd, bytes, count))
		err(1, "write");
}

void
wire_fill(struct wire *wire)
{
	struct buf *input = &wire->input;

	buf_drop_front(input, wire->taken);
	wire->taken = 0;
	ssize_t got = read(wire->fd, buf_reserve(input, READ_SIZE), READ_SIZE);
	if (got <= 0)
		errx(1, "the server has gone");
	buf_truncate(input, input->length + (size_t)got);
	const char *refusal = strstr(input->data, "\"error\"");
	if (refusal != NULL)
		errx(1, "%.200s", refusal);
}

char *
wire_next(struct wire *wire)
{
	char *line = wire->input.data + wire->taken, *end = strchr(line, '\n');

	if (end == NULL)
		return NULL;
	*end = '\0';
	wire->taken += (size_t)(end - line) + 1;
	return line;
}

char *
wire_ask(struct wire *wire, const char *line)
{
	char *reply;

	wire_send(wire, line, strlen(line));
	while ((reply = wire_next(wire)) == NULL)
		wire_fill(wire);
	return reply;
}

void
samples_add(struct buf *samples, int64_t nanoseconds)
{
	buf_add(samples, &nanoseconds, sizeof nanoseconds);
}

static int
compare_samples(const void *a, const void *b)
{
	int64_t first = *(const int64_t *)a, second = *(const int64_t *)b;

	return (first > second) - (first < second);
}

int64_t
samples_percentile(struct buf *samples, size_t percent)
{
	size_t count = samples->length / sizeof(int64_t);
	int64_t sample;

	if (count == 0)
		errx(1, "nothing was measured");
	qsort(samples->data, count, sizeof sample, compare_samples);
	memcpy(&sample, samples->data + ((count * percent + 99) / 100 - 1) * sizeof sample,
	    sizeof sample);
	return sample;
}
