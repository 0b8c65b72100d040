#include "view/panels.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/text.h"
#include "base/util.h"
#include "client/member.h"
#include "view/actions.h"

#define MAX_STATS 16
#define KEY_NAMES_WIDTH 6
#define TEXT_SIZE 64

struct stats {
	struct {
		char label[TEXT_SIZE], value[TEXT_SIZE];
	} items[MAX_STATS];
	int count;
};

static const struct {
	const char *reason, *headline;
} endings[] = {
	{ "goal", "FINISHED" },
	{ "time", "TIME IS UP" },
	{ "won", "YOU WIN" },
	{ "lost", "YOU LOSE" },
	{ "draw", "A DRAW" },
	{ "closed", "GAME CLOSED" },
};

static void
add_stat(struct stats *stats, const char *label, const char *value)
{
	if (stats->count == MAX_STATS || *value == '\0')
		return;
	text_copy(stats->items[stats->count].label, TEXT_SIZE, label);
	text_copy(stats->items[stats->count].value, TEXT_SIZE, value);
	for (char *at = stats->items[stats->count].label; *at != '\0'; at++)
		if (*at >= 'a' && *at <= 'z')
			*at = (char)(*at - 'a' + 'A');
	stats->count++;
}

static void
add_number(struct stats *stats, const json_t *state, const char *key)
{
	char text[TEXT_SIZE];

	snprintf(text, sizeof text, "%" PRId64, member_int(state, key, 0));
	add_stat(stats, key, text);
}

static const char *
format_time(char text[TEXT_SIZE], double seconds, bool exact)
{
	long long hundredths = (long long)(seconds * 100 + 1e-6);

	snprintf(text, TEXT_SIZE, exact ? "%lld:%02lld.%02lld" : "%lld:%02lld", hundredths / 6000,
	    hundredths / 100 % 60, hundredths % 100);
	return text;
}

/* Each takes three rows if it can, else two, else one, on which the value covers the label. */
static void
draw_stats(const struct stats *stats, struct rect area)
{
	int pitch = GREATER(LESSER(area.height / stats->count, 3), 1);
	struct rect row = { area.x, area.y + (area.height > pitch * stats->count || pitch == 3),
		area.width - 1, 1 };

	for (int i = 0; i < stats->count && row.y < area.y + area.height; i++, row.y += pitch) {
		struct rect value = row;

		value.y += pitch > 1;
		draw_text(
		    row, pitch > 1 ? ALIGN_RIGHT : ALIGN_LEFT, STYLE_LABEL, stats->items[i].label);
		draw_text(value, ALIGN_RIGHT, STYLE_STRONG, stats->items[i].value);
	}
}

void
panels_draw_stats(const struct scene *scene, double seconds, bool finished)
{
	const json_t *figures = json_object_get(scene->state, "figures");
	struct stats stats = { .count = 0 };
	char text[TEXT_SIZE];

	add_number(&stats, scene->state, "score");
	add_number(&stats, scene->state, "level");
	add_number(&stats, scene->state, "lines");
	add_stat(&stats, "time", format_time(text, seconds, finished));
	add_stat(&stats, "grade", member_string(scene->state, "grade", ""));
	for (size_t i = 0; i < json_array_size(figures); i++) {
		const json_t *figure = json_array_get(figures, i);

		add_stat(
		    &stats, member_string(figure, "label", ""), member_string(figure, "value", ""));
	}
	draw_stats(&stats, scene->layout->stats);
}

static bool
is_offered(const struct setup *setup, enum action action)
{
	return (action != ACTION_HOLD || setup->hold) && (action != ACTION_FLIP || setup->flip) &&
	    (action != ACTION_DROP || setup->hard_drop);
}

static void
draw_key(struct rect row, int indent, const char *names, enum action action)
{
	draw_text(row, ALIGN_LEFT, STYLE_PLAIN, names);
	row.x += indent;
	row.width -= indent;
	draw_text(row, ALIGN_LEFT, STYLE_LABEL, action_binding(action)->label);
}

static void
draw_key_column(const struct setup *setup, struct rect area)
{
	struct rect row = area;
	char names[TEXT_SIZE];

	for (enum action action = 0; action < ACTION_NONE; action++) {
		row.y += action == FIRST_COMMAND;
		if (!is_offered(setup, action) || row.y >= area.y + area.height)
			continue;
		action_key_names(action, KEYS_PER_ACTION, names, sizeof names);
		draw_key(row, KEY_NAMES_WIDTH, names, action);
		row.y++;
	}
}

/* From the right, so that the keys nobody could guess are the last to be left out. */
static void
draw_key_row(const struct setup *setup, struct rect area)
{
	char names[TEXT_SIZE];

	for (enum action action = ACTION_NONE; action-- > 0;) {
		int indent, width;

		action_key_names(action, 1, names, sizeof names);
		indent = draw_width(names) + 1;
		width = indent + draw_width(action_binding(action)->label) + 2;
		if (width > area.width)
			break;
		if (is_offered(setup, action)) {
			area.width -= width;
			draw_key((struct rect){ area.x + area.width, area.y, width, 1 }, indent,
			    names, action);
		}
	}
}

