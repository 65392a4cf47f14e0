/* NVIDIA's program binaries hold no machine code. The driver makes that at a program's first use, which takes a third
 * as long as a whole compile, unless its own cache had the code when the process started. */
#pragma once

#include "runtime/gpu/programs/build.h"

/* If it `awaits_first_use`, uses it for no work. The wait then falls in the load, and not in the effect's first frame.
 * This changes what is bound, so it is not for the middle of a draw. */
void mote_build_use_once(MoteGpu *gpu, MoteBuild *build);
