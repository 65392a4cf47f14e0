// Moves particles between their pages and the Particle that the kernels work on.
// The compiler drops every load whose value goes unused, so a pass pays only for what it reads.
#include "library/particle.glsl"
#include "storage/pages.glsl"
#include "storage/columns.glsl"

// In a birth kernel, the row with the params that the births saw.
Row launch_row;

#ifdef MOVES_AT_BIRTH
// Their columns have only just been written, and cannot be read yet.
vec4 born_param(Particle p, vec4 now, uint column, bool is_vector) {
    for (uint i = 0u; i < emitter.born_param_count && !p.is_newborn; i++) {
        uvec4 words = table_words(launch_row, emitter.born_params + i);
        if (words.x == column) return is_vector ? row_param(launch_row, words.y) : row_param(launch_row, words.y).xxxx;
    }
    return now;
}
#else
vec4 born_param(Particle p, vec4 now, uint column, bool is_vector) {
    if (p.is_newborn) return now;
    uint step = uint(is_vector);
    return uintBitsToFloat(
        uvec4(COLUMN(column), COLUMN(column + step), COLUMN(column + 2u * step), COLUMN(column + 3u * step)));
}
#endif

#include "table/record.glsl"
#include "library/orientation.glsl"

// The emitter's clock, as the page's birth times count it.
float clock_of(Page page, Row row) { return float(int(row.head.seconds - page.epoch)) + row.head.fraction; }

float birth_value_from(Page page, Particle p, uint which) {
    return between(page.birth_values[which].x, page.birth_values[which].y, random(p.key, which));
}

uvec4 place_at(uint index, uint slot) { return READ(slots, position_index(index, slot)); }

Particle load_particle(uint index, uint slot, uvec4 place, Page page, Row row) {
    uvec4 motion = READ(slots, motion_index(index, slot));
    Particle p = new_particle(row, motion.w);
    p.is_newborn = false;
    take_slot(p, index, slot);
    p.position = uintBitsToFloat(place.xyz);
    p.velocity = uintBitsToFloat(motion.xyz);
    p.age = max(0.0, clock_of(page, row) - uintBitsToFloat(place.w));
    p.age_seconds = row.head.seconds - page.epoch - uint(int(floor(uintBitsToFloat(place.w))));
    p.age_rest = row.head.fraction - fract(uintBitsToFloat(place.w));
    p.local = is_local(page);
    REPEAT_4(which, p.birth_values[which] = (emitter.ranged >> which & 1u) != 0u ? birth_value_from(page, p, which)
                                                                                 : page.birth_values[which].x);
    if (has_looks(page)) p.given_looks = READ(slots, looks_index(index, slot));
    load_columns(p);
    return p;
}
