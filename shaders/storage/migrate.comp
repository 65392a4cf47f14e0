// Fills a reloaded emitter's columns from its old ones, its pages, its params and its defaults. work: pages, old
// columns.
#define STORES_BIRTH_VALUES
#include "storage/storage.glsl"

layout(local_size_x = GROUP_THREADS) in;
layout(std430, binding = BINDING_JOBS) restrict readonly buffer OldColumns { uint old_columns[]; };

#define OLD_COLUMN(column) old_columns[column_index(index, slot, column, work.y)]
#include <migration>

void main() {
    uint index = gl_GlobalInvocationID.x / PAGE_THREADS;
    if (index >= work.x) return;
    Page page = pages[index];
    Row row = rows[page.row];
    for (uint slot = gl_GlobalInvocationID.x % PAGE_THREADS; slot < page.filled; slot += PAGE_THREADS) {
        Particle p = new_particle(row, slots[motion_index(index, slot)].w);
        migrate(p, index, slot, page, row);
        store_birth_values(p, index, slot);
    }
}
