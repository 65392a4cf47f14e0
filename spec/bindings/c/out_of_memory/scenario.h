#pragma once

#include <stdbool.h>

typedef struct Outcome {
    int failures;     /* of calls */
    int logged;       /* errors */
    bool is_misnamed; /* the first of those did not say that memory ran out */
    int events, messages, reloads;
    int lit_pixels;
} Outcome;

/* A world's whole life, in a copy of spec/fixtures/out_of_memory. It goes on after a failure. The scenario is "life",
 * which does all that a game does; "looks", which plays what that one's effect lacks; or "bake", for a mesh collider
 * and a skinned mesh.
 */
Outcome play_scenario(const char *name, void *lua_state);
