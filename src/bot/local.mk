bin_PROGRAMS += tetrisbot
tetrisbot_SOURCES = \
	src/bot/child.c src/bot/child.h \
	src/bot/commands.h \
	src/bot/main.c \
	src/bot/match.c \
	src/bot/perft.c \
	src/bot/play.c \
	src/bot/player.c src/bot/player.h \
	src/bot/sitting.c src/bot/sitting.h \
	src/bot/tally.c src/bot/tally.h \
	src/bot/gomoku/builtin.c \
	src/bot/gomoku/goban.c src/bot/gomoku/goban.h \
	src/bot/gomoku/gomocup.c src/bot/gomoku/gomocup.h \
	src/bot/gomoku/gomocup_bridge.c \
	src/bot/gomoku/gomocup_serve.c \
	src/bot/gomoku/lines.c src/bot/gomoku/lines.h \
	src/bot/gomoku/sage.c src/bot/gomoku/sage.h \
	src/bot/gomoku/stones.c src/bot/gomoku/stones.h \
	src/bot/sim/controller.c src/bot/sim/controller.h \
	src/bot/sim/policy.c src/bot/sim/policy.h \
	src/bot/sim/rate.c src/bot/sim/rate.h \
	src/bot/sim/rate_avx2.c \
	src/bot/sim/series.c src/bot/sim/series.h \
	src/bot/sim/sim.c \
	src/bot/tetris/brain.c src/bot/tetris/brain.h \
	src/bot/tetris/builtin.c \
	src/bot/tetris/judge.c src/bot/tetris/judge.h \
	src/bot/tetris/pay.c src/bot/tetris/pay.h \
	src/bot/tetris/position.c src/bot/tetris/position.h \
	src/bot/tetris/tbp.c src/bot/tetris/tbp.h \
	src/bot/tetris/tbp_bridge.c \
	src/bot/tetris/tbp_serve.c
tetrisbot_LDADD = libclient.a $(RULES_LIBS) $(JANSSON_LIBS)
