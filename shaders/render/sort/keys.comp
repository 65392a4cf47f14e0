// Pairs each slot of some pages with a key that grows in the order of drawing.
// work.x is the pages, and work.z the number of the slab's first page, or of a stateless emitter's.
#include "render/sprites/sprite.glsl"
#include "layout/sort.glsl"

layout(local_size_x = GROUP_THREADS) in;
layout(std430, binding = BINDING_JOBS) restrict readonly buffer Given { uint given[]; };
layout(std430, binding = BINDING_PAIRS) restrict writeonly buffer Pairs { uvec2 pairs[]; };

// The greater the number, the smaller its key.
uint falling_key(float number) {
    uint bits = floatBitsToUint(number);
    return bits == 0x80000000u ? 0x7fffffffu : bits >> 31 != 0u ? min(bits, UNSEEN - 1u) : bits ^ 0x7fffffffu;
}

void main() {
    uint entry = gl_GlobalInvocationID.x / PAGE_SLOTS, slot = gl_GlobalInvocationID.x % PAGE_SLOTS;
    if (entry >= work.x) return;
#ifdef STATELESS
    uint index = entry;
#else
    uint index = given[entry] - work.z;
#endif
    Source source = open_page(index);
    Row row = rows[source.page.row];
    Sprite s;
    Placement placement = place_page(source.page, row);
#if defined(TRAIL_POINTS) || defined(MESH)
    // These may be in view when a sprite would not be.
    Particle p;
    Look look;
    bool shows =
        slot < source.page.filled && read_particle(source, slot, row, p) && apply_look(p, row, placement, look);
    s.age = p.age;
    s.distance = dot((placement.to_eye * vec4(p.position, 1.0)).xyz, view.forward);
#else
    bool shows = slot < source.page.filled && load_sprite(source, slot, row, placement, s);
#endif
#ifdef SORT_AGE
    uint key = falling_key(s.age);
#else
    uint key = falling_key(s.distance);
#endif
    pairs[gl_GlobalInvocationID.x] = uvec2(shows ? key : UNSEEN, index * PAGE_SLOTS + slot);
}
