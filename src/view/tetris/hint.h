/* Drawing the bot's advice on a well. */
#ifndef VIEW_HINT_H
#define VIEW_HINT_H

#include "view/session/advice.h"
#include "view/tetris/stage.h"

/* Over a stage that is drawn. */
void hint_draw(const struct advice *advice, const struct stage *stage);

#endif
