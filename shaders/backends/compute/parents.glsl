// The parents that children follow, in a hash table. The order of the atomics decides only where an entry lies, so runs
// repeat. work.z: the table's entries.
// First comes each entry's instance, which is 0 while it is free. Then each has its emitter, its id and its place.
STORAGE(BINDING_LISTS, READS_AND_WRITES, uint, parents);
const uint ENTRY_WORDS = 8u;

uint words_of(uint entry) { return work.z + entry * ENTRY_WORDS; }

void enter_parent(FollowedParent followed) {
    uint entry = parent_key(followed.instance, followed.emitter_hash, followed.id) % work.z;
    while (atomicCompSwap(parents[entry], 0u, followed.instance) != 0u) entry = (entry + 1u) % work.z;
    uint at = words_of(entry);
    parents[at] = followed.emitter_hash;
    parents[at + 1u] = followed.id;
    REPEAT_3(axis, parents[at + 2u + axis] = uint(followed.origin[axis]));
    REPEAT_3(axis, parents[at + 5u + axis] = floatBitsToUint(followed.position[axis]));
}

// Gives the first word of its entry, or 0 if it has none.
uint find_entry(uint instance, uint emitter_hash, uint id) {
    for (uint entry = parent_key(instance, emitter_hash, id) % work.z; parents[entry] != 0u;
         entry = (entry + 1u) % work.z) {
        uint at = words_of(entry);
        if (parents[entry] == instance && (parents[at] | 1u) == emitter_hash && parents[at + 1u] == id) return at;
    }
    return 0u;
}

bool find_parent(uint instance, uint emitter_hash, uint id, out FollowedParent followed) {
    uint at = find_entry(instance, emitter_hash, id);
    followed.emitter_hash = parents[at];
    REPEAT_3(axis, followed.origin[axis] = int(parents[at + 2u + axis]));
    REPEAT_3(axis, followed.position[axis] = uintBitsToFloat(parents[at + 5u + axis]));
    return at != 0u;
}
