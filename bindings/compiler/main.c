/* `mote-compiler`, which the library and the Lua module start to compile shaders for them. */
#include "runtime/gpu/programs/compiler_process.h"

int main(void) { return mote_compiler_serve(); }