/* Centred under the well, as far as the edges of the terminal allow. */
static void
draw_title(const struct layout *layout, const json_t *info)
{
	const char *mode = member_string(info, "mode_title", "");
	struct rect row = layout->footer, well = layout->wells[0];
	char title[256];

	snprintf(title, sizeof title, "%s%s%s", member_string(info, "title", ""),
	    *mode != '\0' ? theme_glyphs()->separator : "", mode);
	row.width = LESSER(draw_width(title), row.width);
	row.x = LESSER(well.x + (well.width - row.width) / 2, layout->footer.width - row.width);
	row.x = GREATER(row.x, 0);
	draw_text(row, ALIGN_LEFT, STYLE_LABEL, title);
}

void
panels_draw_help(const struct scene *scene, const json_t *info)
{
	if (scene->layout->keys.width == 0) {
		draw_key_row(scene->setup, scene->layout->footer);
		return;
	}
	draw_key_column(scene->setup, scene->layout->keys);
	draw_title(scene->layout, info);
}

static const char *
headline(const json_t *state)
{
	for (size_t i = 0; i < COUNT(endings); i++)
		if (member_is(state, "reason", endings[i].reason))
			return endings[i].headline;
	return "GAME OVER";
}

static const char *
offer(char text[TEXT_SIZE], enum action action, const char *label)
{
	char name[16];

	action_key_names(action, 1, name, sizeof name);
	snprintf(text, TEXT_SIZE, "%s  %-6s", name, label);
	return text;
}

static const char *
format_place(char text[TEXT_SIZE], const json_t *standing)
{
	if (standing == NULL)
		return NULL;
	if (member_int(standing, "place", 0) == 1)
		return "Personal best!";
	snprintf(text, TEXT_SIZE, "Rank %" PRId64 " of %" PRId64, member_int(standing, "place", 0),
	    member_int(standing, "games", 0));
	return text;
}

static const char *
format_best(char text[TEXT_SIZE], const json_t *standing)
{
	double best = member_real(standing, "best", 0);
	char time[TEXT_SIZE];

	if (standing == NULL)
		return NULL;
	if (member_is(standing, "rank", "time"))
		snprintf(text, TEXT_SIZE, "Best %.20s", format_time(time, best, true));
	else
		snprintf(text, TEXT_SIZE, "Best %.0f", best);
	return text;
}

void
panels_draw_dialog(const struct scene *scene, bool finished, const char *problem)
{
	const char *error = *problem != '\0' ? problem : member_string(scene->state, "error", "");
	char resume[TEXT_SIZE], retry[TEXT_SIZE], quit[TEXT_SIZE], place[TEXT_SIZE],
	    best[TEXT_SIZE];
	const json_t *standing = json_object_get(scene->state, "standing");
	const struct dialog_line lines[] = {
		{ finished ? headline(scene->state) : "PAUSED", STYLE_ACCENT },
		{ "", STYLE_PLAIN },
		{ format_place(place, standing), STYLE_STRONG },
		{ format_best(best, standing), STYLE_PLAIN },
		{ standing != NULL ? "" : NULL, STYLE_PLAIN },
		{ *error != '\0' ? error : NULL, STYLE_ALERT },
		{ *error != '\0' ? "" : NULL, STYLE_PLAIN },
		{ finished ? NULL : offer(resume, ACTION_PAUSE, "resume"), STYLE_PLAIN },
		{ offer(retry, ACTION_RETRY, "retry"), STYLE_PLAIN },
		{ offer(quit, ACTION_QUIT, "quit"), STYLE_PLAIN },
	};

	draw_dialog(scene->layout->wells[0], lines, COUNT(lines));
}

void
panels_draw_too_small(struct size needed)
{
	char text[2 * TEXT_SIZE];

	snprintf(text, sizeof text, "This game needs %d x %d", needed.width, needed.height);
	draw_paragraph((struct rect){ 0, GREATER(LINES / 2 - 2, 0), COLS, 2 }, STYLE_ACCENT, text);
	snprintf(text, sizeof text, "The terminal is %d x %d. Enlarge it or use a smaller font.",
	    COLS, LINES);
	draw_paragraph((struct rect){ 0, GREATER(LINES / 2, 2), COLS, LINES }, STYLE_PLAIN, text);
}

void
panels_draw_fault(const char *message)
{
	int needed = draw_width(message) / GREATER(COLS - 10, 1) + 1,
	    rows = LESSER(needed, LINES / 2);

	move(LINES - rows, 0);
	clrtobot();
	draw_paragraph((struct rect){ 0, LINES - rows, COLS, rows }, STYLE_ALERT, message);
}
