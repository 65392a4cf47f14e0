// Filters a list of pages down to those that are in one slab and hold particles, in order, and writes the command that
// draws them as quads. The CPU cannot know which pages of a reserve the GPU has opened. work: pages given, the slab,
// pages in the lists.
uniform uvec3 work;

layout(local_size_x = GROUP_THREADS) in;
layout(std430, binding = BINDING_PAGES) restrict readonly buffer Pages { Page pages[]; };
layout(std430, binding = BINDING_JOBS) restrict readonly buffer Given { uint given[]; };
layout(std430, binding = BINDING_LISTS) restrict writeonly buffer Lists { uint lists[]; };

shared uint kept[GROUP_THREADS];

bool is_kept(uint number) { return number >> SLAB_BITS == work.y && pages[number % (1u << SLAB_BITS)].filled > 0u; }

void main() {
    uint thread = gl_LocalInvocationID.x;
    uint share = (work.x + GROUP_THREADS - 1u) / GROUP_THREADS;
    uint first = thread * share;
    uint end = min(first + share, work.x);
    uint own = 0u;
    for (uint entry = first; entry < end; entry++) own += uint(is_kept(given[entry]));
    kept[thread] = own;
    barrier();

    uint listed = 0u;
    for (uint other = 0u; other < thread; other++) listed += kept[other];
    for (uint entry = first; own > 0u && entry < end; entry++) {
        uint number = given[entry];
        if (is_kept(number)) lists[LIST_PAGES(PASS_QUADS, work.z) + listed++] = number % (1u << SLAB_BITS);
    }
    if (thread != GROUP_THREADS - 1u) return;
    uvec4 words = uvec4(PAGE_SLOTS * 6u, listed, 0u, 0u);
    for (uint i = 0u; i < 4u; i++) lists[LIST_COMMAND(PASS_QUADS) + i] = words[i];
}
