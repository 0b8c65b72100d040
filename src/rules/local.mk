noinst_LIBRARIES += librules.a
librules_a_SOURCES = \
	src/rules/advice.c src/rules/advice.h \
	src/rules/answer.c src/rules/answer.h \
	src/rules/audit.c src/rules/audit.h \
	src/rules/event.c src/rules/event.h \
	src/rules/gomoku.c src/rules/gomoku.h \
	src/rules/hooks.c src/rules/hooks.h \
	src/rules/library.c src/rules/library.h \
	src/rules/loader.c src/rules/loader.h \
	src/rules/node.c src/rules/node.h \
	src/rules/order.c src/rules/order.h \
	src/rules/pieces.c \
	src/rules/ruleset.c src/rules/ruleset.h \
	src/rules/sandbox.c src/rules/sandbox.h \
	src/rules/schema.c src/rules/schema.h \
	src/rules/sources.c src/rules/sources.h \
	src/rules/tetris.c src/rules/tetris.h \
	src/rules/timing.c \
	src/rules/variables.c src/rules/variables.h
