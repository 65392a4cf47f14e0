/* What the driver says about a shader or a program. */
#pragma once

#include <glad/gl.h>

/* The whole log, with warnings last, so that cutting it short spares the errors. The caller frees it. It is null if
 * memory runs out. */
char *mote_driver_log(GLuint shader_or_program);
