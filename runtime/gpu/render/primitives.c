#include "runtime/gpu/render/primitives.h"

#include "runtime/gpu/particles/asset_buffer.h"

enum { PAGE_INDICES = PAGE_SLOTS * 6 };

void mote_form_draw(MoteGpu *gpu, const MoteKit *kit, uint32_t pages) {
    GLsizei slots = (GLsizei)MOTE_MIN((uint64_t)pages * PAGE_SLOTS, (uint64_t)INT32_MAX);
    if (kit->form == MOTE_FORM_MESH) {
        glDrawArraysInstanced(GL_TRIANGLES, 0, (GLsizei)(3 * mote_arena_triangles(gpu, kit->mesh)), slots);
    } else {
        glDrawElementsInstanced(GL_TRIANGLES, PAGE_INDICES, GL_UNSIGNED_SHORT, NULL, (GLsizei)pages);
    }
    gpu->draws++;
}
