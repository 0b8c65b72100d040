/* Cures for Lua's syntax errors, which assume that the reader knows Lua. */
#ifndef RULES_ADVICE_H
#define RULES_ADVICE_H

/* What to append to the compiler's message: "; " and a cure, or nothing. */
const char *advice_for_syntax(const char *message);

#endif
