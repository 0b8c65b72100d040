noinst_LIBRARIES += libformats.a
libformats_a_SOURCES = \
	src/formats/fumen.c src/formats/fumen.h \
	src/formats/fumen_game.c src/formats/fumen_game.h \
	src/formats/fumen_read.c \
	src/formats/fumen_text.c src/formats/fumen_text.h \
	src/formats/fumen_write.c \
	src/formats/sgf.c \
	src/formats/stones.c src/formats/stones.h
