// Writes out some of a stateless emitter's pages as if they were stored, with ages where birth times would be.
// work: pages to write, how far apart they are, and the first of them.
#include "storage/stateless.glsl"

layout(local_size_x = GROUP_THREADS) in;
layout(std430, binding = BINDING_SLOTS) restrict writeonly buffer Slots { uvec4 slots[]; };
layout(std430, binding = BINDING_COLUMNS) restrict buffer Columns { uint columns[]; };

#include "storage/columns.glsl"

void main() {
    uint index = gl_GlobalInvocationID.x / PAGE_SLOTS;
    uint slot = gl_GlobalInvocationID.x % PAGE_SLOTS;
    if (index >= work.x) return;
    Source source = open_page(work.z + index * work.y);
    Row row = open_row(source.row);
    Particle p;
    bool lives = read_particle(source, slot, row, p) && slot < source.page.filled;
    slots[position_index(index, slot)] = floatBitsToUint(vec4(p.position, lives ? -p.age : DEAD));
    slots[motion_index(index, slot)] = uvec4(floatBitsToUint(p.velocity), p.id);
    p.first_word = column_index(index, slot, 0u, emitter.stride);
    begin_columns(p, row);
    store_newborn_columns(p);
}
