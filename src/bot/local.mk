bin_PROGRAMS += tetrisbot
tetrisbot_SOURCES = \
	src/bot/brain.c src/bot/brain.h \
	src/bot/bridge.c \
	src/bot/builtin.c \
	src/bot/child.c src/bot/child.h \
	src/bot/commands.h \
	src/bot/controller.c src/bot/controller.h \
	src/bot/goban.c src/bot/goban.h \
	src/bot/gomocup.c src/bot/gomocup.h \
	src/bot/gomocup_bridge.c \
	src/bot/gomocup_serve.c \
	src/bot/judge.c src/bot/judge.h \
	src/bot/lines.c src/bot/lines.h \
	src/bot/main.c \
	src/bot/match.c \
	src/bot/pay.c src/bot/pay.h \
	src/bot/perft.c \
	src/bot/play.c \
	src/bot/player.c src/bot/player.h \
	src/bot/policy.c src/bot/policy.h \
	src/bot/position.c src/bot/position.h \
	src/bot/rate.c src/bot/rate.h \
	src/bot/rate_avx2.c \
	src/bot/sage.c src/bot/sage.h \
	src/bot/series.c src/bot/series.h \
	src/bot/serve.c \
	src/bot/sim.c \
	src/bot/sitting.c src/bot/sitting.h \
	src/bot/stones.c src/bot/stones.h \
	src/bot/tally.c src/bot/tally.h \
	src/bot/tbp.c src/bot/tbp.h
tetrisbot_LDADD = libclient.a $(RULES_LIBS) $(JANSSON_LIBS)
