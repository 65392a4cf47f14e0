/* Runs a kernel as a fragment pass into the outputs, and commits what it has written: see shaders/layout/outputs.glsl.
 */
#pragma once

#include "runtime/gpu/particles/kernels.h"

MoteStatus mote_dispatch_as_fragments(MoteGpu *gpu, const MoteKernelInUse *in_use, MoteLaunch launch);

/* Call these round a second draw of a run whose `pixel` can fail, with its program still in use. The draw then leaves
 * its faults in the tallies: see shaders/backends/fragment/pixel_faults.glsl. */
MoteStatus mote_pixel_faults_begin(MoteGpu *gpu);
MoteStatus mote_pixel_faults_end(MoteGpu *gpu);
