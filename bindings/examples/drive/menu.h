// The pause menu, with the list of mods and what each costs.
#pragma once
#include "effects.h"

typedef enum { MENU_RESUME, MENU_NEXT_LEVEL, MENU_QUIT, MENU_FIRST_MOD } MenuItem;

typedef struct {
    bool is_open;
    int item, mod_count;
    MoteInstanceId embers, cursor;
    MoteProfileInfo profile; // mote keeps what this points to until it is asked for another
    float profile_age;
} Menu;

void menu_open(Menu *menu, MoteWorldId world);
void menu_close(Menu *menu);
void menu_move(Menu *menu, int rows);
// Call these in each frame while it is open. `size` is the overlay's.
void menu_update(const Menu *menu, vec2s size);
void menu_draw(const Menu *menu, const Effects *effects, vec2s size);

// Call it in each frame of play, so that the menu can show what the mods cost there, and not while they stand still.
void menu_measure(Menu *menu, MoteWorldId world, float dt);
