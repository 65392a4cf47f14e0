// The second half of a split step: moves particles among the world's own forces and colliders, from the SplitMotions
// that their emitter's step has left. It is slow to compile, so all emitters that can do so share it. work: pages.
#define WITH_WORLD_PHYSICS
#include "library/particle.glsl"
#include "storage/pages.glsl"
#include "storage/counts.glsl"
#include "simulate/split_step.glsl"

SplitMotion given;

#include "simulate/motion.glsl"

layout(local_size_x = GROUP_THREADS) in;

void main() {
    uint index = gl_GlobalInvocationID.x / PAGE_SLOTS, slot = gl_GlobalInvocationID.x % PAGE_SLOTS;
    if (index >= work.x || slot >= pages[index].filled) return;
    uvec4 place = slots[position_index(index, slot)], motion = slots[motion_index(index, slot)];
    given = split_motions[index * PAGE_SLOTS + slot];
    if (is_dead(place) || given.step == 0.0) return;

    Row row = Row(RowHead(0u, 0.0, given.step, 0u, vec3(0.0), 0.0));
    Particle p = new_particle(row, motion.w);
    p.position = uintBitsToFloat(place.xyz);
    p.velocity = uintBitsToFloat(motion.xyz);
    p.birth_values[BIRTH_VALUE_MASS] = given.mass;
    p.age = abs(given.dt) + (given.dt < 0.0 ? 1.0 : 0.0);
    move(p, row, page_frame_of(pages[index].origin, row), abs(given.dt));

    bool dies = p.killed || !is_finite(p.position);
    slots[position_index(index, slot)] = uvec4(floatBitsToUint(p.position), dies ? floatBitsToUint(DEAD) : place.w);
    slots[motion_index(index, slot)] = uvec4(floatBitsToUint(p.velocity), motion.w);
    if (dies) atomicAdd(counts[pages[index].row], ~0u);
}
