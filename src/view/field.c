#include "view/field.h"

#include <string.h>

#include "client/member.h"

/* At a larger scale blocks grow, but the grid keeps to one dot in each cell's last corner. */
static void
draw_tile(int x, int y, struct size cell, struct tile tile)
{
	bool sparse = tile.text[0] == L' ';

	for (int down = 0; down < cell.height; down++)
		for (int across = 0; across < cell.width; across++) {
			bool last = down == cell.height - 1 && across == cell.width - 1;

			draw_char(
			    x + across, y + down, tile.text[sparse ? last : across % 2], tile.look);
		}
}

static struct tile
tile_of(const struct scene *scene, enum tile_kind kind, char name)
{
	const struct picture *piece = setup_piece(scene->setup, name);

	return theme_tile(kind, piece != NULL ? piece->rgb : RGB_GARBAGE);
}

static void
draw_cell(const struct scene *scene, struct rect well, json_int_t x, json_int_t y, struct tile tile)
{
	struct size board = scene->setup->board, cell = scene->layout->cell;

	if (x >= 0 && x < board.width && y >= 0 && y < board.height + scene->layout->sky)
		draw_tile(well.x + (int)x * cell.width,
		    well.y + (board.height - 1 - (int)y) * cell.height, cell, tile);
}

/* What a cell shows when neither piece nor ghost is on it. */
static struct tile
backdrop(const struct scene *scene, const json_t *rows, json_int_t x, json_int_t y)
{
	const json_t *row = json_array_get(rows, json_array_size(rows) - 1 - (size_t)y);

	if ((size_t)x < json_string_length(row) && json_string_value(row)[x] != '.')
		return tile_of(scene, TILE_SOLID, json_string_value(row)[x]);
	if (y >= scene->setup->board.height)
		return (struct tile){ L"  ", A_NORMAL };
	return theme_tile(TILE_EMPTY, 0);
}

/* With no tile, uncovers the backdrop. */
static void
draw_cells(
    const struct scene *scene, struct rect well, const json_t *cells, const struct tile *tile)
{
	const json_t *rows = json_object_get(scene->state, "board");

	for (size_t i = 0; i < json_array_size(cells); i++) {
		json_int_t x = json_integer_value(json_array_get(json_array_get(cells, i), 0));
		json_int_t y = json_integer_value(json_array_get(json_array_get(cells, i), 1));

		draw_cell(scene, well, x, y, tile != NULL ? *tile : backdrop(scene, rows, x, y));
	}
}

static void
draw_piece(const struct scene *scene, struct rect well)
{
	const json_t *piece = json_object_get(scene->state, "piece");
	char name = member_string(piece, "name", "")[0];
	struct tile ghost = tile_of(scene, TILE_GHOST, name),
		    solid = tile_of(scene, TILE_SOLID, name);

	if (scene->setup->ghost)
		draw_cells(scene, well, json_object_get(scene->state, "ghost"), &ghost);
	draw_cells(scene, well, json_object_get(piece, "cells"), &solid);
}

/* The left wall turns red as high as the garbage that is waiting. */
static void
draw_walls(const struct scene *scene, struct rect well)
{
	const wchar_t *glyphs = theme_glyphs()->well;
	attr_t look = theme_style(STYLE_FRAME);
	json_int_t incoming = member_int(scene->state, "incoming", 0);
	int floor = well.y + well.height;

	for (int up = 0; up < well.height; up++) {
		bool threat = up / scene->layout->cell.height < incoming;

		draw_char(well.x - 1, floor - 1 - up, glyphs[0],
		    threat ? theme_style(STYLE_ALERT) : look);
		draw_char(well.x + well.width, floor - 1 - up, glyphs[1], look);
	}
	for (int x = 0; x < well.width; x++)
		draw_char(well.x + x, floor, glyphs[2], look);
	draw_char(well.x - 1, floor, glyphs[3], look);
	draw_char(well.x + well.width, floor, glyphs[4], look);
}

void
field_draw_well(const struct scene *scene, struct rect well)
{
	const json_t *rows = json_object_get(scene->state, "board");

	draw_walls(scene, well);
	for (int y = 0; y < scene->setup->board.height + scene->layout->sky; y++)
		for (int x = 0; x < scene->setup->board.width; x++)
			draw_cell(scene, well, x, y, backdrop(scene, rows, x, y));
	draw_piece(scene, well);
}

bool
field_only_piece_differs(const json_t *before, const json_t *after)
{
	json_t *object = (json_t *)after; /* jansson's iterators take no const */

	for (void *at = json_object_iter(object); at != NULL;
	     at = json_object_iter_next(object, at)) {
		const char *key = json_object_iter_key(at);

		if (!json_equal(json_object_iter_value(at), json_object_get(before, key)) &&
		    strcmp(key, "piece") != 0 && strcmp(key, "ghost") != 0 &&
		    strcmp(key, "frame") != 0)
			return false;
	}
	return json_object_size(before) == json_object_size(after);
}

void
field_move_piece(const struct scene *scene, struct rect well, const json_t *before)
{
	draw_cells(scene, well, json_object_get(before, "ghost"), NULL);
	draw_cells(scene, well, json_object_get(json_object_get(before, "piece"), "cells"), NULL);
	draw_piece(scene, well);
}

/* In the middle of the slot whose top left corner is at x, y. */
static void
draw_picture(const struct scene *scene, int x, int y, char name, enum tile_kind kind)
{
	const struct picture *picture = setup_piece(scene->setup, name);
	struct size cell = scene->layout->cell;

	if (picture == NULL)
		return;
	x += (scene->layout->slot.width - picture->size.width * cell.width) / 2;
	y += (scene->setup->largest.height - picture->size.height) * cell.height / 2;
	for (int row = 0; row < picture->size.height; row++)
		for (int column = 0; column < picture->size.width; column++)
			if (picture->rows[row] >> column & 1)
				draw_tile(x + column * cell.width, y + row * cell.height, cell,
				    theme_tile(kind, picture->rgb));
}

void
field_draw_hold(const struct scene *scene)
{
	struct rect area = scene->layout->hold;

	if (area.width == 0)
		return;
	draw_box(area, " HOLD ");
	draw_picture(scene, area.x + 1, area.y + 1, member_string(scene->state, "hold", "")[0],
	    member_bool(scene->state, "can_hold", false) ? TILE_SOLID : TILE_GHOST);
}

void
field_draw_previews(const struct scene *scene)
{
	const struct layout *layout = scene->layout;
	const char *queue = member_string(scene->state, "queue", "");

	if (layout->next.width == 0)
		return;
	draw_box(layout->next, " NEXT ");
	for (int i = 0; i < layout->previews && queue[i] != '\0'; i++)
		draw_picture(scene,
		    layout->next.x + 1 + i / layout->slots_down * layout->slot.width,
		    layout->next.y + 1 + i % layout->slots_down * layout->slot.height, queue[i],
		    TILE_SOLID);
}
