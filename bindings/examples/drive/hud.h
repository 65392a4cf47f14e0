// What lies over the picture in play: the score, the stacks that are left, the keys, and what is wrong with a script.
#pragma once
#include "effects.h"

typedef struct {
    long score; // as last shown
    int burnt;
} Hud;

// Greets what has been won since the last call with a burst of stars. `size` is the overlay's.
void hud_update(Hud *hud, const Game *game, MoteWorldId world, vec2s size);
void hud_draw(const Game *game, vec2s size);
void hud_draw_errors(MoteWorldId world);
