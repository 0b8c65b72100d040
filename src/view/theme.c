#include "view/theme.h"

#include <langinfo.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/util.h"

#define BRIGHT 8
#define DIRECT_COLORS 0x1000000

static const struct glyphs unicode = {
	.tiles = { L" ·", L"██", L"[]" },
	.box = L"─│╭╮╰╯",
	.well = L"┃┃━┗┛",
	.arrows = { "↑", "↓", "→", "←" },
	.separator = " · ",
};

static const struct glyphs ascii = {
	.tiles = { L" .", L"[]", L"::" },
	.box = L"-|++++",
	.well = L"||=++",
	.arrows = { "Up", "Down", "Right", "Left" },
	.separator = " - ",
};

/* What stands for a colour among 8 and among 16. Orange has to differ from yellow in both. */
static const struct {
	uint32_t rgb;
	int of_8, of_16;
} basic_colors[] = {
	{ 0xe03030, COLOR_RED, COLOR_RED + BRIGHT },
	{ 0x30c030, COLOR_GREEN, COLOR_GREEN + BRIGHT },
	{ 0xf0e020, COLOR_YELLOW, COLOR_YELLOW + BRIGHT },
	{ 0x3050e0, COLOR_BLUE, COLOR_BLUE + BRIGHT },
	{ 0xc040d0, COLOR_MAGENTA, COLOR_MAGENTA + BRIGHT },
	{ 0x20d0e0, COLOR_CYAN, COLOR_CYAN + BRIGHT },
	{ 0xf09020, COLOR_WHITE, COLOR_YELLOW },
	{ 0x808080, COLOR_WHITE, COLOR_WHITE },
	{ 0xffffff, COLOR_WHITE, COLOR_WHITE + BRIGHT },
};

static struct {
	const struct glyphs *glyphs;
	bool colored;
	int background;
	attr_t styles[STYLE_COUNT];
} theme = { .glyphs = &ascii };

static int
channel(uint32_t rgb, int index)
{
	return (int)(rgb >> (16 - 8 * index) & 0xff);
}

static int
distance(uint32_t a, uint32_t b)
{
	int sum = 0;

	for (int i = 0; i < 3; i++)
		sum += (channel(a, i) - channel(b, i)) * (channel(a, i) - channel(b, i));
	return sum;
}

static int
nearest_basic(uint32_t rgb)
{
	size_t best = 0;

	for (size_t i = 1; i < COUNT(basic_colors); i++)
		if (distance(rgb, basic_colors[i].rgb) < distance(rgb, basic_colors[best].rgb))
			best = i;
	return COLORS >= 16 ? basic_colors[best].of_16 : basic_colors[best].of_8;
}

/* From 16 on, 256 colours are a cube with the levels 0, 95, 135, ... 255, then 24 greys. */
static int
nearest_of_256(uint32_t rgb)
{
	int cube = 0;

	if (rgb == (rgb & 0xff) * 0x010101)
		return 232 + LESSER(channel(rgb, 0) / 10, 23);
	for (int i = 0; i < 3; i++) {
		int level = channel(rgb, i);

		cube = cube * 6 + (level < 48 ? 0 : GREATER((level - 35) / 40, 1));
	}
	return 16 + cube;
}

static attr_t
pair_of(int color)
{
	int pair = alloc_pair(color, theme.background);

	return pair > 0 && pair <= UCHAR_MAX ? (attr_t)COLOR_PAIR(pair) : A_NORMAL;
}

static attr_t
ink(uint32_t rgb)
{
	if (!theme.colored)
		return A_NORMAL;
	/* A black piece would vanish on most terminals. */
	if ((rgb & 0xc0c0c0) == 0)
		rgb += 0x404040;
	if (COLORS >= DIRECT_COLORS)
		return pair_of((int)rgb);
	return pair_of(COLORS >= 256 ? nearest_of_256(rgb) : nearest_basic(rgb));
}

/* Middle greys and no background, so that dark and light terminals both show everything. */
static void
choose_styles(void)
{
	bool greys = theme.colored && COLORS >= 256;
	bool bright_black = theme.colored && COLORS >= 16 && COLORS < DIRECT_COLORS;

	theme.styles[STYLE_STRONG] = A_BOLD;
	theme.styles[STYLE_LABEL] = greys ? ink(0x8a8a8a) : A_NORMAL;
	theme.styles[STYLE_FRAME] = greys ? ink(0x5f5f87) : A_NORMAL;
	/* The grid is repainted with every move, and this grey has the shortest sequence. */
	theme.styles[STYLE_GRID] = bright_black ? pair_of(BRIGHT) : theme.styles[STYLE_FRAME];
	theme.styles[STYLE_ACCENT] = ink(0x00afd7) | A_BOLD;
	theme.styles[STYLE_ALERT] = ink(0xff5f5f) | A_BOLD;
}

void
theme_start(void)
{
	const char *no_color = getenv("NO_COLOR");

	theme.glyphs = strcmp(nl_langinfo(CODESET), "UTF-8") == 0 ? &unicode : &ascii;
	theme.colored = (no_color == NULL || *no_color == '\0') && has_colors() &&
	    start_color() == OK && COLORS >= 8;
	if (theme.colored)
		theme.background = use_default_colors() == OK ? -1 : COLOR_BLACK;
	choose_styles();
}

const struct glyphs *
theme_glyphs(void)
{
	return theme.glyphs;
}

attr_t
theme_style(enum style style)
{
	return theme.styles[style];
}

struct tile
theme_tile(enum tile_kind kind, uint32_t rgb)
{
	const wchar_t *text = theme.glyphs->tiles[kind];

	if (kind == TILE_EMPTY)
		return (struct tile){ text, theme.styles[STYLE_GRID] };
	if (!theme.colored)
		return (struct tile){ kind == TILE_SOLID ? L"##" : ascii.tiles[kind], A_NORMAL };
	if (kind == TILE_SOLID && theme.glyphs == &ascii)
		return (struct tile){ text, ink(rgb) | A_REVERSE };
	return (struct tile){ text, ink(rgb) };
}
