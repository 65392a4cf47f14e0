// Reads and writes the columns of the particle `p`. runtime/effect/layout.lua decides which there are.
#define COLUMN(column) READ(columns, p.first_word + COLUMN_INDEX(0u, 0u, column, 0u))

#ifndef ONLY_READS
#include "backend/slots.glsl"
#endif

// Makes a slot's columns those of the particle.
void take_slot(inout Particle p, uint page, uint slot) {
    p.first_word = COLUMN_INDEX(page, slot, 0u, emitter.stride);
#ifndef ONLY_READS
    open_slot(page, slot, emitter.stride);
#endif
}

// The values that have a COLUMN_ bit come first, in the order of their bits.
uint column_of(uint bit) { return uint(bitCount(emitter.stored & bit - 1u)); }

#define EACH_STORED_VALUE(DO) \
    DO(COLUMN_LIFETIME, p.birth_values[BIRTH_VALUE_LIFETIME]) \
    DO(COLUMN_MASS, p.birth_values[BIRTH_VALUE_MASS]) \
    DO(COLUMN_ANGLE, p.birth_values[BIRTH_VALUE_ANGLE]) \
    DO(COLUMN_SPIN, p.birth_values[BIRTH_VALUE_SPIN]) \
    DO(COLUMN_SIZE, p.size) \
    DO(COLUMN_COLOR, p.color.r) \
    DO(COLUMN_COLOR << 1, p.color.g) \
    DO(COLUMN_COLOR << 2, p.color.b) \
    DO(COLUMN_COLOR << 3, p.color.a) \
    DO(COLUMN_FRAME, p.frame)

#define LOAD_VALUE(bit, member) \
    if ((emitter.stored & (bit)) != 0u) member = uintBitsToFloat(COLUMN(column_of(bit)));

// Its three columns are zero while the particle moves.
void load_heading(inout Particle p) {
    p.heading = p.velocity;
    if ((emitter.stored & COLUMN_HEADING) == 0u) return;
    vec3 stored;
    REPEAT_3(axis, stored[axis] = uintBitsToFloat(COLUMN(column_of(COLUMN_HEADING) + axis)));
    p.rests = stored != vec3(0.0);
    if (p.rests) p.heading = stored;
}

void load_orientation(inout Particle p) {
    if ((emitter.stored & COLUMN_ROTATION) != 0u) {
        REPEAT_4(i, p.base_rotation[i] = uintBitsToFloat(COLUMN(column_of(COLUMN_ROTATION) + i)));
    }
    if ((emitter.stored & COLUMN_SCALE) == 0u) return;
    REPEAT_3(axis, p.written_scale[axis] = COLUMN(column_of(COLUMN_SCALE) + axis));
}

void load_columns(inout Particle p) {
    EACH_STORED_VALUE(LOAD_VALUE)
    if ((emitter.stored & COLUMN_COLLIDED) != 0u) p.collided = COLUMN(column_of(COLUMN_COLLIDED)) != 0u;
    load_heading(p);
    load_orientation(p);
    LOAD_ATTRIBUTES
}

#ifndef ONLY_READS
#define STORE_VALUE(bit, member) \
    if ((wanted & (bit)) != 0u) SET_COLUMN(column_of(bit), floatBitsToUint(member));

// A rotation or a scale is stored whole if any component of it is wanted.
void store_values(Particle p, uint wanted) {
    EACH_STORED_VALUE(STORE_VALUE)
    if ((wanted & COLUMN_ROTATION * 15u) != 0u) {
        REPEAT_4(i, SET_COLUMN(column_of(COLUMN_ROTATION) + i, floatBitsToUint(p.base_rotation[i])));
    }
    if ((wanted & COLUMN_SCALE * 7u) == 0u) return;
    REPEAT_3(axis, SET_COLUMN(column_of(COLUMN_SCALE) + axis, p.written_scale[axis]));
}

void store_heading(Particle p) {
    if ((emitter.stored & COLUMN_HEADING) == 0u) return;
    vec3 stored = has_stopped(p) ? p.heading : vec3(0.0);
    REPEAT_3(axis, SET_COLUMN(column_of(COLUMN_HEADING) + axis, floatBitsToUint(stored[axis])));
}

// The columns that a move changes.
void store_collided(Particle p) {
    store_heading(p);
    if ((emitter.stored & COLUMN_COLLIDED) != 0u)
        SET_COLUMN(column_of(COLUMN_COLLIDED), floatBitsToUint(float(p.struck)));
}

// The columns that must be ready before `init` runs: the params that are read `at = "birth"`, notes and tallies.
void begin_columns(Particle p, Row row) {
    for (uint i = 0u; i < emitter.born_param_count; i++) {
        uvec4 words = table_words(row, emitter.born_params + i);
        SET_COLUMN(words.x, floatBitsToUint(row_param(row, words.y)[words.z]));
    }
    for (uint column = emitter.first_note; column < emitter.first_strip; column++) SET_COLUMN(column, 0u);
}

void store_newborn_columns(Particle p) {
    store_values(p, emitter.stored);
    store_collided(p);
    STORE_ATTRIBUTES
}

void store_updated_columns(Particle p) {
    store_values(p, emitter.updated);
    store_heading(p);
    STORE_UPDATED_ATTRIBUTES
}
#endif
