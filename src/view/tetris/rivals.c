#include "view/tetris/rivals.h"

#include <inttypes.h>
#include <stdio.h>

#include "client/member.h"
#include "view/ui/format.h"

static bool
is_beaten(const json_t *seat)
{
	return member_string(seat, "reason", NULL) != NULL && !member_is(seat, "reason", "won");
}

/* On the floor of the well, the one row that every size has to spare. */
static void
draw_name(const json_t *seat, struct rect well, int bots, bool brief, int unseen)
{
	int64_t number = member_int(seat, "seat", 0) + 1;
	bool won = member_is(seat, "reason", "won");
	const char *fate = won ? "won " : is_beaten(seat) ? "out " : "";
	char text[TEXT_SIZE];

	if (unseen > 0 && *fate == '\0')
		snprintf(text, sizeof text, " P%" PRId64 " +%d ", number, unseen);
	else if (brief)
		snprintf(text, sizeof text, " P%" PRId64 " %s", number, fate);
	else if (bots != 0)
		snprintf(text, sizeof text, " Bot, level %d %s", bots, fate);
	else
		snprintf(text, sizeof text, " Player %" PRId64 " %s", number, fate);
	well.y += well.height;
	draw_text(well, ALIGN_CENTER, won ? STYLE_ACCENT : STYLE_STRONG, text);
}

void
rivals_draw(const struct scene *scene, int bots)
{
	const json_t *opponents = json_object_get(scene->state, "opponents");
	int count = (int)json_array_size(opponents), drawn = 0;
	struct setup setup = *scene->setup;
	struct layout layout = *scene->layout;
	int surplus = count - layout.rivals;

	if (layout.small_rivals) {
		layout.cell = (struct size){ 1, 1 };
		layout.halves = true;
		layout.sky = 0;
		setup.ghost = false; /* at this size it looks like garbage */
	}
	for (int i = 0; i < count && drawn < layout.rivals; i++) {
		struct scene rival = { &setup, &layout, json_array_get(opponents, (size_t)i) };

		if (is_beaten(rival.state) && surplus-- > 0)
			continue;
		struct rect well = layout.wells[++drawn];
		field_draw_well(&rival, well);
		draw_name(rival.state, well, bots, count > 1 || well.width < 20,
		    drawn == layout.rivals ? count - drawn : 0);
	}
}
