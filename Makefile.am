# One non-recursive build. Each folder lists its own files in a local.mk.

AM_CPPFLAGS = -include config.h -I$(srcdir)/src \
	-DPKGDATADIR='"$(pkgdatadir)"' -DBINDIR='"$(bindir)"' \
	$(LUA_CFLAGS) $(EVENT_CFLAGS) $(CURSES_CFLAGS) $(JANSSON_CFLAGS)
AM_CFLAGS = -std=c11 -Wall -Wextra -pthread

bin_PROGRAMS =
noinst_LIBRARIES =
EXTRA_DIST =

include src/base/local.mk
