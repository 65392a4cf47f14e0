// What the kernels of a step share.
#include "layout/children.glsl"
#include "storage/storage.glsl"
#include "storage/page_jobs.glsl"

STORAGE(BINDING_PASSAGES, READS_AND_WRITES, Passage, passages);

// The passages of a step are taken PASSAGE_PAGES positions at a time.
uint passage_index(PageJob job, uint slot) { return job.position % PASSAGE_PAGES * PAGE_SLOTS + slot; }

uint first_slot_of(PageJob job) { return job.detail >> SOURCE_BITS; }
uint source_of(PageJob job) { return job.detail % (1u << SOURCE_BITS); }

// Whether the step has to move the newborn, as well as the others. In a world with physics that is so for every
// emitter, and a specialised step is not used.
bool moves_newborn() {
#if defined(SPECIALISED) && defined(STEPS)
    return has(BIRTHS_FIRST);
#else
    return true;
#endif
}

Passage begin_passage(Particle p, uvec4 place, Row row) {
    bool is_first = moves_newborn() && (place.w & UNMOVED) != 0u;
    Passage s;
    s.position = p.position;
    s.velocity = p.velocity;
    s.dt = !is_first ? row.head.dt : has(INIT_AGES) ? min(p.age, row.head.dt) : p.age;
    s.moments = ON_UPDATE | WHILE_ALIVE | (is_first ? ON_BIRTH : 0u);
    return s;
}

void store_motion(Particle p, uint index, uint slot, uint birth) {
    rewrite_slot(index, slot, uvec4(floatBitsToUint(p.position), birth), uvec4(floatBitsToUint(p.velocity), p.id));
}
