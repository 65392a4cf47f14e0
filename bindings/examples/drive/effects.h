// The game's particles.
#pragma once
#include "render.h"
#include <mote.h>

typedef struct {
    MoteWorldId world;
    MoteNodeId car, contact;
    MoteInstanceId weather, exhaust, tyres[2], flame, sparks, blazes[STACK_COUNT];
    MoteColliderId stacks[STACK_COUNT];
    MoteLightId lights[LIGHT_COUNT];
} Effects;

// Gives whether a call succeeded, and prints why not.
bool succeeded(MoteResult result);

// The game must outlive the effects. End them with mote_destroy_world, even if this fails.
bool effects_start(Effects *effects, Game *game, const char *folder);

// A change of level calls these three in turn. The first returns at once, and each update then does a little loading.
void effects_preload_level(const Effects *effects, const Level *level);
void effects_leave_level(const Effects *effects, const Level *level);
bool effects_enter_level(Effects *effects, const Game *game);
bool effects_are_loading(const Effects *effects);

// Call it after each step of the game.
void effects_follow(const Effects *effects, const Game *game);
// Call it in every frame. While the game is paused, only the group "ui" plays.
void effects_update(const Effects *effects, bool is_paused, float dt);

void effects_draw_world(const Effects *effects, const Frame *frame);
// The group "ui", in the units of overlay.h: its layers below 0, or else the rest.
void effects_draw_ui(const Effects *effects, vec2s size, bool is_background);
