// Writes out some of a stateless emitter's pages as if they were stored, with ages where birth times would be.
// work: pages to write, how far apart they are, and the first of them.
#include "storage/stateless.glsl"

layout(local_size_x = GROUP_THREADS) in;
STORAGE(BINDING_SLOTS, writeonly, uvec4, slots);
STORAGE(BINDING_COLUMNS, READS_AND_WRITES, uint, columns);

#include "storage/columns.glsl"

void main() {
    uint index = THREAD / PAGE_SLOTS;
    uint slot = THREAD % PAGE_SLOTS;
    if (index >= work.x) return;
    Source source = open_page(work.z + index * work.y);
    Row row = open_row(source.row);
    Particle p;
    bool lives = read_particle(source, slot, row, p) && slot < source.page.filled;
    take_slot(p, index, slot);
    write_slot(index, slot, floatBitsToUint(vec4(p.position, lives ? -p.age : DEAD)),
               uvec4(floatBitsToUint(p.velocity), p.id));
    begin_columns(p, row);
    store_newborn_columns(p);
}
