bin_PROGRAMS += tetris
tetris_SOURCES = \
	src/view/actions.c src/view/actions.h \
	src/view/config.c src/view/config.h \
	src/view/controls.c src/view/controls.h \
	src/view/draw.c src/view/draw.h \
	src/view/field.c src/view/field.h \
	src/view/input.c src/view/input.h \
	src/view/layout.c src/view/layout.h \
	src/view/live.c src/view/live.h \
	src/view/loop.c src/view/loop.h \
	src/view/main.c \
	src/view/panels.c src/view/panels.h \
	src/view/play.c src/view/play.h \
	src/view/session.c src/view/session.h \
	src/view/settings.c src/view/settings.h \
	src/view/settings_screen.c \
	src/view/setup.c src/view/setup.h \
	src/view/sound.c src/view/sound.h \
	src/view/synth.c src/view/synth.h \
	src/view/terminal.c src/view/terminal.h \
	src/view/theme.c src/view/theme.h
tetris_LDADD = libclient.a librules.a libbase.a $(LUA_LIBS) $(CURSES_LIBS) $(JANSSON_LIBS)
