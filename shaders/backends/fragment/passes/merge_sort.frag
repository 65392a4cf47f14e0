// One pass of a stable merge sort. A pair is a key, a value, and the first and the end of the pairs that it is sorted
// among. An end of 0 stands for all of them. Each texel searches the two runs that it is merged from.
// work: the pairs, the length of the runs that are in order, and how many of the first of each run are wanted.
#include "backends/fragment/passes/in_span.glsl"

uniform uvec3 work;

STORAGE(BINDING_PAIRS, readonly, uvec4, pairs);

void main() {
    uint own = offset_in_span();
    uvec2 group = READ(pairs, own).zw;
    if (group.y == 0u) group = uvec2(0u, work.x);
    uint place = (own - group.x) & 2u * work.y - 1u, left = own - place, right = left + work.y;
    uint most = min(work.y, work.z), lefts = min(group.y - left, most),
         rights = min(group.y - min(right, group.y), most);
    result = uvec4(~0u, 0u, group);
    if (place >= min(lefts + rights, work.z)) return;

    // This many of those before it come from the left run.
    uint low = place - min(place, rights);
    for (uint high = min(place, lefts); low < high;) {
        uint middle = (low + high) / 2u;
        bool is_before = READ(pairs, left + middle).x <= READ(pairs, right + place - 1u - middle).x;
        low = is_before ? middle + 1u : low;
        high = is_before ? high : middle;
    }
    uvec4 from_left = READ(pairs, left + min(low, lefts - 1u));
    uvec4 from_right = READ(pairs, place - low < rights ? right + place - low : left);
    result.xy = place - low >= rights || low < lefts && from_left.x <= from_right.x ? from_left.xy : from_right.xy;
}
