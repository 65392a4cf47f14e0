// The words over the picture: the score, the keys, the mods, and what is wrong with a script.
#pragma once
#include "effects.h"

void hud_draw(const Frame *frame, const Game *game, MoteWorldId world);
