// This comes before a kernel, and kernel_end.glsl after it, to make a fragment shader of it.
#include "backends/fragment/outputs.glsl"

#define main run_thread
