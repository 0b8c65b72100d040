/* tetrisctl: one call to the daemon, or one piece of work that needs none. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/options.h"
#include "base/paths.h"
#include "base/play.h"
#include "base/text.h"
#include "client/client.h"
#include "ctl/check.h"
#include "ctl/fumen.h"
#include "ctl/print.h"
#include "ctl/request.h"
#include "ctl/verify.h"

static const char *json_option, *socket_option, *show_option, *keys_option;

static const struct option_spec options[] = {
	{ "json", NULL, "print the result as one line of JSON", &json_option },
	{ "socket", "PATH", "the daemon's socket", &socket_option },
	{ "show", NULL, "with check: print pieces, kicks, levels and scores", &show_option },
	{ "keys", NULL, "with check: list all that a rule file may use", &keys_option },
	{ 0 },
};

static const struct usage usage = {
	.synopsis = "Usage: tetrisctl [OPTION...] METHOD [ARGUMENT...] [KEY=VALUE...]\n"
		    "       tetrisctl check [--show] RULES...\n"
		    "       tetrisctl verify REPLAY...\n"
		    "       tetrisctl fumen [GAME|REPLAY] [seat=N]\n"
		    "       tetrisctl socket\n"
		    "Calls one method of tetrisd, which is started if need be.\n",
	.footer = "Examples:\n"
		  "  tetrisctl new seed=7 clock=manual\n"
		  "  tetrisctl move left cw drop\n"
		  "  tetrisctl --json state\n"
		  "\n"
		  "\"tetrisctl help\" lists the methods. See tetrisctl(1).\n",
	.options = options,
};

static void
print_text(const char *key, const char *text)
{
	json_t *result = json_pack("{ss}", key, text);

	if (json_option != NULL)
		print_json(result);
	else
		puts(text);
	json_decref(result);
}

static int
run_socket(char **arguments)
{
	if (arguments[0] != NULL)
		options_misuse("socket takes no arguments");
	char *path = path_socket(socket_option);
	print_text("socket", path);
	free(path);
	return EXIT_DONE;
}

static int
run_check(char **arguments)
{
	int status = EXIT_DONE;

	if (keys_option != NULL)
		check_print_keys();
	else if (arguments[0] == NULL)
		options_misuse("check needs the name of a rule set, or a rule file");
	if (json_option != NULL)
		options_misuse("check has no JSON form; its exit status tells the outcome");
	for (; *arguments != NULL; arguments++) {
		struct error error;
		char name[256];

		text_copy(name, sizeof name, *arguments);
		if (check_rules(*arguments, show_option != NULL, &error))
			printf("%s: ok\n", name);
		else
			status = error_report(&error);
	}
	return status;
}

static int
run_verify(char **arguments)
{
	int status = EXIT_DONE;

	if (arguments[0] == NULL)
		options_misuse("verify needs a replay or a saved game");
	for (struct error error; *arguments != NULL; arguments++) {
		if (!verify_replay(*arguments, json_option != NULL, &error))
			status = error_report(&error);
	}
	return status;
}

/* Returns the game's number or the file, as typed, or NULL. */
static const char *
parse_fumen_arguments(char **arguments, int *seat)
{
	const char *source = NULL;

	for (; *arguments != NULL; arguments++) {
		if (strncmp(*arguments, "seat=", 5) == 0)
			*seat = (int)options_number("seat", *arguments + 5, 0, MAX_SEATS - 1, 0);
		else if (source == NULL)
			source = *arguments + (strncmp(*arguments, "game=", 5) == 0 ? 5 : 0);
		else
			options_misuse("fumen takes one game or one replay");
	}
	return source != NULL ? source : getenv("TETRISD_GAME");
}

static int
run_fumen(char **arguments)
{
	int seat = 0;
	const char *source = parse_fumen_arguments(arguments, &seat);
	int64_t game = 0;
	struct buf text = { 0 };
	struct error error;
	bool is_open =
	    source == NULL || source[0] == '\0' || (text_to_int(source, &game) && game > 0);
	bool done = is_open ? fumen_of_open_game(socket_option, game, seat, &text, &error) :
			      fumen_of_replay(source, seat, &text, &error);

	if (done)
		print_text("fumen", text.data);
	buf_free(&text);
	return done ? EXIT_DONE : error_report(&error);
}

/* Each takes the arguments after its name, which end with NULL, and returns the exit status. */
static const struct {
	const char *name;
	int (*run)(char **arguments);
} local_commands[] = {
	{ "check", run_check },
	{ "fumen", run_fumen },
	{ "socket", run_socket },
	{ "verify", run_verify },
};

static bool
flush_output(struct error *error)
{
	return (fflush(stdout) == 0 && !ferror(stdout)) ||
	    fail(error, ERROR_STORAGE, "cannot write the output: %s", strerror(errno));
}

/* Returns only when the daemon has gone or the output fails. */
static void
stream_notifications(struct client *client, struct error *error)
{
	do {
		for (json_t *next; (next = client_next(client)) != NULL; json_decref(next))
			(json_option != NULL ? print_json : print_notification)(next);
	} while (flush_output(error) && client_fill(client, error));
}

/* So that the next command in a script does not meet a daemon on its way out. */
static void
await_close(struct client *client)
{
	struct error closed;

	while (client_fill(client, &closed))
		continue;
}

/* Every version has these two, and neither is a reason to start a daemon. */
static bool
is_about_the_daemon(const char *method)
{
	return strcmp(method, "hello") == 0 || strcmp(method, "shutdown") == 0;
}

static json_t *
call(struct client *client, char **words, struct error *error)
{
	/* If there is no help on the method, the call itself will say what is wrong. */
	json_t *help = is_about_the_daemon(words[0]) ?
	    NULL :
	    client_call(client, "help", json_pack("{ss}", "method", words[0]), error);
	if (help == NULL && error->code == ERROR_LIMIT)
		return NULL; /* the connection itself was turned away */
	char *line = request_from_words(words, help);
	json_t *result = client_call_words(client, line, error);

	free(line);
	json_decref(help);
	return result;
}

static bool
converse(struct client *client, char **words, struct error *error)
{
	json_t *result = call(client, words, error);

	if (result == NULL)
		return false;
	if (json_option != NULL)
		print_json(result);
	else
		print_result(words[0], result);
	json_decref(result);
	if (strcmp(words[0], "shutdown") == 0)
		await_close(client);
	if (strcmp(words[0], "subscribe") != 0)
		return true;
	stream_notifications(client, error);
	return false;
}

static int
run_method(char **words)
{
	enum client_start start =
	    is_about_the_daemon(words[0]) ? CLIENT_CONNECT_ONLY : CLIENT_START_DAEMON;
	struct error error = { 0 };
	struct client client;

	if (!client_open(&client, socket_option, start, &error))
		return error_report(&error);
	bool done = converse(&client, words, &error);
	client_close(&client);
	return done ? EXIT_DONE : error_report(&error);
}

static int
run(char **words)
{
	if ((show_option != NULL || keys_option != NULL) && strcmp(words[0], "check") != 0)
		options_misuse("--show and --keys go with check");
	for (size_t i = 0; i < COUNT(local_commands); i++) {
		if (strcmp(local_commands[i].name, words[0]) == 0)
			return local_commands[i].run(words + 1);
	}
	return run_method(words);
}

int
main(int argc, char **argv)
{
	struct error error;

	if (options_parse(&usage, argc, argv) == 0)
		options_misuse("name a method; \"tetrisctl help\" lists them");
	int status = run(argv);
	return status == EXIT_DONE && !flush_output(&error) ? error_report(&error) : status;
}
