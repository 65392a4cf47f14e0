// Keeps a thread's results until it ends: see layout/outputs.glsl. What includes this has defined OUTPUT_TARGETS, which
// is how many vec4s a part has, and FIRST_AT and SECOND_AT, which is where its writes start among all of them.
uint thread_number, output_part;
uvec4 output_header;
uvec4 results[OUTPUT_TARGETS];

#define THREAD thread_number
#define FIRST_VECTORS pass_words[0].z

// The jobs of the earlier dispatches of the same set.
#define EARLIER_JOBS pass_words[0].w

bool is_in_part(uint vector) { return vector / uint(OUTPUT_TARGETS) == output_part; }

void put(uint vector, uvec4 words) {
    if (is_in_part(vector)) results[vector % uint(OUTPUT_TARGETS)] = words;
}

void put(uint vector, vec4 floats) { put(vector, floatBitsToUint(floats)); }
void put(uint vector, uint word) { put(vector, uvec4(word)); }

#include "generated/packing.glsl"

void open_first(uint index) {
    output_header.x = index;
    output_header.z |= WROTE_FIRST;
}

void open_second(uint index) {
    output_header.y = index;
    output_header.z |= WROTE_SECOND;
}

bool keeps_vectors(uint first, uint count) {
    return first < (output_part + 1u) * uint(OUTPUT_TARGETS) && first + count > output_part * uint(OUTPUT_TARGETS);
}

// clang-format off
#define WRITE_FIRST(name, index, value) { open_first(index); put(FIRST_AT, value); }
#define WRITE_SECOND(name, index, value) { open_second(index); put(SECOND_AT, value); }
// clang-format on
#define WRITE_VECTORS_FROM(index) open_first(index)
#define WRITE_VECTOR(name, index, value) put(FIRST_AT + ((index)-output_header.x), value)
#define KEEPS_VECTORS(index, count) keeps_vectors(FIRST_AT + ((index)-output_header.x), count)
