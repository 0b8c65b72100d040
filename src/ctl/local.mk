bin_PROGRAMS += tetrisctl
tetrisctl_SOURCES = \
	src/ctl/check.c src/ctl/check.h \
	src/ctl/complete.c src/ctl/complete.h \
	src/ctl/draw.c src/ctl/draw.h \
	src/ctl/export.c src/ctl/export.h \
	src/ctl/fumen.c src/ctl/fumen.h \
	src/ctl/inquire.c src/ctl/inquire.h \
	src/ctl/main.c \
	src/ctl/print.c src/ctl/print.h \
	src/ctl/request.c src/ctl/request.h \
	src/ctl/show.c src/ctl/show.h \
	src/ctl/wanted.c src/ctl/wanted.h \
	src/ctl/table.c src/ctl/table.h \
	src/ctl/trial.c src/ctl/trial.h \
	src/ctl/verify.c src/ctl/verify.h
tetrisctl_LDADD = libclient.a $(HOST_LIBS)
