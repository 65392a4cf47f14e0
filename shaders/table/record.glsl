// Reads a record of an emitter's table. Its head has the address of the instructions that work out, for one particle,
// the fields that vary. runtime/effect/table/instructions.lua writes them.
#include "library/ease.glsl"

const uint BLEND_BY_BITS = 7u, MASK_SHIFT = 16u, VECTOR_SHIFT = 20u, INSTRUCTION_TEXELS = 3u;

// A curve's key, and values nested as deeply as the schema allows.
const int STACK_DEPTH = 10;

// `along` is where curves are read, from 0 to 1.
void read_record(Particle p, Row row, uint address, float along, out vec4 values[RECORD_VECTORS]) {
    REPEAT_7(i, values[i] = table_floats(row, address + 1u + i));
    vec4 stack[STACK_DEPTH], top = vec4(0.0), arguments = vec4(0.0);
    int depth = 0;
    for (uint next = table_words(row, address).x; next != 0u;) {
        uvec4 words = table_words(row, next);
        uint bits = words.x, by = bits & BLEND_BY_BITS;
        vec4 from = table_floats(row, next + 1u), to = table_floats(row, next + 2u), share = vec4(0.0);
        if ((bits & PUSHES) != 0u) stack[depth++] = top;

        if (by == BY_SEGMENT) {
            vec2 span = from.xy;
            if ((bits & READS_ARGUMENTS) != 0u) span = vec2(arguments.x, 1.0 / max(arguments.y - arguments.x, 1e-7));
            float gone = through(along, span.x, span.y);
            share = vec4((bits & EASES) != 0u ? ease_by(gone, from.z, from.w) : gone);
        } else if (by == BY_RANDOM || by == BY_RANDOM3) {
            share = vec4(random(p.key, words.y));
            if (by == BY_RANDOM3) share.yz = vec2(random(p.key, words.y + 1u), random(p.key, words.y + 2u));
        } else if (by == BY_WAVE) {
            share = vec4(arguments.x + arguments.y * sin(TAU * arguments.z * along + arguments.w));
        } else if (by != BY_NOTHING) {
            share = row_param(row, words.y);
            if ((bits & AT_BIRTH) != 0u) share = born_param(p, share, words.w, by == BY_VECTOR_PARAM);
            if (by == BY_PARAM) share = share.xxxx;
        }

        if ((bits & TO_TOP) != 0u) to = top;
        if ((bits & FROM_TOP) != 0u) from = top;
        if ((bits & FROM_STACK) != 0u) from = stack[--depth];
        top = mix(from + (to - from) * share, to, equal(share, vec4(1.0)));

        bvec4 mask = notEqual(uvec4(bits >> MASK_SHIFT) & uvec4(1u, 2u, 4u, 8u), uvec4(0u));
        uint vector = bits >> VECTOR_SHIFT;
        REPEAT_7(i, values[i] = vector == i ? mix(values[i], top, mask) : values[i]);
        if (vector == RECORD_VECTORS) arguments = mix(arguments, top, mask);
        next = words.z + ((bits & CHOOSES) != 0u ? INSTRUCTION_TEXELS * uint(share.x * float(words.w)) : 0u);
    }
}

#include "generated/records.glsl"
#include <appearance>

// Gives a particle its emitter's size, colour and frame, in the components that have no column.
void pick_looks(inout Particle p, Appearance appearance) {
    if ((emitter.stored & COLUMN_SIZE) == 0u) p.size = given_size(p, appearance.size);
    p.color = mix(p.color, given_color(p, appearance.color),
                  equal(uvec4(emitter.stored) & COLUMN_COLOR * uvec4(1u, 2u, 4u, 8u), uvec4(0u)));
    if ((emitter.stored & COLUMN_FRAME) == 0u) p.frame = appearance.frame;
}
