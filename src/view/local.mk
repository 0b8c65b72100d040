bin_PROGRAMS += tetris
tetris_SOURCES = \
	src/view/actions.c src/view/actions.h \
	src/view/advice.c src/view/advice.h \
	src/view/banner.c src/view/banner.h \
	src/view/bots.c src/view/bots.h \
	src/view/child.c src/view/child.h \
	src/view/choice.c src/view/choice.h \
	src/view/config.c src/view/config.h \
	src/view/controls.c src/view/controls.h \
	src/view/dialog.c src/view/dialog.h \
	src/view/draw.c src/view/draw.h \
	src/view/field.c src/view/field.h \
	src/view/format.c src/view/format.h \
	src/view/goban.c src/view/goban.h \
	src/view/help.c src/view/help.h \
	src/view/input.c src/view/input.h \
	src/view/layout.c src/view/layout.h \
	src/view/legend.c src/view/legend.h \
	src/view/list.c src/view/list.h \
	src/view/live.c src/view/live.h \
	src/view/loop.c src/view/loop.h \
	src/view/main.c \
	src/view/match.c src/view/match.h \
	src/view/menu.c src/view/menu.h \
	src/view/notes.c src/view/notes.h \
	src/view/pace.c src/view/pace.h \
	src/view/panels.c src/view/panels.h \
	src/view/play.c src/view/play.h \
	src/view/records.c src/view/records.h \
	src/view/replay.c src/view/replay.h \
	src/view/rivals.c src/view/rivals.h \
	src/view/screens.c src/view/screens.h \
	src/view/session.c src/view/session.h \
	src/view/session_game.c \
	src/view/settings.c src/view/settings.h \
	src/view/settings_screen.c \
	src/view/setup.c src/view/setup.h \
	src/view/sides.c src/view/sides.h \
	src/view/sound.c src/view/sound.h \
	src/view/stage.c src/view/stage.h \
	src/view/stones.c src/view/stones.h \
	src/view/synth.c src/view/synth.h \
	src/view/terminal.c src/view/terminal.h \
	src/view/theme.c src/view/theme.h \
	src/view/watch.c src/view/watch.h
tetris_LDADD = libclient.a librules.a libbase.a $(LUA_LIBS) $(CURSES_LIBS) $(JANSSON_LIBS)
