#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

void
error_set(struct error *error, int code, const char *format, ...)
{
	char message[sizeof error->message]; /* an argument may be the old message */
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(message, sizeof message, format, arguments);
	va_end(arguments);
	error->code = code;
	text_copy(error->message, sizeof error->message, message);
}

void
error_prefix(struct error *error, const char *format, ...)
{
	char context[sizeof error->message / 2];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(context, sizeof context, format, arguments);
	va_end(arguments);
	error_set(error, error->code, "%s: %s", context, error->message);
}

int
error_report(const struct error *error)
{
	fprintf(stderr, "%s: %s\n", program_invocation_short_name, error->message);
	switch (error->code) {
	case ERROR_UNREACHABLE:
		return EXIT_UNREACHABLE;
	case ERROR_REQUEST:
	case ERROR_METHOD:
	case ERROR_PARSE:
		return EXIT_USAGE;
	default:
		return EXIT_FAILED;
	}
}

bool
error_flush_output(struct error *error)
{
	return (fflush(stdout) == 0 && !ferror(stdout)) ||
	    fail(error, ERROR_STORAGE, "cannot write the output: %s", strerror(errno));
}

int
error_final_status(int status)
{
	struct error error;

	return status == EXIT_DONE && !error_flush_output(&error) ? error_report(&error) : status;
}
