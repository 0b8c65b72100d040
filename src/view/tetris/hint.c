#include "view/tetris/hint.h"

#include "client/member.h"
#include "view/tetris/field.h"
#include "view/ui/notice.h"

static const char *
caption(const struct advice *advice, const json_t *state)
{
	bool spin =
	    member_is(advice->answer, "spin", "full") || member_is(advice->answer, "spin", "mini");

	if (advice_needs_hold(advice, state))
		return spin ? " hint: hold, spin " : " hint: hold ";
	return spin ? " hint: spin " : " hint ";
}

void
hint_draw(const struct advice *advice, const struct stage *stage)
{
	struct scene scene = { &stage->setup, &stage->layout, stage->session->state };
	struct rect well = stage->layout.wells[0];

	if (!advice->settled || stage->session->status != STATUS_PLAYING)
		return;
	if (advice->answer == NULL) {
		notice_fault(advice->child.fate.message);
		return;
	}
	field_mark_cells(&scene, well, json_object_get(advice->answer, "cells"));
	well.y += well.height;
	draw_text(well, ALIGN_CENTER, STYLE_ACCENT, caption(advice, scene.state));
}
