/* The picture of a falling-block game, whether it is played, watched or replayed. */
#ifndef VIEW_STAGE_H
#define VIEW_STAGE_H

#include "view/session/session.h"
#include "view/tetris/layout.h"
#include "view/ui/legend.h"

/* How recent the last clear is. */
enum glow { GLOW_NONE, GLOW_NAME, GLOW_FLASH };

/* All zeros but for the first two members is a fresh one. */
struct stage {
	struct screen *screen;
	struct session *session;
	struct setup setup;
	json_t *info; /* that the setup was read from */
	struct layout layout;
	json_t *shown; /* the state on the screen, with the time and the glow that went with it */
	int64_t second;
	enum glow glow;
};

enum drawn {
	DRAWN_NOTICE, /* that the terminal is too small */
	DRAWN_PIECE,  /* the rest of the last picture stands */
	DRAWN_AFRESH, /* the screen has its own parts to add, beginning with stage_draw_legend() */
};

/* Updates the session too. True if the rules are others than at the last call. */
bool stage_update(struct stage *stage);

enum drawn stage_draw(struct stage *stage);

/*
 * Shows a step left (-1) or right (1) before the daemon is asked, since the answer takes longer
 * than all the rest. The next state, or a moment without one, draws over the guess.
 */
void stage_foresee(struct stage *stage, int direction);

/* The keys, and the title with `caption` after it. In a narrow terminal the title gives way. */
void stage_draw_legend(const struct stage *stage, const struct legend *legend, const char *caption);

void stage_free(struct stage *stage);

#endif
