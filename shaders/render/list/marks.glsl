// The marks of a draw list: see layout/draw_list.glsl. work.z: the positions in the list.
#include "layout/draw_list.glsl"

#ifndef STAGES
uniform uvec3 work;
#endif

STORAGE(BINDING_MARKS, READS_AND_WRITES, uint, marks);

uint item_word(uint position, uint slot) { return ITEM_WORD(work.z, position, slot); }

uvec2 marks_of(uint position, uint kind) {
    return uvec2(marks[BLOCK_WORD(position) + kind], marks[BLOCK_WORD(position) + kind + 1u]);
}

bool is_marked(uvec2 marked, uint slot) { return ((slot < 32u ? marked.x : marked.y) >> slot % 32u & 1u) != 0u; }

uint count_marks(uvec2 marked) { return uint(bitCount(marked.x) + bitCount(marked.y)); }

// One past the last slot that is marked.
uint end_of(uvec2 marked) { return uint(marked.y != 0u ? 33 + findMSB(marked.y) : 1 + findMSB(marked.x)); }
