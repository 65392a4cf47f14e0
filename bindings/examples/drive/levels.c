#include "levels.h"

const vec3s YARD_SIZE = {{48, 0, 32}};
const Block OUTER_WALLS[OUTER_WALL_COUNT] = {
    {{{0, 0, -16.5f}}, {{50, 1.5f, 1}}},
    {{{0, 0, 16.5f}}, {{50, 1.5f, 1}}},
    {{{-24.5f, 0, 0}}, {{1, 1.5f, 32}}},
    {{{24.5f, 0, 0}}, {{1, 1.5f, 32}}},
};

const Level LEVELS[LEVEL_COUNT] = {
    {
        .name = "Frozen Yard",
        .grip = 3,
        .walls = {{{{-9, 0, 3}}, {{9, 1.3f, 1}}}, {{{14, 0, 2}}, {{1, 1.3f, 9}}}},
        .stacks = {{{3, 0, -9}}, {{-16, 0, -7}}, {{18, 0, -10}}, {{6, 0, 9}}, {{-16, 0, 10}}},
        .lamps = {{{-12, 5, -15}}, {{14, 5, -15}}, {{-2, 5, 15}}},
        .lamp_intensity = 9,
        .to_sun = {{-0.563f, 0.767f, -0.307f}},
        .sun = {{0.045f, 0.07f, 0.11f}},
        .sky = {{0.022f, 0.04f, 0.095f}},
        .fog = {{0.2f, 0.26f, 0.38f}},
        .fog_from = 29,
        .fog_to = 55,
        .weather = "base:snow",
        .dust = {{0.71f, 0.77f, 0.88f}},
    },
    {
        .name = "Sandstorm Fort",
        .is_desert = true,
        .grip = 4.5f,
        .walls = {{{{-4, 0, 1}}, {{1, 1.3f, 9}}}, {{{9, 0, -1}}, {{9, 1.3f, 1}}}},
        .stacks = {{{3, 0, -9}}, {{17, 0, -8}}, {{15, 0, 9}}, {{-2, 0, 11}}, {{-18, 0, 2}}},
        .lamps = {{{-16, 5, -15}}, {{10, 5, -15}}, {{6, 5, 15}}},
        .to_sun = {{0.79f, 0.47f, -0.39f}},
        .sun = {{0.72f, 0.5f, 0.27f}},
        .sky = {{0.075f, 0.095f, 0.2f}},
        .fog = {{0.7f, 0.56f, 0.42f}},
        .fog_from = 27,
        .fog_to = 54,
        .weather = "base:sandstorm",
        .dust = {{0.95f, 0.82f, 0.62f}},
    },
};

const Level *level_after(const Level *level) { return &LEVELS[(level - LEVELS + 1) % LEVEL_COUNT]; }
