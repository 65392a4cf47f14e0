// Turns one pass's marks into a list of pages, in order, and the indirect command that covers it. It clears the marks.
// A group serves a pass. work: pages in use, pages in the lists.
uniform uvec3 work;

layout(local_size_x = GROUP_THREADS) in;
layout(std430, binding = BINDING_LISTS) restrict buffer Lists { uint lists[]; };

shared uint marked[GROUP_THREADS];

void write_command(uint pass, uint count) {
    uvec4 words = pass == PASS_WIDE ? uvec4(PAGE_SLOTS / WARPS, min(count, 65535u), 1u, count)
                                    : uvec4(PAGE_SLOTS * 6u, count, 0u, 0u);
    for (uint i = 0u; i < 4u; i++) lists[LIST_COMMAND(pass) + i] = words[i];
}

void main() {
    uint pass = gl_WorkGroupID.x;
    uint thread = gl_LocalInvocationID.x;
    uint share = (FLAG_WORDS(work.x) + GROUP_THREADS - 1u) / GROUP_THREADS;
    uint first = thread * share;
    uint end = min(first + share, FLAG_WORDS(work.x));
    uint flags = LIST_FLAGS(pass, work.y);

    uint own = 0u;
    for (uint word = first; word < end; word++) own += uint(bitCount(lists[flags + word]));
    marked[thread] = own;
    barrier();

    bool writes_command = thread == GROUP_THREADS - 1u;
    if (own == 0u && !writes_command) return;
    uint listed = 0u;
    for (uint other = 0u; other < thread; other++) listed += marked[other];
    for (uint word = first; word < end; word++) {
        for (uint bits = lists[flags + word]; bits != 0u; bits &= bits - 1u) {
            lists[LIST_PAGES(pass, work.y) + listed++] = word * 32u + uint(findLSB(bits));
        }
        lists[flags + word] = 0u;
    }
    if (writes_command) write_command(pass, listed);
}
