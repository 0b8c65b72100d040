/* Effects and music, if the settings ask for them. Nothing here ever waits. */
#ifndef VIEW_SOUND_H
#define VIEW_SOUND_H

#include <stdbool.h>

enum effect { EFFECT_MOVE, EFFECT_TURN, EFFECT_LOCK, EFFECT_CLEAR, EFFECT_BIG_CLEAR, EFFECT_OVER };

void sound_play(enum effect effect);

/* Whether a game is being played: the music runs only then. */
void sound_set_playing(bool playing);

void sound_close(void);

#endif
