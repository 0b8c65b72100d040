/*
 * A Lua state with bounded time and memory, and one guarded way in. It stops mistakes from hurting
 * the process; it is not proof against a hostile author.
 */
#ifndef RULES_SANDBOX_H
#define RULES_SANDBOX_H

#include <lauxlib.h>
#include <lua.h>

#include "base/error.h"
#include "base/rng.h"
#include "base/timelimit.h"

enum { MAX_STRING = 65536, MAX_LIST = 10000 };

/* Instructions decide, as they are the same everywhere; time catches the few that are slow. */
struct budget {
	int64_t instructions, nanoseconds;
};
extern const struct budget budget_for_loading, budget_for_hook;

struct sandbox {
	lua_State *lua;
	size_t memory;
	struct budget budget;
	int64_t spent;
	struct time_limit time;
	const char *tripped;         /* which limit was passed, if any */
	char place[LUA_IDSIZE + 16]; /* and where, if that is known */
	bool has_large_values;       /* which make single instructions slow */
	bool has_long_strings;       /* which make them very slow */
	bool loading;                /* globals may be set, and modules required */
	struct rng *rng;             /* what math.random draws from; NULL forbids it */
	struct rng load_rng;
};

/* Receives what Lua code prints; without one, print does nothing. */
extern void (*sandbox_printer)(const char *line);

struct sandbox *sandbox_new(void);
void sandbox_free(struct sandbox *sandbox);
struct sandbox *sandbox_of(lua_State *lua);

/* Runs `body`, which may raise Lua errors. Any of them becomes ERROR_RULES. */
bool sandbox_run(struct sandbox *sandbox, const struct budget *budget,
    void (*body)(lua_State *lua, void *argument), void *argument, struct error *error);

/* The rest is for use inside sandbox_run(). */

/* Raises an error. While Lua code is running, its file and line are put in front. */
_Noreturn void sandbox_fail(lua_State *lua, const char *format, ...) PRINTF_LIKE(2, 3);

/* Counts work done in C as so many instructions. */
void sandbox_charge(lua_State *lua, int64_t instructions);

/* Pushes a file's text as a function with globals of its own. `name` is what errors call it. */
void sandbox_compile(lua_State *lua, const char *name, const char *text, size_t length);

#endif
