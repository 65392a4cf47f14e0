// What the kernels of the vertex prepass share. work: see render/listed.glsl.
#include "render/listed.glsl"
#define PREPASS_ACCESS writeonly
#include "render/prepass_buffer.glsl"

layout(local_size_x = GROUP_THREADS) in;

// How many pages the chunk really has.
uint pages_in_chunk() {
#ifdef SORTED
    uint listed = (tables[TABLE_SEEN] + PAGE_SLOTS - 1u) / PAGE_SLOTS;
#else
    uint listed = prepass_chunk.filtered != 0u ? lists[LIST_COMMAND(PASS_QUADS) + 1u] : ~0u;
#endif
    return min(listed - min(listed, prepass_chunk.first), prepass_chunk.pages);
}

// The first thread writes this.
void write_command(uint count, uint instances) {
    for (uint word = 0u; word < 5u; word++) command[word] = word == 0u ? count : word == 1u ? instances : 0u;
}
