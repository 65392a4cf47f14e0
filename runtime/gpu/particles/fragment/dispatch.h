/* Runs a kernel as a fragment pass into the outputs, and commits what it has written: see shaders/layout/outputs.glsl.
 */
#pragma once

#include "runtime/gpu/particles/kernels.h"

MoteStatus mote_dispatch_as_fragments(MoteGpu *gpu, const MoteKernelInUse *in_use, MoteLaunch launch);
