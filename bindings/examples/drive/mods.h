// The player's mods, and what passes between them and the game.
#pragma once
#include "effects.h"

bool mods_load(MoteWorldId world, Game *game, const char *folder);
void mods_signal(MoteWorldId world, const Game *game);
void mods_signal_level(MoteWorldId world, const Level *level);
// Counts from 0, in the order of mote_get_mods.
void mods_toggle(MoteWorldId world, size_t index);
