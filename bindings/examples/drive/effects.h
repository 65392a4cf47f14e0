// The game's particles.
#pragma once
#include "render.h"
#include <mote.h>

typedef struct {
    MoteWorldId world;
    MoteNodeId car, contact;
    MoteInstanceId snow, exhaust, tyres[2], flame, sparks, blazes[STACK_COUNT];
    MoteColliderId stacks[STACK_COUNT];
    MoteLightId lights[LIGHT_COUNT];
} Effects;

// Gives whether a call succeeded, and prints why not.
bool succeeded(MoteResult result);

// The game must outlive the effects. End them with mote_destroy_world, even if this fails.
bool effects_start(Effects *effects, Game *game, const char *folder);
void effects_update(const Effects *effects, const Game *game, float dt);
void effects_draw(const Effects *effects, const Frame *frame);
