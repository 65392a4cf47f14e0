// The data of one emitter instance, which is its row, and of its definition, which is its table. An address in either
// counts vec4s.
#include "generated/constants.glsl"
#include "library/repeat.glsl"

STORAGE(BINDING_ROWS, readonly, uvec4, rows);
layout(binding = UNIT_TABLES) uniform WORD_LIST tables;

uvec4 table_texel(uint address) { return WORDS_AT(tables, address); }

#include "generated/emitter.glsl"

// That of the row that was last opened. A thread works on one row at a time.
Emitter emitter;

#include <header>

bool has(uint flags) { return (emitter.flags & flags) != 0u; }

struct Row {
    RowHead head;
    uint address; // of its head
};

Row open_row(uint address) {
    uvec4 clock = READ(rows, address), force = READ(rows, address + 1u), places = READ(rows, address + 2u),
          last = READ(rows, address + 3u);
    RowHead head =
        RowHead(clock.x, uintBitsToFloat(clock.y), uintBitsToFloat(clock.z), clock.w, uintBitsToFloat(force.xyz),
                uintBitsToFloat(force.w), places.x, places.y, uintBitsToFloat(places.zw), last.x, last.y, last.z, 0u);
    emitter = read_emitter(head.table);
    specialise_emitter();
#ifdef PLAIN
    emitter.flags &= PLAIN_FLAGS;
    emitter.style &= PLAIN_STYLES;
    emitter.stored = emitter.moments = 0u;
#endif
    return Row(head, address);
}

uvec4 table_words(Row row, uint address) { return table_texel(row.head.table + address); }
vec4 table_floats(Row row, uint address) { return uintBitsToFloat(table_words(row, address)); }

vec4 instance_tint(Row row) { return vec4(unpackUnorm2x16(row.head.tint_rg), unpackUnorm2x16(row.head.tint_ba)); }

vec4 row_param(Row row, uint index) { return uintBitsToFloat(READ(rows, row.address - 1u - index)); }

CoordinateFrame row_frame(Row row, uint index) {
    uint at = row.address + ROW_HEAD_VECTORS + index * FRAME_VECTORS;
    uvec4 last = READ(rows, at + 3u);
    return CoordinateFrame(vec4[](uintBitsToFloat(READ(rows, at)), uintBitsToFloat(READ(rows, at + 1u)),
                                  uintBitsToFloat(READ(rows, at + 2u))),
                           ivec3(last.xyz), last.w);
}

// Whether any of the emitter's particles may be in its own frame.
bool has_local_particles() { return has(BORN_LOCAL | MIXED_SPACES); }

CoordinateFrame own_frame(Row row) { return row_frame(row, emitter.own_frame); }
