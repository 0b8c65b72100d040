bin_PROGRAMS += tetrisctl
tetrisctl_SOURCES = \
	src/ctl/draw.c src/ctl/draw.h \
	src/ctl/main.c \
	src/ctl/print.c src/ctl/print.h \
	src/ctl/request.c src/ctl/request.h \
	src/ctl/table.c src/ctl/table.h
tetrisctl_LDADD = libclient.a libbase.a $(JANSSON_LIBS)
