/* GLSL 3.30 cannot say which texture unit a sampler has, or which binding a uniform block has. So the assembler turns
 * each such layout into a comment, and they are set once the program is linked. */
#pragma once

#include <glad/gl.h>

#include "runtime/base/bytes.h"

/* If a line starts with a layout that has a binding, this appends what takes its place, and steps over it. */
MoteStatus mote_binding_take_out(MoteBytes *text, const char **line, size_t *length);

/* Sets those of one stage's text, for the program in use. */
void mote_bindings_set(GLuint program, const char *text);

/* Gives the textures of storage their units, and returns a bit for each binding that the program in use reads. */
uint32_t mote_bindings_set_storage(GLuint program);
