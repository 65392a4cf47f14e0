/* Compiles programs in other processes. NVIDIA's driver holds a lock for a third of each compile, which stops every
 * OpenGL call of its process, on any thread. AMD's and Intel's do much of the work on the calling thread. */
#pragma once

#include "runtime/gpu/programs/shader_source.h"

/* The word that a compiler is started with. */
#define MOTE_COMPILER_ARGUMENT "--compile-shaders"

/* Names the program that runs `mote_compiler_serve` when it is given that word. It is `mote-compiler` beside this
 * binary, unless this is called before any compile. */
void mote_compiler_use(const char *path);

/* For a worker thread, each of which keeps a process of its own. `key` is from `mote_program_binary_key`, and the
 * source's text is not read. False if there is no compiler, it cannot reach that GPU, or the driver refuses the source.
 */
bool mote_compiler_run(const MoteShaderSource *source, const MoteBytes *key, MoteBytes *binary);

/* The compiler's side: answers its parent until that hangs up, and gives an exit status. */
int mote_compiler_serve(void);
