/* Moves linked programs between the driver and the cache on disk. */
#pragma once

#include "runtime/gpu/programs/shader_source.h"

/* Whether there was a binary to give the driver. The program's link status says whether the driver took it. */
bool mote_program_binary_load(GLuint program, const MoteShaderSource *source);
void mote_program_binary_save(GLuint program, const MoteShaderSource *source);
