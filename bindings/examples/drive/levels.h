// What differs from one level to the next. Every level is a walled yard of one size.
#pragma once
#include <cglm/struct.h>
#include <stdbool.h>

enum { LEVEL_COUNT = 2, OUTER_WALL_COUNT = 4, INNER_WALL_COUNT = 2, STACK_COUNT = 5, LAMP_COUNT = 3 };

// It stands on the ground, with its foot's centre at `position`.
typedef struct {
    vec3s position, size;
} Block;

typedef struct {
    const char *name;
    bool is_desert;
    float grip; // how fast a slide dies away, for each second
    Block walls[INNER_WALL_COUNT];
    vec3s stacks[STACK_COUNT];
    vec3s lamps[LAMP_COUNT];
    float lamp_intensity;

    vec3s to_sun, sun, sky; // the last two are linear light
    vec3s fog;              // sRGB
    float fog_from, fog_to; // metres from the eye

    const char *weather; // an effect
    vec3s dust;          // sRGB: the tint of what the tyres throw up
} Level;

extern const vec3s YARD_SIZE;
extern const Block OUTER_WALLS[OUTER_WALL_COUNT];
extern const Level LEVELS[LEVEL_COUNT];

// After the last comes the first.
const Level *level_after(const Level *level);
