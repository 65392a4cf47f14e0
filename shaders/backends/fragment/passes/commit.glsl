// The write that a commit copies: see layout/outputs.glsl.
#include "backends/fragment/passes/outputs.glsl"

#define WRITE_FLAG pass_words[1].z
#define WRITE_LIES pass_words[1].w
#define WRITE_AT pass_words[2].x      // among a thread's vec4s
#define WRITE_VECTORS pass_words[2].y // of each thread
#define WRITE_UNIT pass_words[2].z    // the texels of each item that an index counts, or of each page
#define WRITE_BASE pass_words[2].w    // the texel that indices count from. With LIES_IN_WORDS, the word of each texel

bool has_written(uvec4 header) { return (header.z & WRITE_FLAG) != 0u; }
