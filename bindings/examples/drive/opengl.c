#include "opengl.h"
#include <SDL.h>
#include <stdio.h>

OpenGL gl;

static void *find(const char *name, bool *ok) {
    void *function = SDL_GL_GetProcAddress(name);
    if (!function) printf("error: the driver has no %s\n", name);
    *ok = *ok && function;
    return function;
}

bool opengl_load(void) {
    bool ok = true;
#define LOAD(Result, name, ...) gl.name = (Result(GLAPIENTRY *)(__VA_ARGS__))find("gl" #name, &ok);
    OPENGL_FUNCTIONS(LOAD)
    return ok;
}
