// The columns that let a child follow its parent. runtime/effect/trigger_state.lua lists them among the notes.

// A follower has the hash of its parent's emitter, which is 0 if it has no parent, and its parent's id. Then comes
// where it last saw its parent, in its own coordinates, as whole metres and the rest, and how fast that was moving.
#define FOLLOWED_EMITTER (emitter.first_note)
#define FOLLOWED_ID (emitter.first_note + 1u)
#define FOLLOWED_ORIGIN (emitter.first_note + 2u)
#define FOLLOWED_POSITION (emitter.first_note + 5u)
#define FOLLOWED_VELOCITY (emitter.first_note + 8u)

// A parent's last note. The step in which it dies sets that, so that its children still come as far as it did.
#define DEATH_STAMP (emitter.first_tally - 1u)

uint death_stamp(Row row, uint id) {
    return hash(particle_key(row.head.seed, id) + hash(row.head.seconds + hash(floatBitsToUint(row.head.fraction))));
}

// What a parent is looked up by.
uint parent_key(uint instance, uint emitter_hash, uint id) {
    return particle_key(hash(instance) ^ (emitter_hash | 1u), id);
}
