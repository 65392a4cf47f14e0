// What every shader of the fragment back end starts with. Storage is in textures of words, row after row.
// backends/compute/prelude.glsl says what these names mean.
#include "layout/children.glsl"
#include "layout/draw_list.glsl"
#include "layout/outputs.glsl"
#include "layout/particle_lights.glsl"

ivec2 place_in_storage(uint texel) {
    return ivec2(texel & (1u << STORAGE_WIDTH_BITS) - 1u, texel >> STORAGE_WIDTH_BITS);
}

#define WORD_LIST usampler2D
#define FLOAT_LIST usampler2D
#define WORDS_AT(list, index) texelFetch(list, place_in_storage(uint(index)), 0)
#define FLOATS_AT(list, index) uintBitsToFloat(WORDS_AT(list, index))

// Each binding has a texture, and a range of it: the first texel, and how many there are.
uniform usampler2D storage_0, storage_1, storage_2, storage_3, storage_4, storage_5, storage_6, storage_7;
uniform uvec2 storage_ranges[STORAGE_BINDINGS];

#undef BINDING_SLOTS
#undef BINDING_COLUMNS
#undef BINDING_PAGES
#undef BINDING_ROWS
#undef BINDING_COUNTS
#undef BINDING_JOBS
#undef BINDING_LISTS
#undef BINDING_TOTALS
#define BINDING_SLOTS storage_0, storage_ranges[0]
#define BINDING_COLUMNS storage_1, storage_ranges[1]
#define BINDING_PAGES storage_2, storage_ranges[2]
#define BINDING_ROWS storage_3, storage_ranges[3]
#define BINDING_COUNTS storage_4, storage_ranges[4]
#define BINDING_JOBS storage_5, storage_ranges[5]
#define BINDING_LISTS storage_6, storage_ranges[6]
#define BINDING_TOTALS storage_7, storage_ranges[7]

#define SECOND_OF(storage, range) range

void unpack(usampler2D storage, uvec2 range, uint index, out uvec4 value) {
    value = WORDS_AT(storage, range.x + index);
}

void unpack(usampler2D storage, uvec2 range, uint index, out ivec4 value) {
    value = ivec4(WORDS_AT(storage, range.x + index));
}

void unpack(usampler2D storage, uvec2 range, uint index, out vec4 value) {
    value = FLOATS_AT(storage, range.x + index);
}

void unpack(usampler2D storage, uvec2 range, uint index, out mat4 value) {
    uint at = range.x + 4u * index;
    value = mat4(FLOATS_AT(storage, at), FLOATS_AT(storage, at + 1u), FLOATS_AT(storage, at + 2u),
                 FLOATS_AT(storage, at + 3u));
}

uint word_of(uvec4 words, uint number) {
    uvec2 pair = (number & 2u) == 0u ? words.xy : words.zw;
    return (number & 1u) == 0u ? pair.x : pair.y;
}

void unpack(usampler2D storage, uvec2 range, uint index, out uint value) {
    value = word_of(WORDS_AT(storage, range.x + index / 4u), index);
}

#include "generated/unpacking.glsl"

// A list is a function of an index. With none, it gives its texels. The last line takes the declaration's semicolon.
// clang-format off
#define STORAGE(at, access, Type, name) \
    Type name(uint index) { Type value; unpack(at, index, value); return value; } \
    uint name() { return SECOND_OF(at).y; } \
    Type name(uint index)
// clang-format on
#define READ(name, index) name(index)
#define LENGTH(name, vectors) (name() / (vectors))

#define COLUMN_INDEX grouped_column_index

// What runtime/gpu/particles/fragment tells a pass or a kernel, besides its `work`.
uniform uvec4 pass_words[3];
