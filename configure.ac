AC_INIT([tetrisd], [1.0.0])
AC_CONFIG_SRCDIR([src/base/util.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects -Wall])
AM_SILENT_RULES([yes])
AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE
AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB
PKG_CHECK_MODULES([LUA], [lua5.4])
PKG_CHECK_MODULES([EVENT], [libevent_core >= 2.1])
PKG_CHECK_MODULES([CURSES], [ncursesw])
PKG_CHECK_MODULES([JANSSON], [jansson])
PKG_CHECK_MODULES([CMOCKA], [cmocka])
AC_CONFIG_COMMANDS([.shipped], [mkdir -p .shipped
for folder in rules lua; do ln -sfn "$ac_abs_top_srcdir/$folder" .shipped/$folder; done])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
