// The parents that children follow, with an entry for each thread that may enter one. Each also has a pair of its key
// and its entry, and those are sorted before any is looked up. A pair with no parent is zeroes. work.z: the pairs.
STORAGE(BINDING_LISTS, READS_AND_WRITES, FollowedParent, parents);
STORAGE(BINDING_TOTALS, READS_AND_WRITES, uvec4, parent_pairs);

#ifdef ENTERS_PARENTS
void enter_parent(FollowedParent followed) {
    uint entry = EARLIER_JOBS * PAGE_SLOTS + THREAD;
    WRITE_FIRST(parents, entry, followed);
    uint key = parent_key(followed.instance, followed.emitter_hash, followed.id) | 1u;
    WRITE_SECOND(parent_pairs, entry, uvec4(key, entry, 0u, 0u));
}
#else
bool find_parent(uint instance, uint emitter_hash, uint id, out FollowedParent followed) {
    uint key = parent_key(instance, emitter_hash, id) | 1u, low = 0u;
    for (uint high = work.z; low < high;) {
        uint middle = (low + high) / 2u;
        bool is_before = READ(parent_pairs, middle).x < key;
        low = is_before ? middle + 1u : low;
        high = is_before ? high : middle;
    }
    for (; low < work.z && READ(parent_pairs, low).x == key; low++) {
        followed = READ(parents, READ(parent_pairs, low).y);
        if (followed.instance == instance && (followed.emitter_hash | 1u) == emitter_hash && followed.id == id)
            return true;
    }
    return false;
}
#endif
