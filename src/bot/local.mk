bin_PROGRAMS += tetrisbot
tetrisbot_SOURCES = \
	src/bot/commands.h \
	src/bot/main.c \
	src/bot/perft.c
tetrisbot_LDADD = libclient.a $(RULES_LIBS) $(JANSSON_LIBS)
