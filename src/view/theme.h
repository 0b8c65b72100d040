/* Every colour and every drawn character, chosen for what the terminal and the locale can do. */
#ifndef VIEW_THEME_H
#define VIEW_THEME_H

#include <curses.h>
#include <stdint.h>

enum style {
	STYLE_PLAIN,
	STYLE_STRONG,
	STYLE_LABEL,
	STYLE_FRAME,
	STYLE_GRID,
	STYLE_ACCENT,
	STYLE_ALERT,
	STYLE_COUNT,
};

enum tile_kind { TILE_EMPTY, TILE_SOLID, TILE_GHOST };

/* How one cell looks: its two characters, and their attributes. */
struct tile {
	const wchar_t *text;
	attr_t look;
};

struct glyphs {
	const wchar_t *tiles[3]; /* by tile_kind */
	const wchar_t *box;      /* across, down, then the corners in reading order */
	const wchar_t *well;     /* left wall, right wall, floor, left corner, right corner */
	const char *arrows[4];   /* in the order of their key codes */
	const char *separator;
};

#define RGB_GARBAGE 0x808080

/* Call it once curses has started. */
void theme_start(void);

const struct glyphs *theme_glyphs(void);
attr_t theme_style(enum style style);
struct tile theme_tile(enum tile_kind kind, uint32_t rgb);

#endif
