// What the yard looks like, as a list of prisms.
#pragma once
#include "game.h"

enum { MAX_SOLIDS = 512 };

// As shaders/solid.vert reads it. It stands on `position`.
typedef struct {
    vec3s position;
    float heading;
    vec3s size;
    float taper; // 0 for upright sides, and 1 for a point
    vec3s color; // linear
    float sides; // up to 8. With 0 it is a box
    float weathered, planks, embers, glow;
} Solid;

typedef struct {
    Solid solids[MAX_SOLIDS];
    int count;
} Models;

void models_build(Models *models, const Game *game);
