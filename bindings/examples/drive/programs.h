// Compiles the files in shaders/.
#pragma once
#include "opengl.h"

// It prints why it fails.
bool program_load(GLuint *program, const char *folder, const char *vertex, const char *fragment);
