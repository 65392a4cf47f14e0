// The vertex prepass: a kernel computes sprites and trails, one chunk of pages at a time, and the vertex shaders only
// read the result. That helps GPUs that run a vertex shader on few of their cores. Like particles.glsl, this is also C.
#define UNIFORM_CHUNK 14
#define BINDING_PREPASS_VERTICES BINDING_SLOTS // as they are splatted, which takes BINDING_TOTALS
#define BINDING_PREPASS BINDING_TOTALS

// The buffer starts with the command that draws the chunk.
#define PREPASS_HEAD_BYTES 32u
#define TRAILS_WORD 5u // of that: how many trails the chunk has
#define PREPASS_SPRITE_BYTES 112u
#define PREPASS_VERTEX_BYTES 80u

struct PrepassChunk {
    uint first;    // of the listed pages
    uint pages;    // at most
    uint filtered; // whether the list's own command says how many it has
    uint corners;  // of each trail
};
